package checkpoint

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
)

// parseSafetensors takes the layers in the order of their names, which serves
// timm's (features.0, pre_logits.fc1), torchvision's (classifier.0), Keras's
// (block1_conv1/kernel) and Caffe's (conv1_1, fc6) alike.
func parseSafetensors(data []byte) ([]vgg.Weights, error) {
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, fmt.Errorf("the safetensors file is truncated or damaged (%w)", err)
	}
	modules := modulesInOrder(file.Names())
	if len(modules) == 0 {
		return nil, differs(vgg.Shapes[0], "no tensor's name ends in weight or kernel")
	}
	layers := make([]vgg.Weights, min(len(modules), vgg.NumLayers)) // the classifier is not used
	for i := range layers {
		keras := modules[i].keras
		stored := storedLayer{outputsLast: keras, channelsLast: keras}
		if stored.kernel, err = readArray(file, modules[i].kernel); err != nil {
			return nil, differs(vgg.Shapes[i], "%v", err)
		}
		if stored.bias, err = readArray(file, modules[i].bias); err != nil {
			return nil, differs(vgg.Shapes[i], "%v", err)
		}
		if layers[i], err = stored.weights(vgg.Shapes[i]); err != nil {
			return nil, err
		}
	}
	return layers, nil
}

// parseSigLIP checks no shapes, as it gets only the hub's own file.
func parseSigLIP(data []byte) (siglip.Weights, error) {
	file, err := safetensors.Deserialize(data)
	return func(name string) []float32 {
		tensor, _ := readArray(file, "vision_model."+name)
		return tensor.values
	}, err
}

// module names the tensors of one layer.
type module struct {
	kernel, bias string
	keras        bool
}

func modulesInOrder(names []string) (modules []module) {
	kernelName, number := regexp.MustCompile(`^(.*[./_])(weight|kernel)(:0)?$`), regexp.MustCompile(`\d+`)
	for _, name := range names {
		if parts := kernelName.FindStringSubmatch(name); parts != nil {
			modules = append(modules, module{name, parts[1] + "bias" + parts[3], parts[2] == "kernel"})
		}
	}
	padded := func(m module) string {
		return number.ReplaceAllStringFunc(m.kernel, func(digits string) string { return fmt.Sprintf("%09s", digits) })
	}
	slices.SortFunc(modules, func(a, b module) int {
		return cmp.Or(cmp.Compare(stage(a.kernel), stage(b.kernel)), cmp.Compare(padded(a), padded(b)))
	})
	return modules
}

// stage puts convolutions before fully connected layers, and the classifier last.
func stage(name string) int {
	has := func(word string) bool { return strings.Contains(name, word) }
	switch {
	case has("head") || has("predictions"):
		return 2
	case has("fc") || has("classifier") || has("dense"):
		return 1
	default:
		return 0
	}
}

// readArray returns an empty array for a name that the file lacks.
func readArray(file safetensors.SafeTensors, name string) (array, error) {
	result := array{name: name}
	view, found := file.Tensor(name)
	if !found {
		return result, nil
	}
	for _, size := range view.Shape() {
		result.shape = append(result.shape, int(size))
	}
	// No copy: amd64 and arm64 are little-endian and read numbers at any address,
	// and the hub's own file is not aligned.
	switch data := view.Data(); view.DType() {
	case safetensors.F32:
		result.values = kernel.As[float32](data)
	case safetensors.F16:
		result.values = convert(data, func(bits uint16) float32 { return float16.Frombits(bits).Float32() })
	case safetensors.BF16:
		result.values = convert(data, func(bits uint16) float32 { return math.Float32frombits(uint32(bits) << 16) })
	case safetensors.F64:
		result.values = convert(data, func(value float64) float32 { return float32(value) })
	default:
		return result, fmt.Errorf("%s holds %s values, not floating point", name, view.DType())
	}
	return result, nil
}

func convert[T uint16 | float64](data []byte, decode func(T) float32) []float32 {
	stored := kernel.As[T](data)
	values := make([]float32, len(stored))
	for i, value := range stored {
		values[i] = decode(value)
	}
	return values
}
