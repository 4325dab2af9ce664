package siglip

import (
	"fmt"
	"math"
	"slices"

	"beholder/internal/compute/kernel"
)

// Weights returns the values of one of the vision model's tensors, by its name in Hugging Face's transformers.
// It returns nil for any other name. The values are never changed.
type Weights func(name string) []float32

// modules names each step's linear layers, which lie side by side, and the layer norm before them, if there is one.
var modules = [NumSteps]struct {
	layers []string
	norm   string
}{
	Embed:    {layers: []string{"patch_embedding"}},
	Project:  {layers: []string{"self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"}, norm: "layer_norm1"},
	Merge:    {layers: []string{"self_attn.out_proj"}},
	Expand:   {layers: []string{"mlp.fc1"}, norm: "layer_norm2"},
	Contract: {layers: []string{"mlp.fc2"}},
}

// Step returns a step's weights, with a row for each output, and its biases. They take in the gains of the
// layer norm before it, and queries are scaled so that their products with keys are powers of 2.
// The weights are written to buffer, which has room for Hidden x Width.
func (w Weights) Step(block int, step Step, buffer []float32) (weights kernel.Matrix, bias []float32) {
	parent := fmt.Sprintf("encoder.layers.%d.", block)
	if step == Embed {
		parent = "embeddings."
	}
	weights = kernel.Shaped(buffer, step.Outputs(), step.Inputs())
	for _, layer := range modules[step].layers {
		copy(weights.Data[len(bias)*weights.Cols:], w(parent+layer+".weight"))
		bias = append(bias, w(parent+layer+".bias")...)
	}
	gains, shifts := w(parent+modules[step].norm+".weight"), w(parent+modules[step].norm+".bias")
	for i := range weights.Rows {
		row := weights.Row(i)
		if step == Embed {
			const pixels = PatchSide * PatchSide
			kernel.Transpose(kernel.Shaped(row, pixels, 3), kernel.Shaped(slices.Clone(row), 3, pixels))
		}
		if gains != nil {
			bias[i] += kernel.Dot(row, shifts)
			kernel.ScaleEach(row, gains)
		}
		if step == Project && i < Width {
			kernel.ScaleEach(row, queryScales)
			bias[i] *= queryScales[0]
		}
	}
	return weights, bias
}

var queryScales = slices.Repeat([]float32{float32(math.Log2E / math.Sqrt(HeadWidth))}, Width)
