package checkpoint

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/vgg"
)

// array is a named tensor of a file, in row-major order.
type array struct {
	name   string
	shape  []int
	values []float32
}

// storedLayer is a layer as a file holds it.
type storedLayer struct {
	kernel, bias array
	outputsLast  bool // the kernel is [y][x][in][out] or [in][out], as in Keras
	channelsLast bool // fc1's inputs run [y][x][channel], as in Keras
}

// pooledSide is the side of the pooled conv5_3 that fc1 reads.
const pooledSide = 7

// weights checks the layer against VGG16's and puts it in PyTorch's order.
func (l storedLayer) weights(want vgg.Shape) (vgg.Weights, error) {
	shapes := l.acceptedShapes(want)
	if !slices.ContainsFunc(shapes, func(shape []int) bool { return slices.Equal(shape, l.kernel.shape) }) {
		return vgg.Weights{}, differs(want, "its weights should be %s, but %s is %s",
			shapeText(shapes[0]), l.kernel.name, shapeText(l.kernel.shape))
	}
	if len(l.kernel.values) != want.Channels*want.FanIn() {
		return vgg.Weights{}, fmt.Errorf("the weights of %s are not float32, or are cut short", want.Name)
	}
	if len(l.bias.values) != want.Channels {
		return vgg.Weights{}, differs(want, "it should have %d biases, but %s has %d",
			want.Channels, l.kernel.name, len(l.bias.values))
	}
	values := l.kernel.values
	if l.outputsLast {
		values = transposeEach(values, want.FanIn(), want.Channels)
	}
	switch {
	case want.IsConv() && l.outputsLast:
		values = transposeEach(values, 9, want.Inputs)
	case want.Name == "fc1" && l.channelsLast:
		values = transposeEach(values, pooledSide*pooledSide, want.Inputs/(pooledSide*pooledSide))
	}
	return vgg.Weights{Kernel: values, Bias: l.bias.values}, nil
}

func (l storedLayer) acceptedShapes(want vgg.Shape) [][]int {
	out, in := want.Channels, want.Inputs
	switch {
	case want.IsConv() && l.outputsLast:
		return [][]int{{3, 3, in, out}}
	case want.IsConv():
		return [][]int{{out, in, 3, 3}}
	case l.outputsLast:
		return [][]int{{in, out}}
	case want.Name == "fc1": // timm writes the fully connected layers as convolutions
		return [][]int{{out, in}, {out, in / (pooledSide * pooledSide), pooledSide, pooledSide}}
	default:
		return [][]int{{out, in}, {out, in, 1, 1}}
	}
}

// transposeEach returns a copy in which every run of rows x cols values is transposed.
func transposeEach(values []float32, rows, cols int) []float32 {
	result := make([]float32, len(values))
	for start := 0; start < len(values); start += rows * cols {
		kernel.Transpose(kernel.Shaped(result[start:], cols, rows), kernel.Shaped(values[start:], rows, cols))
	}
	return result
}

func differs(at vgg.Shape, format string, args ...any) error {
	return fmt.Errorf("this network differs from VGG16 at %s: %s", at.Name, fmt.Sprintf(format, args...))
}

func shapeText(shape []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", "x")
}
