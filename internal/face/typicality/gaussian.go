// Package typicality is the model of Ryali & Yu (2018): a face is liked when
// it is probable, and a task decides where that probability is measured.
//
// A face is a []float64 of coordinates, abstract or from a face space, in which
// all faces together are N(0, I); a set of faces has one a row. Typicality is a
// natural log density, so it compares only between faces judged under the same Task.
package typicality

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Gaussian is a normal distribution.
type Gaussian struct {
	Mean, SD []float64 // along its axes
	axes     Subspace  // along which it is independent: nil, unless its coordinates are correlated
	logPeak  float64
}

// NewGaussian returns the distribution of independent coordinates with these means
// and positive standard deviations. It keeps both slices.
func NewGaussian(mean, sd []float64) *Gaussian {
	g := &Gaussian{Mean: mean, SD: sd}
	for _, s := range sd {
		g.logPeak -= math.Log(s * math.Sqrt(2*math.Pi))
	}
	return g
}

// Standard returns N(0, I).
func Standard(dims int) *Gaussian {
	return NewGaussian(make([]float64, dims), slices.Repeat([]float64{1}, dims))
}

var errNoSpread = errors.New("the faces do not vary enough: are they copies of one another?")

// Correlated returns the distribution with a mean and a covariance.
func Correlated(mean []float64, covariance *mat.SymDense) (*Gaussian, error) {
	var eigen mat.EigenSym
	if !eigen.Factorize(covariance, true) || !(eigen.RawValues()[0] > 0) {
		return nil, errNoSpread
	}
	var axes Subspace
	var sd []float64
	for i, variance := range eigen.RawValues() {
		axes, sd = append(axes, mat.Col(nil, i, eigen.RawQ())), append(sd, math.Sqrt(variance))
	}
	g := NewGaussian(axes.Project(mean), sd)
	g.axes = axes
	return g, nil
}

// LogProb returns the log density at a face.
func (g *Gaussian) LogProb(face []float64) float64 {
	var distance float64
	for i, along := range g.axes.Project(face) {
		z := (along - g.Mean[i]) / g.SD[i]
		distance += z * z
	}
	return g.logPeak - distance/2
}

// Draw returns a random face of a distribution whose coordinates are independent.
func (g *Gaussian) Draw(rng *rand.Rand) []float64 {
	face := make([]float64, len(g.Mean))
	for i, mean := range g.Mean {
		face[i] = mean + g.SD[i]*rng.NormFloat64()
	}
	return face
}
