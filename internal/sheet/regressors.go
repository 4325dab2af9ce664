package sheet

import (
	"fmt"
	"math"
	"slices"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/check"
	"beholder/internal/sheet/option"
	"beholder/internal/trial"
)

// Regressor is a column of a regression, with a value for each image.
type Regressor struct {
	Name   string // such as "age" or "sex: male (against female)"
	Values []float64
}

// Regressors encodes covariates: a column of numbers as it is, and a column of
// labels as one 0/1 column for each label but the first.
func (s *Sheet) Regressors(names []string) ([]Regressor, error) {
	var columns []Regressor
	for _, name := range names {
		encoded, err := s.covariate(name)
		if err != nil {
			return nil, err
		}
		if image := slices.IndexFunc(encoded[0].Values, math.IsNaN); image >= 0 {
			p, _, _ := s.column(name)
			cause := p.Errorf("the covariate %q is missing for %s", name, s.Images[image])
			if rows := p.rowsOf[s.ids[image]]; rows != nil {
				cause = p.Origins[rows[0]].Errorf("the covariate %q is missing", name)
			}
			return nil, advice.With(cause, option.Remedy("fill it in, or leave out such images", option.Where,
				name+"!="))
		}
		columns = append(columns, encoded...)
	}
	return columns, nil
}

func (s *Sheet) covariate(name string) ([]Regressor, error) {
	isNumeric, err := s.IsNumeric(name)
	if err != nil {
		return nil, err
	}
	// Measure gives the reason for refusing a column of the raters, whatever it holds.
	if level, _ := s.Level(name); isNumeric || level == OfRater {
		values, err := s.Measure(name)
		return []Regressor{{name, values}}, err
	}
	labels, err := s.Labels(name)
	if err != nil {
		return nil, err
	}
	levels := slices.Compact(slices.Sorted(slices.Values(labels)))
	if len(levels) < 2 || 2*len(levels) > len(labels) {
		return nil, fmt.Errorf("%s: the covariate %q has %d different labels for %d images, "+
			"so its effect cannot be estimated", s.File, name, len(levels), len(labels))
	}
	var columns []Regressor
	for _, level := range levels[1:] {
		title := fmt.Sprintf("%s: %s (against %s)", name, level, levels[0])
		columns = append(columns, Regressor{title, Indicator(labels, level)})
	}
	return columns, nil
}

// SkipCodes makes the Trials obey and look for codes for no answer in an experiment's columns. The few values of a
// varied column are its design, so there even a listed code must stand out, and a regular step never does.
func (r *Ratings) SkipCodes(varied string, covariates []string) {
	const mostConditions = 12
	o := r.parts[0].Options
	for _, labels := range []*func(string) ([]string, error){&r.trials.Labels, &r.trials.OtherLabels} {
		read := *labels
		*labels = func(name string) ([]string, error) {
			texts, err := read(name)
			if err != nil || name != varied && !slices.Contains(covariates, name) {
				return texts, err
			}
			numbers, isDesign := numbersOf(texts), name == varied && len(cell.Distinct(texts)) <= mostConditions
			var steps, suspects []float64
			if isDesign {
				steps = regularSteps(numbers)
				suspects, _, _ = trial.SuspectCodes(numbers, steps)
			}
			for i, text := range texts {
				if o.IsMissing(text) && (!isDesign || slices.Contains(suspects, numbers[i])) {
					texts[i], numbers[i] = "", math.NaN()
				}
			}
			if _, err := check.Codes(numbers, o, steps...); err != nil {
				return nil, fmt.Errorf("%s, column %q: %w", r.File, name, err)
			}
			return texts, nil
		}
	}
}

// regularSteps returns the values that lie three in a row at one distance or ratio, as -8, 0, 8 and 1, 3, 9 do.
func regularSteps(values []float64) (steps []float64) {
	sorted := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(values), math.IsNaN))))
	for i := 2; i < len(sorted); i++ {
		if a, b, c := sorted[i-2], sorted[i-1], sorted[i]; b-a == c-b || b*b == a*c {
			steps = append(steps, a, b, c)
		}
	}
	return steps
}

func numbersOf(texts []string) []float64 {
	numbers := slices.Repeat([]float64{math.NaN()}, len(texts))
	for i, text := range texts {
		if number, ok := cell.Number(text); ok {
			numbers[i] = number
		}
	}
	return numbers
}

// Indicator is 1 where a label is level, NaN where it is missing, and 0 elsewhere.
func Indicator(labels []string, level string) []float64 {
	column := make([]float64, len(labels))
	for image, label := range labels {
		switch label {
		case level:
			column[image] = 1
		case "":
			column[image] = math.NaN()
		}
	}
	return column
}
