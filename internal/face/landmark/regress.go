package landmark

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// regress fits a ridge regression of low rank from the rows of features to the
// rows of targets. The penalty is relative to a feature's mean sum of squares.
func regress(features, targets kernel.Matrix, rank int, penalty float64) (regression, error) {
	featureMean, targetMean := kernel.ColumnMeans(features), kernel.ColumnMeans(targets)
	gram, cross := kernel.Zeros(features.Cols, features.Cols), kernel.Zeros(targets.Cols, features.Cols)
	const block = 512
	x, y := kernel.Zeros(features.Cols, block), kernel.Zeros(targets.Cols, block)
	for first := 0; first < features.Rows; first += block {
		centredColumns(x, features, first, featureMean)
		centredColumns(y, targets, first, targetMean)
		kernel.GramAdd(gram, x)
		kernel.MulAddT(cross, y, x)
	}

	factor, trace := kernel.Converted[float64](gram), 0.0
	for i := range factor.Rows {
		trace += factor.Row(i)[i]
	}
	for i := range factor.Rows {
		factor.Row(i)[i] += penalty * trace / float64(factor.Rows)
	}
	if err := linalg.Cholesky(factor); err != nil {
		return regression{}, err
	}
	half := kernel.Converted[float64](cross)
	linalg.SolveLower(factor, half)

	// Keep the directions in which the features explain most.
	spectrum, err := linalg.Eigen(linalg.ProductT(half, half))
	if err != nil {
		return regression{}, err
	}
	basis := spectrum.Vectors(rank)
	weights := linalg.Product(basis, kernel.Converted[float64](cross))
	for i := range rank {
		linalg.SolveCholesky(factor, weights.Row(i))
	}

	r := rounded(weights, basis)
	r.bias = make([]float32, targets.Cols)
	atMean := r.predict(featureMean)
	for i := range r.bias {
		r.bias[i] = targetMean[i] - atMean[i]
	}
	return r, nil
}

// rounded makes the weights small whole numbers, as they are stored, so that
// later stages learn to undo the rounding. Each row's step moves into the basis.
func rounded(weights, basis linalg.Matrix) regression {
	r := regression{weights: kernel.Zeros(weights.Rows, weights.Cols), basis: kernel.Zeros(basis.Rows, basis.Cols)}
	for i := range weights.Rows {
		from := weights.Row(i)
		step := max(slices.Max(from), -slices.Min(from), math.SmallestNonzeroFloat32) / mostWeight
		for j, weight := range from {
			r.weights.Row(i)[j] = float32(math.Round(weight / step))
		}
		for j, value := range basis.Row(i) {
			r.basis.Row(i)[j] = float32(value * step)
		}
	}
	return r
}

// centredColumns fills the columns of block with the rows of m from first on,
// less their mean, and with zeros once those run out.
func centredColumns(block, m kernel.Matrix, first int, mean []float32) {
	clear(block.Data)
	count := min(block.Cols, m.Rows-first)
	kernel.Transpose(block.Block(0, 0, m.Cols, count), m.Block(first, 0, count, m.Cols))
	for j, centre := range mean {
		for i := range count {
			block.Row(j)[i] -= centre
		}
	}
}
