package mixed

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"beholder/internal/stats"
)

// Coefficient returns the intercept for 0, and then each predictor's effect. Its degrees of freedom are
// Satterthwaite's, as in R's lmerTest.
func (f *Fit) Coefficient(index int) stats.Coefficient {
	t, stdError := f.contrast(f.only(index))
	c := stats.NewCoefficient(t.Mu, t.Sigma, t.Nu)
	c.StdError = stdError
	return c
}

func (f *Fit) only(index int) *mat.VecDense {
	weights := mat.NewVecDense(len(f.coefficients), nil)
	weights.SetVec(index, 1)
	return weights
}

// contrast says what a weighted sum of the coefficients may be.
func (f *Fit) contrast(weights *mat.VecDense) (t distuv.StudentsT, stdError float64) {
	varianceAt := func(p profile) float64 { return mat.Inner(weights, p.covariance, weights) }
	// The variance of the logarithm of the estimate's variance: the noise's part, then each spread's.
	varianceOfLog, gradient := 2/f.layout.freedom(), f.logGradient(varianceAt)
	for _, direction := range f.errors {
		varianceOfLog += math.Pow(floats.Dot(direction, gradient), 2)
	}
	value, stdError := floats.Dot(weights.RawVector().Data, f.coefficients), math.Sqrt(f.variance(weights))
	t = distuv.StudentsT{Mu: value, Sigma: stdError, Nu: 2 / varianceOfLog}
	if f.layout.logistic {
		// A choice's own noise is known, so only the terms' share of the variance is in doubt. And maximum likelihood
		// takes a variance over n levels, where the restricted kind takes it over n - 1. With 8 sources, glmer's z
		// finds an effect that is not there 9% of the time, and Satterthwaite's rule alone as seldom as 2%.
		noise := f.errorShares(weights)[len(f.layout.termUnits)]
		t.Nu = max(1, min(t.Nu/(1-noise), f.layout.freedom())-1)
		t.Sigma *= math.Sqrt(1 + 1/t.Nu)
	}
	return t, stdError
}

// variance of a logistic model's contrast comes from the curvature of the whole likelihood, as in glmer.
func (f *Fit) variance(weights *mat.VecDense) float64 {
	if !f.layout.logistic {
		return mat.Inner(weights, f.covariance, weights)
	}
	scaled := floats.MulTo(make([]float64, weights.Len()), weights.RawVector().Data, f.layout.coefficientUnits)
	variance := 0.0
	for _, direction := range f.errors {
		variance += math.Pow(floats.Dot(direction[len(f.layout.termUnits):], scaled), 2)
	}
	return variance
}

// logGradient differentiates the logarithm of a quantity by the optimiser's parameters.
func (f *Fit) logGradient(quantity func(profile) float64) []float64 {
	gradient := make([]float64, len(f.parameters))
	for i := range gradient {
		gradient[i] = math.Log(quantity(f.above[i])/quantity(f.below[i])) / (2 * difference)
	}
	return gradient
}

// Test asks whether a run of coefficients are all 0. Like lmerTest, it pools independent contrasts of them (Fai &
// Cornelius 1996).
func (f *Fit) Test(first, count int) stats.FTest {
	all := mat.NewSymDense(len(f.coefficients), f.covariance.RawMatrix().Data)
	var eigen mat.EigenSym
	var directions mat.Dense
	eigen.Factorize(all.SliceSym(first, first+count), true)
	eigen.VectorsTo(&directions)
	var statistic, expected float64
	between, within := float64(count), 2.0
	for i := range count {
		weights := make([]float64, len(f.coefficients))
		mat.Col(weights[first:first+count], i, &directions)
		t, _ := f.contrast(mat.NewVecDense(len(weights), weights))
		statistic += t.Mu * t.Mu / (t.Sigma * t.Sigma * between)
		expected += t.Nu / max(0, t.Nu-2)
	}
	if !math.IsInf(expected, 0) {
		within = 2 * expected / (expected - between)
	}
	return stats.NewFTest(statistic, between, within)
}
