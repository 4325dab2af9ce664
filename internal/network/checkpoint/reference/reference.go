// Package reference runs VGG16 on onnx-go, as a check on our own engine with
// which it shares no arithmetic.
package reference

import (
	"fmt"
	"slices"

	"github.com/owulveryck/onnx-go"
	"github.com/owulveryck/onnx-go/backend/x/gorgonnx"
	"gorgonia.org/tensor"

	"beholder/internal/network/vgg"
	"beholder/internal/photo"
)

// normalized restates the preprocessing, so that ours is checked too.
func normalized(in *photo.Input, preprocess vgg.Preprocess) tensor.Tensor {
	const plane = photo.Side * photo.Side
	planes := make([]float32, 3*plane)
	for i, level := range in {
		pixel, colour := i/3, i%3
		if preprocess == vgg.Caffe {
			planes[(2-colour)*plane+pixel] = float32(level) - [3]float32{103.939, 116.779, 123.68}[2-colour]
		} else {
			means, deviations := [3]float32{0.485, 0.456, 0.406}, [3]float32{0.229, 0.224, 0.225}
			planes[colour*plane+pixel] = (float32(level)/255 - means[colour]) / deviations[colour]
		}
	}
	return dense(planes, 1, 3, photo.Side, photo.Side)
}

// runLayer builds a graph for one layer, because onnx-go keeps only a graph's last value.
func runLayer(index int, weights vgg.Weights, input tensor.Tensor) (tensor.Tensor, error) {
	shape := vgg.Shapes[index]
	g := graph{gorgonnx.NewGraph()}
	x := g.constant(input)
	if index > 0 && vgg.Shapes[index-1].Pooled {
		x = g.apply("MaxPool", map[string]any{"kernel_shape": []int64{2, 2}, "strides": []int64{2, 2}}, x)
	}
	// The weights may be read-only and unaligned, and onnx-go allows for neither.
	weights = vgg.Weights{Kernel: slices.Clone(weights.Kernel), Bias: slices.Clone(weights.Bias)}
	bias := g.constant(dense(weights.Bias, shape.Channels))
	if shape.IsConv() {
		kernel := g.constant(dense(weights.Kernel, shape.Channels, shape.Inputs, 3, 3))
		x = g.apply("Conv", map[string]any{"kernel_shape": []int64{3, 3}, "pads": []int64{1, 1, 1, 1}}, x, kernel, bias)
	} else {
		kernel := g.constant(dense(weights.Kernel, shape.Channels, shape.Inputs))
		x = g.apply("Gemm", map[string]any{"transB": int64(1)}, g.apply("Flatten", nil, x), kernel, bias)
	}
	x = g.apply("Relu", nil, x)
	if err := g.Run(); err != nil {
		return nil, err
	}
	return x.GetTensor(), nil
}

func dense(values []float32, shape ...int) tensor.Tensor {
	return tensor.New(tensor.WithShape(shape...), tensor.WithBacking(values))
}

// graph builds what onnx-go's decoder would. The backend's setters never fail.
type graph struct{ *gorgonnx.Graph }

func (g graph) node() *gorgonnx.Node {
	node := g.NewNode().(*gorgonnx.Node)
	node.SetName(fmt.Sprint("value", node.ID()))
	g.AddNode(node)
	return node
}

func (g graph) constant(value tensor.Tensor) *gorgonnx.Node {
	node := g.node()
	_ = node.SetTensor(value)
	return node
}

func (g graph) apply(operator string, attributes map[string]any, operands ...*gorgonnx.Node) *gorgonnx.Node {
	node := g.node()
	for position, operand := range operands {
		g.SetWeightedEdge(g.NewWeightedEdge(node, operand, float64(position)))
	}
	_ = g.ApplyOperation(onnx.Operation{Name: operator, Attributes: attributes}, node)
	return node
}
