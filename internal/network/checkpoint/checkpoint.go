// Package checkpoint reads VGG16's float weights from safetensors and ONNX
// files, and fetches the full weights of both networks from the model hub.
package checkpoint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/edsrzf/mmap-go"

	"beholder/internal/network/vgg"
)

// Open reads VGG16, or its first layers, from a safetensors or ONNX file. It lists that file, and any beside it that
// hold values. The weights are read-only: they may lie in a mapping of the file, which lasts as long as the process.
func Open(path string) (layers []vgg.Weights, files []string, err error) {
	data, err := mapFile(path)
	if err != nil {
		return nil, nil, err
	}
	layers, files, err = parse(data, filepath.Dir(path))
	if err := cmp.Or(err, checkFinite(layers)); err != nil {
		_ = data.Unmap()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return layers, append([]string{path}, files...), nil
}

func checkFinite(layers []vgg.Weights) error {
	notFinite := func(value float32) bool { return !(value >= -math.MaxFloat32 && value <= math.MaxFloat32) }
	for i, layer := range layers {
		if slices.ContainsFunc(layer.Kernel, notFinite) || slices.ContainsFunc(layer.Bias, notFinite) {
			return fmt.Errorf("some weights of %s are infinite or not a number", vgg.Shapes[i].Name)
		}
	}
	return nil
}

func mapFile(path string) (mmap.MMap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil, fmt.Errorf("%s: %w", path, errFormat)
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

var errFormat = errors.New("not a safetensors or ONNX file; save .pth, .h5 and .caffemodel weights as one of those")

// parse returns the layers, and the files in dir that hold their values.
func parse(data []byte, dir string) (layers []vgg.Weights, files []string, err error) {
	switch {
	case len(data) > 8 && data[8] == '{' && data[7] == 0: // a JSON header after its 64-bit length
		layers, err = parseSafetensors(data)
		return layers, nil, err
	case bytes.HasPrefix(data, []byte{0x08}): // the tag of ir_version, a model's first field
		return parseONNX(data, dir)
	default:
		return nil, nil, errFormat
	}
}
