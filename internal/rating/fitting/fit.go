// Package fitting makes a rating model from measured images and their ratings.
package fitting

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/compute/kernel"
	"beholder/internal/measure/block"
	"beholder/internal/network/zoo"
	"beholder/internal/rating"
	"beholder/internal/sheet"
	"beholder/internal/stats"
	"beholder/internal/stats/ridge"
)

// Result is a model, with the held-out predictions behind its figures.
type Result struct {
	Model      *rating.Model
	Validation *ridge.Validation
	// Notes name the copies that were found, and the measures that some images lacked.
	Notes []string
}

// Fit fits and validates a model in memory. images holds the measures of each of r.Images.
func Fit(r *sheet.Ratings, images []block.Measures, o Options) (*Result, error) {
	set, err := NewSet(o, len(images), zoo.VGG16.Layers[:len(images[0].Layers)], Resources{})
	if err != nil {
		return nil, err
	}
	for _, image := range images {
		if err := set.Add(image); err != nil {
			return nil, err
		}
	}
	return set.Fit(r, r.Images)
}

// Fit fits and validates a model, once each of r.Images has been added. names are theirs, for notes.
func (s *Set) Fit(r *sheet.Ratings, names []string) (*Result, error) {
	if err := s.options.Check(r); err != nil {
		return nil, err
	}
	result, err := s.fit(r, names)
	if err = cmp.Or(s.err(), err); err != nil {
		return nil, fmt.Errorf("%s: %w", r.File, err)
	}
	return result, nil
}

func (s *Set) fit(r *sheet.Ratings, names []string) (*Result, error) {
	o := s.options
	m := &rating.Model{
		Format: rating.Format, Version: rating.Version, Card: o.Card, Predictors: o.Predictors, Origin: o.Origin,
		Layers: len(s.layers), LongSide: o.LongSide, Portrait: o.Portrait,
		Ratings: describe(r, o.Scale), Gini: make([]rating.Range, len(s.layers)),
	}
	for layer, ginis := range s.ginis {
		q := kernel.Convert[float32](stats.Quantiles(ginis, 0.025, 0.5, 0.975))
		m.Gini[layer] = rating.Range{Low: q[0], Median: q[1], High: q[2]}
	}
	result := &Result{Model: m}
	folds, err := s.split(r, names, result)
	if err != nil {
		return nil, err
	}
	problem := ridge.Problem{Y: r.Values}
	problem.X, m.Optional = s.filled()
	mean, scale := ridge.ColumnMoments(problem.X)
	for first, part := range m.Parts() {
		if ofChannels(part) {
			ridge.RaiseQuiet(scale[first:][:part.Count])
			problem.Scale = scale
		}
	}
	v, permutationP, err := ridge.Fit(problem, folds, o.Seed)
	if err != nil {
		return nil, err
	}
	store(m, v.Model, mean, scale)
	result.Validation, m.CV.PermutationP = v, permutationP
	score(&m.CV, v, o.Seed)
	if m.Domain, m.CV.CannotTell, err = s.fitDomain(folds); err != nil {
		return nil, err
	}
	if o.Predictors.Has(block.SigLIP) {
		m.Domain.Classifier = s.classifier
	} else {
		m.SigLIP, m.SigLIPSource = "", ""
	}
	if m.Layers == 0 {
		m.Weights, m.Source, m.Preprocess = "", "", ""
	}
	m.HeldOut = map[string]float32{}
	for image, digest := range s.digests {
		if digest != ([sha256.Size]byte{}) {
			m.HeldOut[rating.TrainingKey(digest)] = rounded(v.Predictions[0][image], 5)
		}
	}
	labels, err := subgroupLabels(r, o.Subgroups)
	m.CV.Subgroups = scoreSubgroups(v, labels)
	if m.Optional != nil {
		const note = "Some images have no value for %s, and were given the mean of the others."
		result.Notes = append(result.Notes, fmt.Sprintf(note, strings.Join(m.Optional, ", ")))
	}
	return result, err
}

func describe(r *sheet.Ratings, scale []float64) rating.Distribution {
	const bins = 24
	d := rating.Distribution{
		Name:        r.Name,
		Scale:       [2]float64{slices.Min(r.Values), slices.Max(r.Values)},
		Images:      len(r.Values),
		Percentiles: rating.QuantilesOf(r.Values, 100),
		Histogram:   make([]int, bins),
	}
	copy(d.Scale[:], scale)
	d.Mean, d.Deviation = stat.MeanStdDev(r.Values, nil)
	for _, value := range r.Values {
		d.Histogram[min(bins-1, int(bins*(value-d.Scale[0])/(d.Scale[1]-d.Scale[0])))]++
	}
	if r.Reliability != nil {
		d.Ceiling = &r.Reliability.Ceiling
	}
	return d
}
