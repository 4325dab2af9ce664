package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/check"
	"beholder/internal/trial"
)

// Categories is Labels for a column that an analysis compares. It obeys and looks for codes for no answer.
func (s *Sheet) Categories(name string) ([]string, error) {
	labels, err := s.Labels(name)
	if err != nil {
		return nil, err
	}
	return labels, s.skipCodes(name, labels, false)
}

// SkipCodes makes the Trials do so too, in the columns of a design's conditions or groups, and in its covariates.
func (r *Ratings) SkipCodes(conditions, covariates []string) {
	const mostConditions = 12
	for _, labels := range []*func(string) ([]string, error){&r.trials.Labels, &r.trials.OtherLabels} {
		if read := *labels; read != nil {
			*labels = func(name string) ([]string, error) {
				texts, err := read(name)
				if isCondition := slices.Contains(conditions, name); err == nil &&
					(isCondition || slices.Contains(covariates, name)) {
					err = r.skipCodes(name, texts, isCondition && len(cell.Distinct(texts)) <= mostConditions)
				}
				return texts, err
			}
		}
	}
}

// skipCodes empties the texts that are listed as missing, and refuses one that looks like a code. A design's few values
// may be spelled as the answers' codes are, so there a listed number must stand out, and a regular step never does.
func (s *Sheet) skipCodes(name string, texts []string, isDesign bool) error {
	// A word counts as 0, so that a code stands apart from words too.
	o, numbers := s.parts[0].Options, make([]float64, len(texts))
	for i, text := range texts {
		if numbers[i], _ = cell.Number(text); text == "" {
			numbers[i] = math.NaN()
		}
	}
	var steps, suspects []float64
	if isDesign {
		steps = regularSteps(numbers)
		suspects, _, _ = trial.SuspectCodes(numbers, steps)
	}
	for i, text := range texts {
		isSpared := isDesign && cell.IsNumber(text) && !slices.Contains(suspects, numbers[i])
		if o.IsMissing(text) && !isSpared && !strings.EqualFold(text, "none") {
			texts[i], numbers[i] = "", math.NaN()
		}
	}
	if _, err := check.Codes(numbers, o, steps...); err != nil {
		return fmt.Errorf("%s, column %q: %w", s.File, name, err)
	}
	return nil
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
