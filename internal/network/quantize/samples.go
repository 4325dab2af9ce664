package quantize

import (
	"math"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// maxDirections bounds the work. The directions after it are too faint to be told from chance.
const maxDirections = 384

// sampleFeedback is feedback for a layer with many more inputs than there are
// photos. Errors e cost damping |e|² + |e effects|², so all that is to be
// remembered of past errors is what they owe along each of a few directions.
type sampleFeedback struct {
	gains []float32 // of each input's weights
	// effects has a row for each input, and a column for each of the samples' principal directions.
	effects kernel.Matrix
	// shares, likewise, is how much of what is owed each input makes up for.
	shares kernel.Matrix
	// unpaid is the quadratic cost of a debt that only the inputs admitted so far may repay.
	unpaid linalg.Matrix
}

// newSampleFeedback takes a row for each view. Damping stands for the photos not seen.
func newSampleFeedback(samples kernel.Matrix, gains []float32, damping float64) (*sampleFeedback, error) {
	count := min(samples.Rows, maxDirections)
	directions, err := principalDirections(samples, count)
	if err != nil {
		return nil, err
	}
	scale(directions.Data, float32(1/math.Sqrt(float64(samples.Rows)*damping)))
	effects := kernel.Transposed(directions)
	f := &sampleFeedback{gains, effects, kernel.Zeros(samples.Cols, count), linalg.New(count, count)}
	for i := range count {
		f.unpaid.Row(i)[i] = 1
	}
	return f, nil
}

// admit finds the shares of a group of inputs. Groups are admitted from the last
// coded to the first, each by Sherman and Morrison's formula.
func (f *sampleFeedback) admit(inputs []uint16) {
	effects := kernel.Converted[float64](rowsAt(f.effects, inputs))
	times := func(effect []float64) []float64 {
		product := make([]float64, len(effect))
		for i := range product {
			product[i] = kernel.Dot(f.unpaid.Row(i), effect)
		}
		return product
	}
	for i := range inputs {
		relief := times(effects.Row(i))
		cost := 1 + kernel.Dot(relief, effects.Row(i))
		for j, entry := range relief {
			kernel.Axpy(f.unpaid.Row(j), relief, -entry/cost)
		}
	}
	for i, input := range inputs {
		for j, share := range times(effects.Row(i)) {
			f.shares.Row(int(input))[j] = float32(share) / f.gains[input]
		}
	}
}

// corrected returns the weights of some inputs plus their shares of what is owed.
// Both matrices have a column for each neuron.
func (f *sampleFeedback) corrected(weights, owed kernel.Matrix, inputs []uint16) kernel.Matrix {
	targets := cloned(weights)
	kernel.MulAdd(targets, rowsAt(f.shares, inputs), owed)
	return targets
}

// record adds to owed what the errors in those inputs' weights do.
func (f *sampleFeedback) record(owed kernel.Matrix, inputs []uint16, errors kernel.Matrix) {
	effects := rowsAt(f.effects, inputs)
	for i, input := range inputs {
		scale(effects.Row(i), f.gains[input])
	}
	kernel.MulAdd(owed, kernel.Transposed(effects), errors)
}
