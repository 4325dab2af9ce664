package checkpoint

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"beholder/internal/network/vgg"
	"beholder/internal/testkit"
)

// counting returns an array that holds 0, 1, 2 and so on, so a value tells its place.
func counting(name string, shape ...int) array {
	size := 1
	for _, n := range shape {
		size *= n
	}
	values := make([]float32, size)
	for i := range values {
		values[i] = float32(i)
	}
	return array{name, shape, values}
}

func littleEndian(values any) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func view(t testing.TB, dtype safetensors.DType, shape []int, values any) safetensors.TensorView {
	t.Helper()
	var dims []uint64
	for _, n := range shape {
		dims = append(dims, uint64(n))
	}
	v, err := safetensors.NewTensorView(dtype, dims, littleEndian(values))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func safetensorsFile(t testing.TB, arrays ...array) []byte {
	t.Helper()
	views := map[string]safetensors.TensorView{}
	for _, a := range arrays {
		views[a.name] = view(t, safetensors.F32, a.shape, a.values)
	}
	data, err := safetensors.Serialize(views, nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func torchConv(name string, out, in int) []array {
	return []array{counting(name+".weight", out, in, 3, 3), counting(name+".bias", out)}
}

func wantError(t *testing.T, err error, message string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got error %v, want one with %q", err, message)
	}
}

func TestLayersAreOrderedUnderEveryNaming(t *testing.T) {
	for _, want := range []string{
		"features.2.weight features.10.weight pre_logits.fc1.weight pre_logits.fc2.weight head.fc.weight",
		"module.features.7.weight module.features.28.weight module.classifier.0.weight module.classifier.6.weight",
		"block1_conv2/kernel:0 block2_conv1/kernel:0 fc1/kernel:0 fc2/kernel:0 predictions/kernel:0",
		"conv1_2.weight conv2_1.weight fc6.weight fc7.weight fc8.weight",
	} {
		var got []string
		for _, m := range modulesInOrder(slices.Sorted(strings.FieldsSeq(want))) {
			got = append(got, m.kernel)
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestKerasKernelsAreRearranged(t *testing.T) {
	layers, err := parseSafetensors(
		safetensorsFile(t, counting("block1_conv1/kernel:0", 3, 3, 3, 64), counting("block1_conv1/bias:0", 64)),
	)
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range layers[0].Kernel {
		out, in, tap := i/27, i/9%3, i%9
		if want := float32((tap*3+in)*64 + out); got != want {
			t.Fatalf("output %d, input %d, tap %d is %v, want %v", out, in, tap, got, want)
		}
	}
}

func TestKerasFC1IsRearranged(t *testing.T) {
	narrow := vgg.Shape{Name: "fc1", Side: 1, Inputs: 49 * 20, Channels: 5}
	stored := storedLayer{counting("kernel", 49*20, 5), counting("bias", 5), true, true}
	weights, err := stored.weights(narrow)
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range weights.Kernel {
		out, channel, position := i/(49*20), i/49%20, i%49
		if want := float32((position*20+channel)*5 + out); got != want {
			t.Fatalf("output %d, channel %d, position %d is %v, want %v", out, channel, position, got, want)
		}
	}
}

func TestEveryFloatTypeIsRead(t *testing.T) {
	// 1.5 and -2 in each type, from the formats' definitions.
	for dtype, values := range map[safetensors.DType]any{
		safetensors.F16: []uint16{0x3e00, 0xc000}, safetensors.BF16: []uint16{0x3fc0, 0xc000},
		safetensors.F32: []float32{1.5, -2}, safetensors.F64: []float64{1.5, -2},
	} {
		data, _ := safetensors.Serialize(map[string]safetensors.TensorView{"x": view(t, dtype, []int{2}, values)}, nil)
		for offset := range 2 { // aligned and not
			file, _ := safetensors.Deserialize(append(make([]byte, offset), data...)[offset:])
			if got, err := readArray(file, "x"); err != nil || !slices.Equal(got.values, []float32{1.5, -2}) {
				t.Errorf("%v at offset %d: got %v, %v", dtype, offset, got.values, err)
			}
		}
	}
}

func TestOtherNetworksAreNamedWhereTheyDiffer(t *testing.T) {
	var vgg19 []array
	widths := []int{3, 64, 64, 128, 128, 256, 256, 256, 256}
	for i, place := range []int{0, 2, 5, 7, 10, 12, 14, 16} {
		vgg19 = append(vgg19, torchConv(fmt.Sprint("features.", place), widths[i+1], widths[i])...)
	}
	first := torchConv("features.0", 64, 3)
	vgg11 := slices.Concat(first, torchConv("features.3", 128, 64))
	normalized := slices.Concat(first, []array{counting("features.1.weight", 64)})
	resnet := []array{counting("conv1.weight", 64, 3, 7, 7)}
	for message, arrays := range map[string][]array{
		"at conv4_1: its weights should be 512x256x3x3, but features.16.weight is 256x256x3x3": vgg19,
		"at conv1_2: its weights should be 64x64x3x3, but features.3.weight is 128x64x3x3":     vgg11,
		"at conv1_2: its weights should be 64x64x3x3, but features.1.weight is 64":             normalized,
		"at conv1_1: its weights should be 64x3x3x3, but conv1.weight is 64x3x7x7":             resnet,

		"at conv1_1: it should have 64 biases": first[:1],
		"at conv1_1: no tensor":                {counting("embedding", 4)},
	} {
		_, err := parseSafetensors(safetensorsFile(t, arrays...))
		wantError(t, err, message)
	}
}

func TestBadFilesAreNamedWithTheirCause(t *testing.T) {
	arrays := torchConv("conv1_1", 64, 3)
	whole := safetensorsFile(t, arrays...)
	arrays[0].values[5] = float32(math.NaN())
	for _, c := range []struct {
		data    []byte
		message string
	}{
		{nil, "not a safetensors or ONNX file"},
		{[]byte("PK\x03\x04 a PyTorch archive"), "not a safetensors or ONNX file"},
		{whole[:len(whole)-1], "the safetensors file is truncated"},
		{safetensorsFile(t, arrays...), "some weights of conv1_1 are infinite or not a number"},
	} {
		path := filepath.Join(t.TempDir(), "weights")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		_, _, err := Open(path)
		wantError(t, err, path+": "+c.message)
	}
}

func TestCaffeHeadHasSevenLayers(t *testing.T) {
	layers, _, err := Open(testkit.Shared(t, "data/vgg16-caffe-head/conv1_1-conv3_3.safetensors"))
	if err != nil || len(layers) != 7 {
		t.Fatalf("got %d layers, %v", len(layers), err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(safetensorsFile(f, torchConv("conv1_1", 64, 3)...))
	f.Add(safetensorsFile(f, counting("a/kernel", 2), counting("a/bias", 1)))
	f.Add(onnxFile(onnxHead()[:2]...))
	f.Add(onnxFile(op("Conv", nil, counting("w", 2, 1)), op("Relu", nil)))
	f.Fuzz(func(t *testing.T, data []byte) {
		layers, _, _ := parse(data, "")
		for i, layer := range layers {
			if shape := vgg.Shapes[i]; len(layer.Kernel) != shape.Channels*shape.FanIn() ||
				len(layer.Bias) != shape.Channels {
				t.Errorf("%s has %d weights and %d biases", shape.Name, len(layer.Kernel), len(layer.Bias))
			}
		}
	})
}
