// Package analysis turns a photo's pixels into each layer's metrics and maps.
// The browser and the command line both call it.
package analysis

import (
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/measure/sparsity"
	"beholder/internal/network"
	"beholder/internal/photo"
)

// Layer is what is kept of one layer. It shares no memory with the Analyzer.
type Layer struct {
	Name string
	sparsity.Metrics
	Lorenz []float32
	// Each channel's mean and sparsity over positions; convolutions only.
	ChannelMean, ChannelTrevesRolls []float32
	// OutputMean is the mean over positions of what a transformer's block hands on.
	OutputMean []float32
	// Grid holds the channels' means in each cell of a coarse grid, as
	// [row][column][channel]. It needs Options.Grid, and GridLen says which layers have one.
	Grid []float32
	// The maps are MapSide square, row by row, and need Options.Maps. A fully
	// connected layer has no positions, so its neurons are laid out as a grid:
	// Local is then each one's activation and Influence its own term.
	MapSide          int
	Local, Influence []float32
}

// ChannelsLen is the length of a layer's ChannelMean and ChannelTrevesRolls.
func ChannelsLen(shape network.Shape) int {
	if !shape.IsSpatial() || shape.Outputs > 0 {
		return 0
	}
	return shape.Channels
}

// neuronGrid is the side of the square that 4,096 neurons fill.
const neuronGrid = 64

// MapSide is the width and height of a layer's maps.
func MapSide(shape network.Shape) int {
	if shape.IsSpatial() {
		return shape.Side
	}
	return neuronGrid
}

// Options choose the work done beyond the metrics.
type Options struct {
	Maps, Grid bool
	// OutputsOnly leaves a transformer's blocks with nothing but their OutputMean, which is all that a rating reads.
	OutputsOnly bool
	// Visit, if set, sees each layer's activations before their memory is reused.
	Visit func(network.Layer)
}

// An Analyzer works on one image at a time; make one for each goroutine.
type Analyzer struct {
	Options // which may change between images
	// Runner's buffers may be lent to other work, between images.
	network.Runner
	model network.Model
	meter sparsity.Meter
}

// New returns an Analyzer for a model, which may still gain layers.
func New(model network.Model, options Options) *Analyzer {
	return &Analyzer{Options: options, Runner: model.NewRunner(), model: model}
}

// Analyze measures all the layers that the model has.
func (a *Analyzer) Analyze(in *photo.Input) []Layer { return a.AnalyzeFirst(in, a.model.Len()) }

// AnalyzeFirst measures the first layers, and does not run the others.
func (a *Analyzer) AnalyzeFirst(in *photo.Input, count int) []Layer {
	a.Start(in)
	layers := make([]Layer, count)
	for i := range layers {
		layers[i] = a.Next()
	}
	return layers
}

// Next computes and measures the next layer after Start, which the model must have by now.
func (a *Analyzer) Next() Layer {
	raw := a.Runner.Next()
	if a.Visit != nil {
		a.Visit(raw)
	}
	layer := Layer{Name: raw.Name}
	if a.OutputsOnly {
		layer.OutputMean = outputMean(raw)
		return layer
	}
	if raw.IsSpatial() {
		layer.Metrics = a.meter.Measure(raw.Values, raw.Channels)
		if ChannelsLen(raw.Shape) > 0 {
			layer.ChannelMean, layer.ChannelTrevesRolls = a.meter.Channels()
		} else {
			layer.OutputMean = outputMean(raw)
		}
		if a.Grid {
			layer.Grid = gridMeans(raw)
		}
		if a.Maps {
			layer.MapSide = raw.Side
			layer.Local, layer.Influence = a.meter.Maps()
		}
	} else {
		layer.Metrics = a.meter.Measure(raw.Values, neuronGrid)
		if a.Maps {
			layer.MapSide = neuronGrid
			layer.Local, layer.Influence = slices.Clone(raw.Values), a.meter.NeuronInfluence()
		}
	}
	layer.Lorenz = a.meter.Lorenz()
	return layer
}

func outputMean(layer network.Layer) []float32 {
	return kernel.ColumnMeans(kernel.Shaped(layer.Output, layer.Side*layer.Side, layer.Outputs))
}
