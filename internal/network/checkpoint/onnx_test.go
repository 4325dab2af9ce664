package checkpoint

import (
	"fmt"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"beholder/internal/network/vgg"
)

type attributes map[string][]int64

// operator is one link of a chain: it reads the link before it, then its constants.
type operator struct {
	name       string
	attributes attributes
	constants  []array
}

func op(name string, a attributes, constants ...array) operator { return operator{name, a, constants} }

// encoded builds protocol buffers; the field numbers are those of onnx.proto3.
type encoded []byte

func (m encoded) bytes(field protowire.Number, value []byte) encoded {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m encoded) text(field protowire.Number, value string) encoded {
	return m.bytes(field, []byte(value))
}

func (m encoded) ints(field protowire.Number, values ...int64) encoded {
	for _, value := range values {
		m = protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
	}
	return m
}

func onnxFile(chain ...operator) []byte {
	return onnxFileWith(func(tensor encoded, values []byte) encoded { return tensor.bytes(9, values) }, chain...)
}

// onnxFileWith lets store say where each tensor's values are.
func onnxFileWith(store func(tensor encoded, values []byte) encoded, chain ...operator) []byte {
	var graph encoded
	for i, link := range chain {
		node := encoded{}.text(1, fmt.Sprint("x", i)).text(2, fmt.Sprint("x", i+1)).text(4, link.name)
		for _, constant := range link.constants {
			node = node.text(1, constant.name)
			tensor := store(encoded{}.ints(2, 1).text(8, constant.name), littleEndian(constant.values))
			for _, n := range constant.shape {
				tensor = tensor.ints(1, int64(n))
			}
			graph = graph.bytes(5, tensor)
		}
		for name, values := range link.attributes {
			if attribute := (encoded{}).text(1, name); len(values) == 1 {
				node = node.bytes(5, attribute.ints(3, values...).ints(20, 2))
			} else {
				node = node.bytes(5, attribute.ints(8, values...).ints(20, 7))
			}
		}
		graph = graph.bytes(1, node)
	}
	graph = graph.bytes(11, encoded{}.text(1, "x0")).bytes(12, encoded{}.text(1, fmt.Sprint("x", len(chain))))
	return encoded{}.ints(1, 8).bytes(7, graph)
}

// onnxHead is VGG16 as far as conv2_1.
func onnxHead() []operator {
	padded := attributes{"pads": {1, 1, 1, 1}, "strides": {1, 1}, "group": {1}}
	return []operator{
		op("Conv", padded, torchConv("a", 64, 3)...), op("Relu", nil),
		op("Conv", padded, torchConv("b", 64, 64)...), op("Relu", nil),
		op("MaxPool", attributes{"kernel_shape": {2, 2}, "strides": {2, 2}}),
		op("Conv", padded, torchConv("c", 128, 64)...), op("Relu", nil),
	}
}

func TestONNXFirstLayers(t *testing.T) {
	toChannelsFirst := []operator{op("Transpose", attributes{"perm": {0, 3, 1, 2}})}
	toChannelsLast := []operator{op("Transpose", attributes{"perm": {0, 2, 3, 1}})}
	for _, c := range []struct {
		chain  []operator
		layers int
	}{
		{onnxHead(), 3}, {onnxHead()[:5], 2}, {onnxHead()[:4], 2}, {onnxHead()[:1], 1},
		{slices.Concat(toChannelsFirst, onnxHead()[:4], toChannelsLast), 2},
	} {
		layers, _, err := parseONNX(onnxFile(c.chain...), "")
		if err != nil || len(layers) != c.layers {
			t.Fatalf("got %d layers and %v, want %d", len(layers), err, c.layers)
		}
		for i, layer := range layers {
			want := torchConv("", vgg.Shapes[i].Channels, vgg.Shapes[i].Inputs)
			if !slices.Equal(layer.Kernel, want[0].values) || !slices.Equal(layer.Bias, want[1].values) {
				t.Errorf("%s was changed", vgg.Shapes[i].Name)
			}
		}
	}
}

func TestONNXOtherNetworksAreNamedWhereTheyDiffer(t *testing.T) {
	for _, c := range []struct {
		at      int
		other   operator
		message string
	}{
		{0, op("Sub", nil, counting("mean", 3)), "at conv1_1: expected Conv, but found Sub"},
		{0, op("Conv", nil, counting("stem", 64, 3, 7, 7)), "should be 64x3x3x3, but stem is 64x3x7x7"},
		{1, op("BatchNormalization", nil), "at conv1_1: expected Relu, but found BatchNormalization"},
		{2, op("Conv", nil, torchConv("b", 64, 64)...), "at conv1_2: its Conv has another stride, padding"},
		{4, op("AveragePool", nil), "at conv1_2: expected MaxPool after it, but found AveragePool"},
		{4, op("MaxPool", attributes{"kernel_shape": {3, 3}, "strides": {2, 2}}), "at conv1_2: its pooling is not 2x2"},
	} {
		chain := onnxHead()
		chain[c.at] = c.other
		_, _, err := parseONNX(onnxFile(chain...), "")
		wantError(t, err, c.message)
	}
	whole := onnxFile(onnxHead()...)
	_, _, err := parse(whole[:len(whole)/2], "")
	wantError(t, err, "the ONNX file is truncated")
}

func TestONNXFullyConnectedLayersOfEachExporter(t *testing.T) {
	narrow := vgg.Shape{Name: "fc1", Side: 1, Inputs: 49 * 2, Channels: 3}
	bias, relu := counting("bias", 3), op("Relu", nil)
	for name, c := range map[string]struct {
		chain []operator
		want  float32 // the stored place of output 1, channel 1, position 5
	}{
		"torchvision": {[]operator{
			op("AveragePool", attributes{"kernel_shape": {1, 1}}), op("Flatten", nil),
			op("Gemm", attributes{"transB": {1}}, counting("w", 3, 98), bias), relu, op("Dropout", nil),
		}, 98 + 49 + 5},
		"timm": {[]operator{op("Conv", nil, counting("w", 3, 2, 7, 7), bias), relu}, 98 + 49 + 5},
		"tf2onnx": {[]operator{
			op("Transpose", attributes{"perm": {0, 2, 3, 1}}), op("Reshape", nil),
			op("MatMul", nil, counting("w", 98, 3)), op("Add", nil, bias), relu,
		}, (5*2+1)*3 + 1},
	} {
		path, err := new(onnxReader).imagePath(onnxFile(c.chain...))
		if err != nil {
			t.Fatal(err)
		}
		walk := onnxWalk{path: path}
		walk.skipLayout(narrow)
		got, err := walk.layer(narrow)
		if err != nil || got.Kernel[98+49+5] != c.want || !slices.Equal(got.Bias, bias.values) || len(walk.path) > 0 {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestONNXWeightsOfEachStorage(t *testing.T) {
	asList := func(tensor encoded, values []byte) encoded { return tensor.bytes(4, values) }
	layers, _, err := parseONNX(onnxFileWith(asList, onnxHead()[:1]...), "")
	if err != nil || !slices.Equal(layers[0].Kernel, torchConv("", 64, 3)[0].values) {
		t.Errorf("float_data was not read (%v)", err)
	}
	cutShort := func(tensor encoded, values []byte) encoded { return tensor.bytes(9, values[4:]) }
	_, _, err = parseONNX(onnxFileWith(cutShort, onnxHead()[:1]...), "")
	wantError(t, err, "the weights of conv1_1 are not float32, or are cut short")
}
