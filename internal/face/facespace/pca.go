package facespace

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// components is a principal component analysis.
type components struct {
	axes    linalg.Matrix // unit rows
	squares []float64     // the sum of squares along each, descending
}

// principal returns up to k principal axes of the rows of x, which are centred.
// Axes along which the rows do not vary are left out.
func principal(x linalg.Matrix, k int) (components, error) {
	if min(x.Rows, x.Cols) <= 3*k {
		return exactPrincipal(x, k)
	}
	// Subspace iteration (Halko, Martinsson & Tropp 2011): seconds, where a full
	// decomposition of thousands of faces takes minutes.
	const spare, rounds = 20, 3
	found := components{axes: linalg.New(k+spare, x.Cols)}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range found.axes.Data {
		found.axes.Data[i] = random.NormFloat64()
	}
	for range rounds {
		var err error
		if found, err = exactPrincipal(linalg.Product(linalg.ProductT(found.axes, x), x), k+spare); err != nil {
			return components{}, err
		}
	}
	within, err := exactPrincipal(linalg.ProductT(x, found.axes), k)
	return components{linalg.Product(within.axes, found.axes), within.squares}, err
}

// exactPrincipal decomposes the smaller of x's two Gram matrices.
func exactPrincipal(x linalg.Matrix, k int) (components, error) {
	wide, short := x.Rows < x.Cols, x
	if !wide {
		short = kernel.Transposed(x)
	}
	spectrum, err := linalg.Eigen(linalg.ProductT(short, short))
	if err != nil {
		return components{}, err
	}
	// Measurements are float32, so smaller values than this are rounding.
	const negligible = 1e-11
	kept := 0
	for kept < min(k, len(spectrum.Values)) && spectrum.Values[kept] > negligible*max(1, spectrum.Values[0]) {
		kept++
	}
	c := components{spectrum.Vectors(kept), spectrum.Values[:kept]}
	if wide {
		c.axes = linalg.Product(c.axes, x)
		for i, squares := range c.squares {
			floats.Scale(1/math.Sqrt(squares), c.axes.Row(i))
		}
	}
	return c, nil
}

// whitened returns the scores of the rows of x, in standard deviations of the
// count rows that were analysed.
func (c components) whitened(x linalg.Matrix, count int) linalg.Matrix {
	scores, deviations := linalg.ProductT(x, c.axes), c.deviations(count)
	for i := range scores.Rows {
		floats.Div(scores.Row(i), deviations)
	}
	return scores
}

func (c components) deviations(count int) []float64 {
	deviations := make([]float64, len(c.squares))
	for i, squares := range c.squares {
		deviations[i] = math.Sqrt(squares / float64(count-1))
	}
	return deviations
}

// centre subtracts the mean row of x from x and from the others, and returns it.
func centre(x linalg.Matrix, others ...linalg.Matrix) []float64 {
	mean := make([]float64, x.Cols)
	for i := range x.Rows {
		floats.AddScaled(mean, 1/float64(x.Rows), x.Row(i))
	}
	for _, m := range append(others, x) {
		for i := range m.Rows {
			floats.Sub(m.Row(i), mean)
		}
	}
	return mean
}
