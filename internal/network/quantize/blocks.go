package quantize

import (
	"fmt"
	"math"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/pack"
	"beholder/internal/network/siglip"
	"beholder/internal/photo"
)

// blockCoarseness is the step between levels, as a share of the root mean square of an output's weights.
// By the gradients of the later blocks' features, these make each weight add about the same error.
var blockCoarseness = [siglip.NumBlocks]struct{ queries, keys, values, merge, expand, contract float64 }{
	{1.20, 1.20, 0.60, 0.35, 0.30, 0.36},
	{1.20, 1.20, 0.50, 0.32, 0.36, 0.42},
	{0.63, 0.59, 0.27, 0.27, 0.29, 0.40},
	{0.65, 0.55, 0.19, 0.21, 0.27, 0.38},
	{0.45, 0.40, 0.15, 0.17, 0.27, 0.36},
	{0.50, 0.40, 0.13, 0.14, 0.26, 0.32},
	{0.45, 0.35, 0.12, 0.14, 0.28, 0.32},
	{0.45, 0.35, 0.12, 0.17, 0.32, 0.36},
	{0.60, 0.45, 0.13, 0.20, 0.38, 0.42},
	{0.70, 0.50, 0.16, 0.25, 0.48, 0.48},
	{0.70, 0.55, 0.20, 0.33, 0.55, 0.56},
	{0.90, 0.70, 0.35, 0.42, 0.65, 0.70},
}

const embedCoarseness = 0.1

// overallCoarseness multiplies them all. Doubling it doubles the errors, and saves about 11 MB.
const overallCoarseness = 0.85

// stepCoarseness has an entry for each band of a step's outputs.
func stepCoarseness(block int, step siglip.Step) []float64 {
	c := blockCoarseness[block]
	return [siglip.NumSteps][]float64{
		{embedCoarseness}, {c.queries, c.keys, c.values}, {c.merge}, {c.expand}, {c.contract},
	}[step]
}

// SigLIPShards quantizes the 12 blocks in turn, each on what those before it really give.
// It calls done after each.
func SigLIPShards(w siglip.Weights, photos []*photo.Input, done func()) ([][]byte, error) {
	c := blockCalibration{weights: w, runner: siglip.NewRunner(nil)}
	for _, in := range photos {
		pixels := kernel.Zeros(siglip.Patches, siglip.PatchLen)
		siglip.CutPatches(pixels, in)
		c.full, c.quantized = append(c.full, pixels), append(c.quantized, cloned(pixels))
	}
	var shards [][]byte
	for index, shape := range siglip.Architecture.Layers {
		block, err := c.quantize(index)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", shape.Name, err)
		}
		shards = append(shards, block.Encode())
		done()
	}
	return shards, nil
}

// blockCalibration holds each photo's channels before the next block, in the two networks.
type blockCalibration struct {
	weights         siglip.Weights
	runner          *siglip.Runner
	full, quantized []kernel.Matrix
}

// quantize makes the next block, and takes the photos through it.
func (c *blockCalibration) quantize(index int) (*pack.Block, error) {
	// Plain products, so that the pack does not depend on who made the processor.
	plainly := func(weights kernel.Matrix) kernel.Product { return kernel.PackT(weights) }
	block, buffer := c.weights.Block(index, plainly), make([]float32, siglip.Hidden*siglip.Width)
	coded := &pack.Block{Index: index, Positions: block.Positions}
	var inputs [siglip.NumSteps]*stepInputs
	for _, step := range siglip.Steps(index) {
		if step != siglip.Contract {
			inputs[step] = recordInputs(block, step)
		}
	}
	for _, channels := range c.full {
		c.runner.Run(block, channels)
	}
	block.Rounded = true
	for _, step := range siglip.Steps(index) {
		weights, bias := c.weights.Step(index, step, buffer)
		if step == siglip.Contract {
			inputs[step] = recordInputs(block, step)
			if err := c.measureDrift(block, inputs[step]).correct(weights, bias); err != nil {
				return nil, err
			}
		}
		m, err := quantizeMap(weights, bias, inputs[step], stepCoarseness(index, step))
		if err != nil {
			return nil, err
		}
		coded.Maps[step], block.Maps[step] = m, m.Unpacked()
	}
	for _, channels := range c.quantized {
		c.runner.Run(block, channels)
	}
	return coded, nil
}

// measureDrift runs a block of which all but the last step is quantized.
func (c *blockCalibration) measureDrift(block *siglip.Block, hidden *stepInputs) *drift {
	d := &drift{hidden: hidden, within: kernel.Zeros(siglip.Width, siglip.Hidden)}
	for i, before := range c.quantized {
		after := cloned(before)
		c.runner.Run(block, after)
		d.add(c.full[i], after)
	}
	return d
}

// quantizeMap spoils weights, which have a row for each output, and bias.
func quantizeMap(weights kernel.Matrix, bias []float32, inputs *stepInputs, coarseness []float64) (pack.Map, error) {
	means, moments := inputs.moments(0.01)
	factors, err := inputFactors(moments)
	if err != nil {
		return pack.Map{}, err
	}
	m := pack.Map{Means: pack.Shortened(means), Factors: pack.Shortened(factors), Bias: bias}
	for i, factor := range m.Factors {
		kernel.ScaleEach(moments.Row(i), m.Factors)
		scale(moments.Row(i), factor)
	}
	f, err := newFeedback(moments, 0)
	if err != nil {
		return pack.Map{}, err
	}
	for i := range weights.Rows {
		// The inputs' means meet the exact weights, so rounding adds no bias.
		m.Bias[i] += kernel.Dot(weights.Row(i), m.Means)
		for j, factor := range m.Factors {
			weights.Row(i)[j] /= factor
		}
	}
	rows := weights.Rows / len(coarseness)
	for band, share := range coarseness {
		levels, steps := f.levels(weights.Block(band*rows, 0, rows, weights.Cols), share*overallCoarseness)
		m.Steps, m.Levels = append(m.Steps, steps...), append(m.Levels, pack.Compress(levels))
	}
	return m, nil
}

// inputFactors gives finer steps to the weights of inputs that the others say little about, since their errors
// cannot be made up for. The root is a compromise: the more alike the levels, the shorter their code.
func inputFactors(moments kernel.Matrix) ([]float32, error) {
	l, err := dampedCholesky(moments, 0)
	factors := make([]float32, moments.Rows)
	for i := range factors {
		factors[i] = float32(1 / math.Sqrt(l.Row(i)[i]))
	}
	return factors, err
}
