package quantize

import (
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
)

// A Slope replaces a layer's values by a positive multiple of the gradient of
// the measure that the pack should keep best.
type Slope func(values []float32)

// tellingDirections returns, for fc1 and for fc2, the few patterns of error
// across neurons that move the measure most. active has fc1's values for each view.
func tellingDirections(active kernel.Matrix, fc2 vgg.Weights, slope Slope) (first, second kernel.Matrix, err error) {
	weights := kernel.Shaped(fc2.Kernel, len(fc2.Bias), active.Cols)
	last := linalg.ProductT(active, weights)
	kernel.Rectify(last.Data, fc2.Bias)
	gradients := func(values kernel.Matrix) kernel.Matrix {
		g := cloned(values)
		for i := range g.Rows {
			slope(g.Row(i))
		}
		return gated(g, values)
	}
	ofLast := gradients(last)
	// An error in fc1 moves both its own measure and fc2's.
	both := slices.Concat(gradients(active).Data, gated(linalg.Product(ofLast, weights), active).Data)
	if first, err = principalDirections(kernel.Shaped(both, 2*active.Rows, active.Cols), pack.Corrections); err != nil {
		return first, second, err
	}
	second, err = principalDirections(ofLast, pack.Corrections)
	return first, second, err
}

// gated clears the gradients of silent neurons, and gives every view the same weight.
func gated(gradients, values kernel.Matrix) kernel.Matrix {
	for i, value := range values.Data {
		if value == 0 {
			gradients.Data[i] = 0
		}
	}
	normaliseRows(gradients)
	return gradients
}

// correct gives the layer the true weights' response along each of the orthogonal directions.
func correct(layer *pack.Connections, truth, directions kernel.Matrix) {
	normaliseRows(directions)
	layer.Errors, layer.Directions = linalg.Product(directions, truth), directions
	for i := range directions.Rows {
		kernel.Axpy(layer.Errors.Row(i), weightsAlong(layer, directions.Row(i), truth.Cols), -1)
		scale(directions.Row(i), roundToBytes(layer.Errors.Row(i))/float32(directions.Cols))
	}
}

// weightsAlong sums the neurons' coded weights, each times its entry of direction.
func weightsAlong(layer *pack.Connections, direction []float32, inputs int) []float32 {
	sums, direction := make([]float32, inputs), slices.Clone(direction)
	kernel.ScaleEach(direction, layer.Scales)
	for _, band := range layer.Bands {
		width := band.Codebook.Rows
		for group := range len(band.Inputs) / width {
			var uses [kernel.LookupEntries]float32
			for neuron, entry := range direction {
				uses[*band.Code(group, neuron)] += entry
			}
			for j := range width {
				place := group*width + j
				sums[band.Inputs[place]] += band.Gains[place] * kernel.Dot(uses[:], band.Codebook.Row(j))
			}
		}
	}
	if t := layer.Transform; t != nil {
		back := pack.Transform{
			OfChannels: kernel.Transposed(t.OfChannels), OfPositions: kernel.Transposed(t.OfPositions),
		}
		back.Apply(sums, make([]float32, inputs), slices.Clone(sums))
	}
	return sums
}
