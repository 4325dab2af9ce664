// Package study asks how well some named predictors explain ratings: trials and
// predictors go in, and tables of estimates come out, of which a report is a view.
// Its analyses are those of Dibot et al. (2023), with what a reviewer asks for:
// rival predictors, covariates, groups side by side, and individual taste.
// It knows no network, and nothing of where a predictor came from.
package study

import (
	"cmp"

	"beholder/internal/papers/design"
	"beholder/internal/papers/taste"
	"beholder/internal/publish/report"
	"beholder/internal/stats/ridge"
)

// Study is a finished analysis.
type Study struct {
	Summary
	data  *Data
	folds ridge.Folds
	// baseline is the covariates alone, and nil if there are none.
	baseline    *ridge.Validation
	regressions []*regression
	taste       *taste.Analysis // nil without single ratings
}

// Run fits and validates every model on one set of folds.
func (d *Data) Run() (*Study, error) {
	s, err := d.fitTable1("regressions")
	if err != nil {
		return nil, err
	}
	s.noteLimits()
	predictors := d.Metrics[0].Values
	alone, beside := d.Coefficients(), d.Coefficients(predictors...)
	for j, term := range d.Terms {
		s.Coefficients = append(s.Coefficients, Coefficient{term, alone[j], beside[j]})
	}
	if d.Groups != nil {
		s.compareGroups(predictors)
	}
	if len(d.Trials.Raters) > 1 && !d.Choices {
		s.taste = taste.Analyse(taste.Data{
			Design: d.Design, Predictors: predictors, Names: d.Layers, Unit: cmp.Or(s.words().unit, "predictor"),
			NameRaters: d.options.NameRaters, Seed: d.Seed,
		})
		s.Taste = &s.taste.Summary
	}
	return s, s.relateToClassic(predictors)
}

// fewImages is the size of set below which a reader is warned.
const fewImages = 50

func (s *Study) noteLimits() {
	if s.Clusters < fewImages {
		s.Note("With only %d independent %s, the intervals are rough and only a very large effect could show. "+
			"A result near zero does not mean that there is no effect.", s.Clusters, s.sampled())
	}
	for _, metric := range s.data.Metrics {
		var constant []string
		for layer, values := range metric.Values {
			if !design.Varies(values) {
				constant = append(constant, s.data.Layers[layer])
			}
		}
		if constant != nil {
			s.Note("The %s of %s is the same in every image, so it has no slope and no correlations.",
				s.label(metric.Name), report.And(constant))
		}
	}
}
