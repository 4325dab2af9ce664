package quantize

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// feedback holds, in row j from column j+1 on, how much of each later input's
// rounding error input j should make up for.
type feedback kernel.Matrix

// newFeedback takes the lower triangle of the inputs' second moments. Damping,
// a share of the mean diagonal, stands for the photos that it has not seen.
//
// With moments = L Lᵀ, errors e cost |e L|², whose term j involves only inputs
// from j on. Rounding from the last input back can therefore cancel all of each
// term but its own rounding (GPTQ, Frantar et al. 2023; LDLQ, Chee et al. 2023).
func newFeedback(moments kernel.Matrix, damping float64) (feedback, error) {
	l, err := dampedCholesky(moments, damping)
	if err != nil {
		return feedback{}, err
	}
	n := moments.Rows
	f := kernel.Zeros(n, n)
	for i := range n {
		for j, entry := range l.Row(i)[:i] {
			f.Row(j)[i] = float32(entry / l.Row(j)[j])
		}
	}
	return feedback(f), nil
}

func dampedCholesky(moments kernel.Matrix, damping float64) (linalg.Matrix, error) {
	l := kernel.Converted[float64](moments)
	added := damping * trace(l) / float64(l.Rows)
	for i := range l.Rows {
		l.Row(i)[i] += added
	}
	return l, linalg.Cholesky(l)
}

// levels takes weights with a row for each output, and spoils them. An output's step is a share of
// its weights' root mean square, or else the finest that 8 bits allow.
func (f feedback) levels(weights kernel.Matrix, coarseness float64) (levels kernel.Dense[int8], steps []float32) {
	for output := range weights.Rows {
		row := weights.Row(output)
		size := math.Sqrt(float64(meanSquare(row)))
		step := max(float32(coarseness*size), slices.Max(row)/maxLevel, -slices.Min(row)/maxLevel, 1e-20)
		scale(row, 1/step)
		steps = append(steps, step)
	}
	return f.round(kernel.Transposed(weights)), steps
}

// round takes weights in steps, with a row for each input, and replaces each
// by its error. The levels have a row for each output.
func (f feedback) round(weights kernel.Matrix) kernel.Dense[int8] {
	const block = 64
	levels := kernel.Shaped(make([]int8, len(weights.Data)), weights.Cols, weights.Rows)
	shares, buffer := kernel.Matrix(f), make([]float32, block*weights.Cols)
	for end := weights.Rows; end > 0; end -= block {
		first := max(0, end-block)
		carried := kernel.Shaped(buffer, end-first, weights.Cols)
		clear(buffer)
		if later := weights.Rows - end; later > 0 {
			errors := weights.Block(end, 0, later, weights.Cols)
			kernel.MulAdd(carried, shares.Block(first, end, end-first, later), errors)
		}
		for j := end - 1; j >= first; j-- {
			carry := carried.Row(j - first)
			for i := j + 1; i < end; i++ {
				kernel.Axpy(carry, weights.Row(i), shares.Row(j)[i])
			}
			for out, weight := range weights.Row(j) {
				level := int8(min(maxLevel, max(-maxLevel, int(math.RoundToEven(float64(weight+carry[out]))))))
				levels.Row(out)[j], weights.Row(j)[out] = level, weight-float32(level)
			}
		}
	}
	return levels
}
