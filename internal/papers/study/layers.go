package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/papers/design"
	"beholder/internal/stats"
	"beholder/internal/stats/components"
	"beholder/internal/stats/groups"
	"beholder/internal/stats/ridge"
)

// paperScale is the width of the range to which the paper rescales ratings.
const paperScale = 5

// fitLines regresses the ratings on each layer, and adds their mean to the regressions.
func (s *Study) fitLines(metric Metric) ([]LayerSlope, error) {
	d, columns := s.data, metric.Values
	robust, rescale := d.Slopes(columns...), paperScale/(s.RatingRange[1]-s.RatingRange[0])
	layers, validations := make([]LayerSlope, len(columns)), make([]*ridge.Validation, len(columns))
	err := s.each("", len(columns), len(columns), func(i int) error {
		v, err := ridge.ValidateLine(columns[i], d.Ratings, design.Matrix(d.Covariates), s.folds)
		if err != nil {
			return err
		}
		line := groups.FitLine(columns[i], d.Ratings, d.Covariates)
		slope := cmp.Or(robust[i], &line.Coefficient)
		validations[i], layers[i] = v, LayerSlope{
			Layer: d.Layers[i], Score: s.score(v, s.baseline), InSample: line.R2,
			Points: slope.Estimate, PointsStdError: slope.StdError,
			Slope: rescale * slope.Value, StdError: rescale * slope.StdError, P: slope.P, HolmP: slope.P,
			OLSStdError: rescale * line.StdError, OLSP: line.P,
		}
		return nil
	})
	stats.Holm(layers, func(l *LayerSlope) *float64 { return &l.HolmP })
	if err == nil && s.words().unit != "" {
		s.add(s.one(), metric.Name, s.meanScore(validations), nil)
	}
	return layers, err
}

// meanScore averages the layers' models. Pooling their predictions as if they were
// more repeats gives the mean R², and so an interval for it.
func (s *Study) meanScore(layers []*ridge.Validation) Score {
	pooled, repeats := ridge.Validation{Y: s.data.Ratings, Folds: s.folds}, len(layers[0].Predictions)
	for _, v := range layers {
		pooled.Predictions = append(pooled.Predictions, v.Predictions...)
		pooled.R2 += v.R2 / float64(len(layers))
		pooled.R2Paper += v.R2Paper / float64(len(layers))
	}
	var baseline *ridge.Validation
	if s.baseline != nil {
		baseline = new(*s.baseline)
		baseline.Predictions = slices.Repeat(baseline.Predictions[:repeats], len(layers))
	}
	mean := s.score(&pooled, baseline)
	mean.Repeats = repeats
	return mean
}

// fitComponents validates each layer's components, and returns every layer's leading ones.
func (s *Study) fitComponents() (leading [][]float64, _ error) {
	// Layers are read twice, and in a large set one at a time, since together they can take gigabytes.
	count, most := len(s.data.Layers), 0
	for i := range count {
		layer, err := s.data.Components(i)
		if err != nil {
			return nil, err
		}
		for j := range components.Leading {
			leading = append(leading, mat.Col(nil, j, layer.Scores))
		}
		most, s.Components = max(most, layer.Count), append(s.Components, LayerComponents{Count: layer.Count})
	}
	validations, atOnce := make([]*ridge.Validation, count), count
	if s.Images > components.MaxExact {
		atOnce = 1
	}
	if err := s.each("regressions on components", count, atOnce, func(i int) (err error) {
		validations[i], err = s.validateLayer(i, s.folds.First(ridge.Repeats(most)))
		return err
	}); err != nil {
		return nil, err
	}
	for i, name := range s.data.Layers {
		s.Components[i].Layer, s.Components[i].Score = name, s.score(validations[i], s.baseline)
		s.add("pcs_"+name, "", s.Components[i].Score, validations[i])
	}
	s.add(LayerPCs, "", s.meanScore(validations), nil)
	return leading, nil
}

// validateLayer z-scores the components for the paper's R², as glmnet does, but
// not for ours: giving hundreds of faint components the weight of the first
// can halve what a layer explains.
func (s *Study) validateLayer(index int, folds ridge.Folds) (*ridge.Validation, error) {
	layer, err := s.data.Components(index)
	if err != nil {
		return nil, err
	}
	count := max(layer.Count, 1)
	kept, _ := layer.Scores.Slice(0, s.Images, 0, count).(*mat.Dense)
	// A mean variance of 1 suits the range of penalties that is tried.
	inProportion := s.data.Problem(kept)
	inProportion.Scale = slices.Repeat([]float64{mat.Norm(kept, 2) / math.Sqrt(float64(s.Images*count))}, count)
	return validate(inProportion, s.data.Problem(kept), folds, 0)
}
