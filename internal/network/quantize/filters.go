package quantize

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
)

const maxLevel = 127

// coarseness is each convolution's step, as a share of the root mean square of a
// channel's amounts of the patterns. Where it is 0, the weights themselves are
// rounded, at the finest step that 8 bits allow.
var coarseness = [vgg.NumConv]float64{0, 0, 0, 0, 0.08, 0.08, 0.08, 0.18, 0.18, 0.18, 0.16, 0.16, 0.16}

// quantizeFilters takes the second moments of what the convolution reads.
func quantizeFilters(index int, w vgg.Weights, moments kernel.Matrix) (*pack.Filters, error) {
	s := vgg.Shapes[index]
	byChannel := kernel.Zeros(s.Channels, s.FanIn())
	for channel := range s.Channels {
		w.Filters(s)(channel, byChannel.Row(channel))
	}
	layer := &pack.Filters{Index: index, Bias: w.Bias, Patterns: identity(pack.Taps)}
	layer.Runs = []uint16{pack.Taps}
	weights := kernel.Transposed(byChannel)
	if coarseness[index] > 0 {
		tapGram := linalg.ProductT(byTap(weights), byTap(weights))
		patterns, back, err := decorrelate(tapMoments(moments), tapGram, positionShrinkage)
		if err != nil {
			return nil, err
		}
		layer.Patterns, layer.Runs = kernel.Transposed(patterns), []uint16{1, 2, 3, 3}
		weights = mixTaps(kernel.Transposed(back), weights)
		moments = mixTaps(patterns, kernel.Transposed(mixTaps(patterns, moments)))
	}
	// The fewer the inputs, the better the same patches describe them.
	f, err := newFeedback(moments, 0.0005+2e-6*float64(moments.Rows))
	if err != nil {
		return nil, err
	}
	levels, steps := f.levels(kernel.Transposed(weights), coarseness[index])
	layer.Steps = steps
	for _, run := range layer.Runs {
		levels.Cols = int(run) * s.Inputs
		layer.Levels, levels.Data = append(layer.Levels, pack.Compress(levels)), levels.Data[levels.Cols:]
	}
	return layer, nil
}

// tapMoments sums the moments between the taps of each input.
func tapMoments(moments kernel.Matrix) kernel.Matrix {
	sums, inputs := kernel.Zeros(pack.Taps, pack.Taps), moments.Rows/pack.Taps
	for i := range moments.Rows {
		for tap := range pack.Taps {
			sums.Row(i / inputs)[tap] += moments.Row(i)[tap*inputs+i%inputs]
		}
	}
	return sums
}

// byTap views a matrix whose rows run [tap][input] with one row for each tap.
func byTap(m kernel.Matrix) kernel.Matrix {
	return kernel.Shaped(m.Data, pack.Taps, len(m.Data)/pack.Taps)
}

func mixTaps(by, m kernel.Matrix) kernel.Matrix {
	return kernel.Shaped(linalg.Product(by, byTap(m)).Data, m.Rows, m.Cols)
}
