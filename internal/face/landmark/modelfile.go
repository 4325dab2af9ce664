package landmark

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"beholder/internal/compute/kernel"
)

// The version covers the table of stages, which sets the size of everything stored.
const (
	modelMagic   = "beholder landmarks\n"
	modelVersion = 1
)

// Bytes returns the model as a file.
func (m *Model) Bytes() []byte {
	file := bytes.NewBuffer(append([]byte(modelMagic), modelVersion))
	body := gzip.NewWriter(file)
	put := func(values any) { _ = binary.Write(body, binary.LittleEndian, values) } // to memory, so it cannot fail
	put(m.mean)
	put(m.start)
	for _, r := range append(m.moves[:], m.check) {
		put(kernel.Converted[int8](r.weights).Data)
		put(r.basis.Data)
		put(r.bias)
	}
	_ = body.Close()
	return file.Bytes()
}

// ReadModel reads a file made by Bytes.
func ReadModel(file []byte) (*Model, error) {
	rest, isModel := bytes.CutPrefix(file, []byte(modelMagic))
	if !isModel || len(rest) == 0 {
		return nil, errors.New("this is not a landmark model")
	}
	if rest[0] != modelVersion {
		const text = "the landmark model has version %d, and this Beholder reads version %d; update Beholder"
		return nil, fmt.Errorf(text, rest[0], modelVersion)
	}
	damaged := errors.New("the landmark model is cut short or damaged")
	body, err := gzip.NewReader(bytes.NewReader(rest[1:]))
	get := func(parts ...any) {
		for _, values := range parts {
			if err == nil {
				err = binary.Read(body, binary.LittleEndian, values)
			}
		}
	}
	getRegression := func(v view, rank, outputs int) regression {
		weights, basis, bias := make([]int8, rank*v.features()), kernel.Zeros(rank, outputs), make([]float32, outputs)
		get(weights, basis.Data, bias)
		absurd := func(v float32) bool { return !(math.Abs(float64(v)) < 100) }
		if slices.ContainsFunc(slices.Concat(basis.Data, bias), absurd) {
			err = damaged
		}
		return regression{kernel.Converted[float32](kernel.Shaped(weights, rank, v.features())), basis, bias}
	}
	m := &Model{mean: make(Shape, Points), start: make(Shape, Points)}
	get(m.mean, m.start)
	for i, stage := range stages {
		m.moves[i] = getRegression(stage.view, stage.rank, 2*Points)
	}
	m.check = getRegression(checkView, 1, 1)
	// Only at the end of the stream does gzip compare its checksum.
	if err != nil || !errors.Is(binary.Read(body, binary.LittleEndian, new(byte)), io.EOF) {
		return nil, damaged
	}
	return m, nil
}
