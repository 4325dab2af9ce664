package ridge

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/testkit"
)

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials = 100
	covered, differenceCovered := 0.0, 0.0
	for seed := range uint64(trials) {
		// Of the ratings' variance of 4, the first predictor explains 1 and the second 2.
		random, x, y := newRandom(seed), mat.NewDense(300, 2, nil), make([]float64, 300)
		for i := range y {
			x.SetRow(i, []float64{random.NormFloat64(), random.NormFloat64()})
			y[i] = x.At(i, 0) + math.Sqrt2*x.At(i, 1) + random.NormFloat64()
		}
		folds := testkit.Must(NewFolds(300, nil, 2, seed))
		both, first := testkit.Must(
			Validate(Problem{X: x, Y: y}, folds),
		), testkit.Must(
			ValidateLine(mat.Col(nil, 0, x), y, nil, folds.First(1)),
		)
		e, d := both.Interval(seed), Difference(both, first, seed)
		near(t, "the interval's centre", e.Value, both.R2, 1e-12)
		if e.Low < 0.75 && 0.75 < e.High {
			covered++
		}
		if d.Low < 0.5 && 0.5 < d.High {
			differenceCovered++
		}
	}
	near(t, "coverage of R²", covered/trials, 0.94, 0.05)
	near(t, "coverage of a difference", differenceCovered/trials, 0.94, 0.05)
}

func TestPermutationP(t *testing.T) {
	eachShape(t, func(t *testing.T, rows, predictors int) {
		near(
			t,
			"p of a real effect",
			testkit.Must(PermutationP(simulate(rows, predictors, 0.6, 1), nil, 1)),
			1.0/(Shuffles+1),
			0,
		)
	})
	const trials = 40
	mean := 0.0
	for seed := range uint64(trials) {
		// The ratings follow a covariate, and the predictors add nothing to it.
		p := simulate(50, 6, 0, seed)
		p.Covariates = mat.NewDense(50, 1, nil)
		for i := range p.Y {
			p.Covariates.Set(i, 0, dense(p).At(i, 0)+dense(p).At(i, 1))
			p.Y[i] += p.Covariates.At(i, 0)
		}
		mean += testkit.Must(PermutationP(p, nil, seed)) / trials
	}
	near(t, "mean p with no effect", mean, 0.5, 0.13)
}
