package sheet

import (
	"fmt"
	"math"
	"slices"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/option"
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
	labels, err := s.Categories(name)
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
