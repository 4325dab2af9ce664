package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Negligible is the share of a length that is put down to rounding.
const Negligible = 1e-7

// Basis is an orthonormal basis of a regression's predictors.
type Basis [][]float64

// Intercept is the basis of a regression that has no predictor yet.
func Intercept(rows int) Basis {
	return Basis{slices.Repeat([]float64{1 / math.Sqrt(float64(rows))}, rows)}
}

// Residuals returns what least squares leaves of y.
func (b Basis) Residuals(y []float64) []float64 {
	y = slices.Clone(y)
	for _, direction := range b {
		floats.AddScaled(y, -floats.Dot(direction, y), direction)
	}
	return y
}

// Add returns the length of what is new in a predictor. That is 0, and nothing is added, if it follows from the rest.
func (b *Basis) Add(x []float64) (length float64) {
	rest := b.Residuals(x)
	if length = floats.Norm(rest, 2); length <= Negligible*floats.Norm(x, 2) {
		return 0
	}
	*b = append(*b, floats.ScaleTo(rest, 1/length, rest))
	return length
}
