// Package ridge fits and validates linear models of ratings.
//
// Rows are observations. Predictors are z-scored, and a penalty is the amount
// added to the diagonal of their correlation matrix. Every training set is
// solved by one Lanczos iteration, which serves all its penalties.
// Its equations take whichever form is smaller: primal, from each fold's
// moments, or dual, from the rows' Gram matrix.
package ridge

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Rows is a matrix that any number of goroutines may read a row at a time: a *mat.Dense, or one kept on disk.
type Rows interface {
	Dims() (rows, cols int)
	RawRowView(row int) []float64
}

// Problem holds the data of a regression. Nothing here changes it.
type Problem struct {
	X Rows
	Y []float64
	// Covariates, if not nil, enter every fit with no penalty.
	Covariates *mat.Dense
	// Scale, if not nil, divides each predictor in place of its standard
	// deviation. All ones keeps principal components in proportion.
	Scale []float64
}

// Model is a fitted regression in the units of the data.
type Model struct {
	Intercept float64 // with any covariates at their means
	Slopes    []float64
	Penalty   float64
}

func (p Problem) check() error {
	rows, predictors := p.X.Dims()
	switch {
	case rows != len(p.Y):
		return fmt.Errorf("%d rows of predictors for %d ratings", rows, len(p.Y))
	case p.Scale != nil && len(p.Scale) != predictors:
		return fmt.Errorf("%d scales for %d predictors", len(p.Scale), predictors)
	case rows < p.numCovariates()+3:
		return fmt.Errorf("%d ratings are too few for a fit with %d covariates", rows, p.numCovariates())
	case !varies(p.Y):
		return errors.New("all ratings are equal, so there is nothing to fit")
	case p.Covariates != nil && (p.Covariates.RawMatrix().Rows != rows || !finite(mat.Sum(p.Covariates))):
		return errors.New("the covariates need one finite value for each rating")
	}
	return nil
}

func (p Problem) numCovariates() int {
	if p.Covariates == nil {
		return 0
	}
	return p.Covariates.RawMatrix().Cols
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// ColumnMoments returns each column's mean and standard deviation (divisor
// n - 1). That of a constant column is exactly 0.
func ColumnMoments(x Rows) (mean, deviation []float64) {
	rows, cols := x.Dims()
	mean, deviation = make([]float64, cols), make([]float64, cols)
	first := x.RawRowView(0)
	for i := range rows {
		for j, value := range x.RawRowView(i) {
			d := value - first[j]
			mean[j] += d
			deviation[j] += d * d
		}
	}
	n := float64(rows)
	for j, sum := range mean {
		deviation[j] = math.Sqrt(max(0, deviation[j]-sum*sum/n) / (n - 1))
		mean[j] = first[j] + sum/n
	}
	return mean, deviation
}

// RaiseQuiet adds to each of some predictors' variances a tenth of their mean variance. Otherwise one that
// barely stirred in training would get a huge slope, and a new row that woke it an absurd prediction.
func RaiseQuiet(deviations []float64) {
	floor := 0.1 * floats.Dot(deviations, deviations) / float64(len(deviations))
	for j, deviation := range deviations {
		deviations[j] = math.Sqrt(deviation*deviation + floor)
	}
}

// Whitening returns the upper triangle by which x is multiplied to make its columns uncorrelated, once each variance
// has been raised by a share of itself and by a constant. It returns nil if there is none.
func Whitening(x mat.Matrix, share, constant float64) *mat.TriDense {
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, x, nil)
	for j := range covariance.SymmetricDim() {
		covariance.SetSym(j, j, covariance.At(j, j)*(1+share)+constant)
	}
	var cholesky mat.Cholesky
	var inverse mat.TriDense
	if !cholesky.Factorize(&covariance) || inverse.InverseTri(cholesky.RawU()) != nil || math.IsNaN(mat.Sum(&inverse)) {
		return nil
	}
	return &inverse
}

// reciprocal returns 1/x, or 0 for 0, which drops a constant predictor.
func reciprocal(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}
