package taste

import (
	"errors"
	"slices"

	"beholder/internal/compute/parallel"
	"beholder/internal/papers/design"
	"beholder/internal/stats"
	"beholder/internal/stats/groups"
	"beholder/internal/stats/mixed"
)

const (
	fewestLevels = 3
	// Fewer repeated ratings than this say nothing useful about noise, and are averaged.
	fewestRepeats = 10
	// widening is how many times the mixed model's error a robust one must be, to take its place.
	widening = 1.1
)

// model is rating ~ (1 | image) + (1 | rater), with (1 | rater:image) too if ratings repeat.
type model struct {
	mixed.Model
	images, raters []int // of each answer
}

func (a *Analysis) newModel() (m model) {
	// Repeats that never differ are rows that were entered twice.
	differs := func(o opinion) bool { return design.Varies(o.ratings) }
	repeats := a.Ratings >= len(a.opinions)+fewestRepeats && slices.ContainsFunc(a.opinions, differs)
	var pairs []int
	for pair, o := range a.opinions {
		if !repeats {
			o.ratings = []float64{o.Answer}
		}
		for _, rating := range o.ratings {
			m.Answers, pairs = append(m.Answers, rating), append(pairs, pair)
			m.images, m.raters = append(m.images, o.Picture), append(m.raters, o.Rater)
		}
	}
	if m.Terms = []mixed.Term{mixed.Intercepts(m.images), mixed.Intercepts(m.raters)}; repeats {
		m.Terms = append(m.Terms, mixed.Intercepts(pairs))
	}
	return m
}

func (a *Analysis) fitModels() error {
	images, raters := len(a.data.Trials.Pictures), len(a.data.Trials.Raters)
	if min(images, raters) < fewestLevels || len(a.opinions) < images+raters+fewestLevels {
		return errors.New("too few raters rated the same images to tell raters, images and noise apart")
	}
	m := a.newModel()
	fit, err := m.Fit()
	if err != nil {
		return err
	}
	parts := fit.Shares(a.data.Seed)
	a.Shares = &Shares{Shared: parts[0], RaterLevel: parts[1], IndividualOrNoise: &parts[2]}
	if len(parts) > 3 {
		a.Shares.Individual, a.Shares.Noise, a.Shares.IndividualOrNoise = &parts[2], &parts[3], nil
	}
	a.fitLayers(m)
	return nil
}

// fitLayers checks each mixed model against least squares with a robust error, since the model knows nothing of
// related images, and takes an unusual image's rating to be as predictable as any other's.
func (a *Analysis) fitLayers(m model) {
	d, ratings := a.data, make([]groups.Rating, len(a.opinions))
	for i, o := range a.opinions {
		ratings[i] = groups.Rating{Image: o.Picture, Rater: o.Rater, Value: o.Answer}
	}
	fits, failures := make([]*mixed.Fit, len(d.Names)), make([]error, len(d.Names))
	parallel.Each(len(fits), func(i int) { fits[i], failures[i] = m.effect(d.Predictors[i], d.Covariates) })
	for i, check := range d.Regress(ratings, d.Predictors) {
		if failures[i] != nil {
			a.Notes = append(a.Notes, d.Names[i]+" has no test for new raters: "+failures[i].Error()+".")
			continue
		}
		c, spread := fits[i].Coefficient(1), fits[i].Deviations()[0]
		if robust := check.Slopes[0]; robust != nil && robust.StdError > widening*c.StdError {
			c = *robust
		}
		a.Layers = append(a.Layers, LayerEffect{d.Names[i], c.Estimate, c.StdError, c.Freedom, c.P, spread, c.P})
	}
	stats.Holm(a.Layers, func(l *LayerEffect) *float64 { return &l.HolmP })
}

// effect adds the covariates and a predictor, with a slope for each rater. Both have a value for each image.
func (m model) effect(x []float64, covariates [][]float64) (*mixed.Fit, error) {
	if !design.Varies(x) {
		return nil, errors.New("the measure is the same in every image")
	}
	for _, column := range append([][]float64{x}, covariates...) {
		m.Fixed = append(m.Fixed, stats.Pick(design.Standardised(column), m.images))
	}
	m.Terms = append([]mixed.Term{mixed.Slopes(m.raters, m.Fixed[0])}, m.Terms...)
	return m.Fit()
}
