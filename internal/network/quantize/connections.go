package quantize

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
)

// coding holds the choices for one fully connected layer.
type coding struct {
	groups int // of inputs; each costs a byte a neuron
	// shrinkage pulls each input's variance towards that of all, for the photos not seen.
	shrinkage float64
	// stretch is the power of the energy that a codebook's centres lack by which
	// they are stretched: 0.5 keeps the weights' energy, and 1 their mean effect.
	stretch float64
	damping float64 // of the feedback
}

var codings = map[string]coding{
	"fc1": {groups: 1568, shrinkage: 0.5, stretch: 0.7, damping: 3},
	"fc2": {groups: 848, shrinkage: 0.15, stretch: 1, damping: 1},
}

// forViews spends more bytes where there are too few views to say which errors cancel.
func (c coding) forViews(views int) coding {
	const enough = 200
	c.groups += c.groups * max(0, enough-views) / enough
	c.shrinkage = shrinkageFor(views, c.shrinkage)
	return c
}

// quantizeConnections takes a row of the layer's inputs for each view, and spoils them.
func quantizeConnections(index int, w vgg.Weights, samples, directions kernel.Matrix) (*pack.Connections, error) {
	s := vgg.Shapes[index]
	layer := &pack.Connections{Index: index, Bias: w.Bias}
	byNeuron := kernel.Shaped(slices.Clone(w.Kernel), s.Channels, s.Inputs)
	var err error
	if index == vgg.NumConv {
		if layer.Transform, err = transformInputs(byNeuron, samples); err != nil {
			return nil, err
		}
	}
	c := codings[s.Name].forViews(samples.Rows)
	deviations := standardise(byNeuron, samples, c.shrinkage)
	layer.Scales = normaliseRows(byNeuron)
	if layer.Bands, err = codeBands(kernel.Transposed(byNeuron), samples, c); err != nil {
		return nil, err
	}
	for _, band := range layer.Bands {
		for i, input := range band.Inputs {
			band.Gains[i] /= deviations[input]
		}
	}
	correct(layer, kernel.Shaped(w.Kernel, s.Channels, s.Inputs), directions)
	return layer, nil
}

// shrinkageFor trusts few views less: most inputs that they leave silent are active in other photos.
func shrinkageFor(views int, least float64) float64 { return max(least, min(0.9, 80/float64(views))) }

// standardise divides the samples of each input by their deviation, which it
// returns, and multiplies the weights to match. An error then costs the same in any weight.
func standardise(byNeuron, samples kernel.Matrix, shrinkage float64) []float32 {
	deviations, byInput, mean := make([]float32, samples.Cols), kernel.Transposed(centred(samples)), 1e-20
	for i := range deviations {
		deviations[i] = meanSquare(byInput.Row(i))
		mean += float64(deviations[i]) / float64(len(deviations))
	}
	inverses := make([]float32, len(deviations))
	for i, variance := range deviations {
		deviations[i] = float32(math.Sqrt((1-shrinkage)*float64(variance) + shrinkage*mean))
		inverses[i] = 1 / deviations[i]
	}
	for i := range samples.Rows {
		kernel.ScaleEach(samples.Row(i), inverses)
	}
	for i := range byNeuron.Rows {
		kernel.ScaleEach(byNeuron.Row(i), deviations)
	}
	return deviations
}
