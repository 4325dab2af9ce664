package siglip

import (
	"fmt"
	"math"
	"slices"

	"beholder/internal/compute/kernel"
)

// Weights are the float32 parameters, as Hugging Face's transformers stores them.
type Weights struct {
	positions []float32 // added to each patch's channels, to tell where it lies
	steps     [NumBlocks][NumSteps]storedStep
}

// storedStep is one or more linear layers side by side, and the layer norm before them, if there is one.
type storedStep struct {
	layers []module
	norm   module
}

type module struct{ weight, bias []float32 }

// ReadWeights takes the parameters from tensor, which returns the values with a name and a shape.
// It keeps their memory, and never changes it.
func ReadWeights(tensor func(name string, shape ...int) ([]float32, error)) (*Weights, error) {
	var failure error
	values := func(name string, shape ...int) []float32 {
		found, err := tensor("vision_model."+name, shape...)
		if failure == nil {
			failure = err
		}
		return found
	}
	read := func(name string, shape ...int) module {
		return module{values(name+".weight", shape...), values(name+".bias", shape[0])}
	}
	w := &Weights{positions: values("embeddings.position_embedding.weight", Patches, Width)}
	w.steps[0][Embed].layers = []module{read("embeddings.patch_embedding", Width, 3, PatchSide, PatchSide)}
	for i := range w.steps {
		steps, block := &w.steps[i], fmt.Sprintf("encoder.layers.%d.", i)
		for _, name := range []string{"q_proj", "k_proj", "v_proj"} {
			steps[Project].layers = append(steps[Project].layers, read(block+"self_attn."+name, Width, Width))
		}
		steps[Merge].layers = []module{read(block+"self_attn.out_proj", Width, Width)}
		steps[Expand].layers = []module{read(block+"mlp.fc1", Hidden, Width)}
		steps[Contract].layers = []module{read(block+"mlp.fc2", Width, Hidden)}
		steps[Project].norm, steps[Expand].norm = read(block+"layer_norm1", Width), read(block+"layer_norm2", Width)
	}
	return w, failure
}

// Step returns a step's weights, with a row for each output, and its biases. They take in the gains of the
// layer norm before it, and queries are scaled so that their products with keys are powers of 2.
// The weights are written to buffer, which has room for Hidden x Width.
func (w *Weights) Step(block int, step Step, buffer []float32) (weights kernel.Matrix, bias []float32) {
	stored := w.steps[block][step]
	weights = kernel.Shaped(buffer, step.Outputs(), step.Inputs())
	for _, layer := range stored.layers {
		copy(weights.Data[len(bias)*weights.Cols:], layer.weight)
		bias = append(bias, layer.bias...)
	}
	for i := range weights.Rows {
		row := weights.Row(i)
		if step == Embed {
			const pixels = PatchSide * PatchSide
			byColour := kernel.Shaped(stored.layers[0].weight[i*PatchLen:], 3, pixels)
			kernel.Transpose(kernel.Shaped(row, pixels, 3), byColour)
		}
		if stored.norm.weight != nil {
			bias[i] += kernel.Dot(row, stored.norm.bias)
			kernel.ScaleEach(row, stored.norm.weight)
		}
		if step == Project && i < Width {
			kernel.ScaleEach(row, queryScales)
			bias[i] *= queryScales[0]
		}
	}
	return weights, bias
}

var queryScales = slices.Repeat([]float32{float32(math.Log2E / math.Sqrt(HeadWidth))}, Width)
