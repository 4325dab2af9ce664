package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"

	"beholder/internal/compute/kernel"
)

// The numbers of fields in onnx.proto3, and of its type for float32.
const (
	modelGraph, valueName, entryKey, entryValue          = 7, 1, 1, 2
	graphNode, graphInitializer, graphInput              = 1, 5, 11
	nodeInput, nodeOutput, nodeOperator, nodeAttribute   = 1, 2, 4, 5
	attributeName, attributeFloat, attributeInt          = 1, 2, 3
	attributeText, attributeTensor, attributeInts        = 4, 5, 8
	tensorShape, tensorType, tensorFloats, tensorName    = 1, 2, 4, 8
	tensorRawData, tensorExternalData, tensorTypeFloat32 = 9, 13, 1
)

// onnxStep is one operator that the image passes through.
type onnxStep struct {
	name       string
	attributes map[string]message
	constants  [2]array // its other operands
}

// ints returns an attribute that is one whole number or a list of them.
func (s onnxStep) ints(name string) []int {
	return append(s.attributes[name].ints(attributeInt), s.attributes[name].ints(attributeInts)...)
}

// all reports whether every number of an attribute is want. One that is absent has the value byDefault.
func (s onnxStep) all(name string, want, byDefault int) bool {
	list := s.ints(name)
	if len(list) == 0 {
		return want == byDefault
	}
	return slices.Min(list) == want && slices.Max(list) == want
}

// An onnxReader decodes one model. It goes on past a fault, and keeps the first.
type onnxReader struct {
	dir      string            // of the model. PyTorch exports the weights to a file beside it
	paths    []string          // of such files, in the order of their first use
	contents map[string][]byte // by path
	err      error
}

var errDamagedONNX = errors.New("the ONNX file is truncated or damaged")

func (r *onnxReader) parse(data []byte) message {
	m, ok := parseMessage(data)
	if !ok {
		r.err = cmp.Or(r.err, errDamagedONNX)
	}
	return m
}

// byName parses the messages in a field, and files each under its own text field name.
func (r *onnxReader) byName(m message, field, name protowire.Number) map[string]message {
	all := map[string]message{}
	for _, data := range m[field] {
		inner := r.parse(data)
		all[inner.text(name)] = inner
	}
	return all
}

// imagePath returns the operators that the image passes through, one after
// another, less those that change nothing at inference.
func (r *onnxReader) imagePath(model []byte) (path []onnxStep, err error) {
	graph, constants, image := r.parse(r.parse(model).bytes(modelGraph)), map[string]array{}, ""
	for _, data := range graph[graphInitializer] {
		constant := r.array(r.parse(data))
		constants[constant.name] = constant
	}
	for _, data := range graph[graphInput] { // older models list their weights here too
		if name := r.parse(data).text(valueName); constants[name].name == "" {
			image = cmp.Or(image, name)
		}
	}
	if image == "" {
		return nil, cmp.Or(r.err, errDamagedONNX)
	}
	for _, data := range graph[graphNode] {
		node := r.parse(data)
		step := onnxStep{name: node.text(nodeOperator), attributes: r.byName(node, nodeAttribute, attributeName)}
		inputs, output := firstNames(node[nodeInput]), firstNames(node[nodeOutput])[0]
		if step.name == "Add" && inputs[1] == image {
			inputs[0], inputs[1] = image, inputs[0]
		}
		switch {
		case step.name == "Constant":
			constants[output] = r.array(r.parse(step.attributes["value"].bytes(attributeTensor)))
		case step.name == "Identity" && inputs[0] != image: // PyTorch's way of sharing equal constants
			constants[output] = constants[inputs[0]]
		case step.name != "Shape" && slices.Contains(inputs[:2], image):
			image, step.constants = output, [2]array{constants[inputs[1]], constants[inputs[2]]}
			unitPool := step.name == "AveragePool" && step.all("kernel_shape", 1, 0) && step.all("strides", 1, 1)
			if step.name != "Identity" && step.name != "Dropout" && !unitPool {
				path = append(path, step)
			}
		}
	}
	return path, r.err
}

func firstNames(values [][]byte) (names [3]string) {
	for i, value := range values[:min(len(values), len(names))] {
		names[i] = string(value)
	}
	return names
}

// array returns a tensor, which has values only if they are float32.
func (r *onnxReader) array(tensor message) array {
	data := tensor.bytes(tensorRawData)
	if place := r.byName(tensor, tensorExternalData, entryKey); len(place) > 0 {
		location := place["location"].text(entryValue)
		var err error
		if data, err = r.external(location, place["offset"], place["length"]); err != nil {
			r.err = cmp.Or(r.err, fmt.Errorf("its weights are kept in %q, but %w", location, err))
		}
	} else if len(data) == 0 {
		data = tensor.bytes(tensorFloats)
	}
	result := array{name: tensor.text(tensorName), shape: tensor.ints(tensorShape)}
	if slices.Equal(tensor.ints(tensorType), []int{tensorTypeFloat32}) {
		result.values = kernel.As[float32](data)
	}
	return result
}

// external returns part of a file beside the model.
func (r *onnxReader) external(location string, offsetEntry, lengthEntry message) ([]byte, error) {
	if !filepath.IsLocal(location) {
		return nil, errors.New("only a file in the model's folder is read")
	}
	path := filepath.Join(r.dir, location)
	if !slices.Contains(r.paths, path) {
		data, err := mapFile(path)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errFormat) {
			return nil, errors.New("that file is not beside it, or is empty; copy the two together")
		} else if err != nil {
			return nil, err
		}
		r.paths, r.contents[path] = append(r.paths, path), data
	}
	size := uint64(len(r.contents[path]))
	offset, offsetErr := strconv.ParseUint(cmp.Or(offsetEntry.text(entryValue), "0"), 10, 62)
	length, lengthErr := strconv.ParseUint(cmp.Or(lengthEntry.text(entryValue), fmt.Sprint(size-offset)), 10, 62)
	if offsetErr != nil || lengthErr != nil || offset+length > size {
		return nil, errors.New("that file is truncated, or is another model's")
	}
	return r.contents[path][offset:][:length], nil
}
