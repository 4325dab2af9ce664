package quantize

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/compute/parallel"
	"beholder/internal/network/pack"
)

// Shrinkage pulls a covariance towards a multiple of the identity, for the photos not seen.
const positionShrinkage, channelShrinkage = 0.02, 0.3

// transformInputs finds fc1's transform and applies it to the samples, and its
// inverse to the weights. Both have rows of [channel][position]. The inputs'
// covariance is taken as one of channels times one of positions.
func transformInputs(weights, samples kernel.Matrix) (*pack.Transform, error) {
	spread := centred(samples)
	ofPositions, forPositions, err := decorrelate(positionMoments(spread), positionMoments(weights), positionShrinkage)
	if err != nil {
		return nil, err
	}
	// The channels are judged once the positions are dealt with.
	t := &pack.Transform{OfPositions: kernel.Transposed(ofPositions)}
	mixPositions(weights, forPositions)
	mixPositions(spread, t.OfPositions)
	shrinkage := shrinkageFor(samples.Rows, channelShrinkage)
	if t.OfChannels, _, err = decorrelate(channelMoments(spread), channelMoments(weights), shrinkage); err != nil {
		return nil, err
	}
	roundToBytes(t.OfChannels.Data)
	forChannels, err := inverse(t.OfChannels)
	if err != nil {
		return nil, err
	}
	mixChannels(weights, kernel.Transposed(forChannels))
	mixPositions(samples, t.OfPositions)
	mixChannels(samples, t.OfChannels)
	return t, nil
}

// decorrelate returns the matrix that gives inputs the identity for a covariance,
// and its inverse, which leaves the weights uncorrelated too.
func decorrelate(inputs, weights kernel.Matrix, shrinkage float64) (ofInputs, forWeights kernel.Matrix, err error) {
	root, err := shrunkRoot(inputs, shrinkage)
	if err != nil {
		return ofInputs, forWeights, err
	}
	half := linalg.Product(kernel.Transposed(root), kernel.Converted[float64](weights))
	spectrum, err := linalg.Eigen(linalg.Product(half, root))
	if err != nil {
		return ofInputs, forWeights, err
	}
	back := linalg.ProductT(root, spectrum.Vectors(root.Rows))
	if ofInputs, err = inverse(kernel.Converted[float32](back)); err != nil {
		return ofInputs, forWeights, err
	}
	forWeights, err = inverse(ofInputs) // of the matrix as it is rounded
	return ofInputs, forWeights, err
}

// shrunkRoot is the Cholesky factor of a covariance, scaled to a mean variance of 1 and shrunk.
func shrunkRoot(covariance kernel.Matrix, shrinkage float64) (linalg.Matrix, error) {
	root := kernel.Converted[float64](covariance)
	floats.Scale((1-shrinkage)*float64(root.Rows)/trace(root), root.Data)
	for i := range root.Rows {
		root.Row(i)[i] += shrinkage
	}
	return root, linalg.Cholesky(root)
}

func inverse(m kernel.Matrix) (kernel.Matrix, error) {
	result := kernel.Converted[float64](m)
	inPlace := mat.NewDense(m.Rows, m.Rows, result.Data)
	err := inPlace.Inverse(inPlace)
	return kernel.Converted[float32](result), err
}

// roundToBytes divides values by a step that makes the largest 127, and rounds them.
func roundToBytes(values []float32) (step float32) {
	step = max(slices.Max(values), -slices.Min(values), 1e-20) / maxLevel
	for i, value := range values {
		values[i] = float32(math.Round(float64(value / step)))
	}
	return step
}

func asMaps(row []float32) kernel.Matrix { return kernel.Shaped(row, pack.Channels, pack.Positions) }

func positionMoments(m kernel.Matrix) kernel.Matrix {
	moments := kernel.Zeros(pack.Positions, pack.Positions)
	for i := range m.Rows {
		kernel.MulAdd(moments, kernel.Transposed(asMaps(m.Row(i))), asMaps(m.Row(i)))
	}
	return moments
}

func channelMoments(m kernel.Matrix) kernel.Matrix {
	moments := kernel.Zeros(pack.Channels, pack.Channels)
	for i := range m.Rows {
		kernel.GramAdd(moments, asMaps(m.Row(i)))
	}
	return kernel.Symmetrised(moments)
}

// mixPositions multiplies each row's maps by a matrix on their right, and mixChannels on their left.
func mixPositions(m, by kernel.Matrix) {
	parallel.Each(m.Rows, func(i int) { copy(m.Row(i), linalg.Product(asMaps(m.Row(i)), by).Data) })
}

func mixChannels(m, by kernel.Matrix) {
	parallel.Each(m.Rows, func(i int) { copy(m.Row(i), linalg.Product(by, asMaps(m.Row(i))).Data) })
}
