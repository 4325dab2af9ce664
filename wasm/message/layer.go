// Package message holds the values that more than one of the page's programs sends or receives.
package message

import (
	"beholder/internal/measure/analysis"
	"beholder/internal/measure/heatmap"
	"beholder/internal/measure/sparsity"
)

// Layer is a layer as beholder.js gives it. It is for showing: what goes back to Go is a Record.
type Layer struct {
	Name string
	sparsity.Metrics
	Lorenz   []float32
	Channels *Channels // of a convolution
	Side     int
	Maps     Maps[[]float32]
	Scales   *Maps[heatmap.Scale]
}

// Channels holds each channel's statistics over positions.
type Channels struct{ Mean, TrevesRolls []float32 }

// Maps holds something of each kind of map.
type Maps[T any] struct{ Local, Influence T }

// NewLayer shares the layer's slices, and on request chooses its maps' colour scales.
func NewLayer(l analysis.Layer, scales bool) Layer {
	layer := Layer{
		Name:    l.Name,
		Metrics: l.Metrics,
		Lorenz:  l.Lorenz,
		Side:    l.MapSide,
		Maps:    Maps[[]float32]{l.Local, l.Influence},
	}
	if l.ChannelMean != nil {
		layer.Channels = &Channels{l.ChannelMean, l.ChannelTrevesRolls}
	}
	if scales {
		layer.Scales = &Maps[heatmap.Scale]{heatmap.LocalScale(l.Local), heatmap.InfluenceScale(l.Influence)}
	}
	return layer
}
