package checkpoint

import (
	"slices"
	"strings"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/vgg"
)

// parseONNX follows the image through the graph and checks each operator on
// its way against VGG16's, as PyTorch, timm, MXNet and tf2onnx write them.
// It returns the files in dir that hold weights too.
func parseONNX(data []byte, dir string) (layers []vgg.Weights, files []string, err error) {
	r := &onnxReader{dir: dir, contents: map[string][]byte{}}
	var walk onnxWalk
	if walk.path, err = r.imagePath(data); err != nil {
		return nil, nil, err
	}
	for _, want := range vgg.Shapes {
		walk.skipLayout(want)
		if len(walk.path) == 0 && len(layers) > 0 {
			break
		}
		layer, err := walk.layer(want)
		if err != nil {
			return nil, nil, err
		}
		layers = append(layers, layer)
	}
	return layers, r.paths, nil
}

type onnxWalk struct {
	path         []onnxStep
	channelsLast bool
}

// take removes the next operator if it has one of the names.
func (w *onnxWalk) take(names ...string) (step onnxStep, ok bool) {
	if len(w.path) == 0 || !slices.Contains(names, w.path[0].name) {
		return step, false
	}
	step, w.path = w.path[0], w.path[1:]
	return step, true
}

// skipLayout passes the operators that only rearrange the next layer's input.
func (w *onnxWalk) skipLayout(next vgg.Shape) {
	transpose, _ := w.take("Transpose")
	w.channelsLast = slices.Equal(transpose.ints("perm"), []int{0, 2, 3, 1})
	for flattened := !next.IsConv(); flattened; {
		_, flattened = w.take("Flatten", "Reshape")
	}
}

func (w *onnxWalk) unexpected(at vgg.Shape, wanted string) error {
	found := "the graph ends"
	if len(w.path) > 0 {
		found = "found " + w.path[0].name
	}
	return differs(at, "expected %s, but %s", wanted, found)
}

// layer reads one layer's product, bias, ReLU and pooling.
func (w *onnxWalk) layer(want vgg.Shape) (vgg.Weights, error) {
	products := []string{"Conv"}
	if !want.IsConv() {
		products = []string{"Gemm", "MatMul", "Conv"}
	}
	product, ok := w.take(products...)
	if !ok {
		return vgg.Weights{}, w.unexpected(want, strings.Join(products, " or "))
	}
	stored := storedLayer{
		kernel:       product.constants[0],
		bias:         product.constants[1],
		outputsLast:  product.name != "Conv" && product.all("transB", 0, 0),
		channelsLast: w.channelsLast,
	}
	if stored.bias.values == nil {
		sum, _ := w.take("Add")
		stored.bias = sum.constants[0]
	}
	weights, err := stored.weights(want)
	if err != nil {
		return weights, err
	}
	if !isPlainProduct(product, want) {
		return weights, differs(want, "its %s has another stride, padding, grouping or scale", product.name)
	}
	if _, ok := w.take("Relu"); !ok && len(w.path) > 0 {
		return weights, w.unexpected(want, "Relu")
	}
	// A network cut short may end here, or on the Transpose that tf2onnx adds.
	goesOn := slices.ContainsFunc(w.path, func(step onnxStep) bool { return step.name != "Transpose" })
	if want.Pooled && goesOn {
		pool, ok := w.take("MaxPool")
		if !ok {
			return weights, w.unexpected(want, "MaxPool after it")
		}
		if !pool.all("kernel_shape", 2, 0) || !pool.all("strides", 2, 1) || !pool.all("pads", 0, 0) {
			return weights, differs(want, "its pooling is not 2x2 with stride 2")
		}
	}
	return weights, nil
}

func isPlainProduct(step onnxStep, want vgg.Shape) bool {
	if step.name != "Conv" {
		isOne := func(name string) bool {
			factor, given := step.attributes[name]
			return !given || slices.Equal(kernel.As[float32](factor.bytes(attributeFloat)), []float32{1})
		}
		return step.all("transA", 0, 0) && isOne("alpha") && isOne("beta")
	}
	keepsSize := strings.HasPrefix(step.attributes["auto_pad"].text(attributeText), "SAME")
	padded := keepsSize || step.all("pads", 1, 0)
	if !want.IsConv() {
		padded = step.all("pads", 0, 0) && (!keepsSize || want.Name != "fc1")
	}
	return padded && step.all("strides", 1, 1) && step.all("dilations", 1, 1) && step.all("group", 1, 1)
}
