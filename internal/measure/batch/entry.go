package batch

import (
	"crypto/sha256"
	"encoding/binary"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/sparsity"
	"beholder/internal/network"
)

// entryRevision is part of every cache key. Raise it when an entry's layout changes.
const entryRevision = 2

// A layerStore keeps some fields of each image's first layers.
type layerStore struct {
	store
	layout
}

// keep leaves an entry that has more layers.
func (s layerStore) keep(image [sha256.Size]byte, layers []analysis.Layer) {
	if entry := s.encode(layers); len(entry) > len(s.load(image)) {
		s.save(image, entry)
	}
}

// A layout lists what one kind of entry holds of a layer, in order.
type layout func(*analysis.Layer) []any

func metricsLayout(layer *analysis.Layer) []any {
	return []any{&layer.Metrics, layer.Lorenz, layer.ChannelMean, layer.ChannelTrevesRolls, layer.OutputMean}
}

func gridLayout(layer *analysis.Layer) []any { return []any{layer.Grid} }

func (fields layout) encode(layers []analysis.Layer) []byte {
	var entry []byte
	for i := range layers {
		for _, field := range fields(&layers[i]) {
			entry, _ = binary.Append(entry, binary.LittleEndian, field) // fails only for types of no fixed size
		}
	}
	return entry
}

// decode fills layers from the start of an entry, and reports whether it had them all.
func (fields layout) decode(entry []byte, layers []analysis.Layer) bool {
	for i := range layers {
		for _, field := range fields(&layers[i]) {
			n, err := binary.Decode(entry, binary.LittleEndian, field)
			if err != nil {
				return false
			}
			entry = entry[n:]
		}
	}
	return true
}

// emptyLayers makes room for decode.
func emptyLayers(shapes []network.Shape, grid bool) []analysis.Layer {
	floats := func(n int) []float32 { return append([]float32(nil), make([]float32, n)...) } // nil for none
	layers := make([]analysis.Layer, len(shapes))
	for i, shape := range shapes {
		channels := analysis.ChannelsLen(shape)
		layers[i] = analysis.Layer{
			Name: shape.Name, Lorenz: floats(sparsity.LorenzPoints),
			ChannelMean: floats(channels), ChannelTrevesRolls: floats(channels), OutputMean: floats(shape.Outputs),
		}
		if grid {
			layers[i].Grid = floats(analysis.GridLen(shape))
		}
	}
	return layers
}
