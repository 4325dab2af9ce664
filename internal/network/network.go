// Package network is the seam between the networks and what is measured of them:
// a network is a list of layers, and a way to run them one at a time. What is
// particular to each lies in its own package, such as vgg. What activations mean
// belongs in measure.
package network

import (
	"sync"

	"beholder/internal/photo"
)

// Name is a network's public name, as users type it and models store it.
type Name string

// Preprocess names the way a set of weights expects its pixels.
type Preprocess string

// Architecture describes a network without its weights.
type Architecture struct {
	Name  Name
	Title string // as in a sentence, such as "VGG16"
	// Layers are in the order in which they run. No two networks share a layer's name.
	Layers []Shape
	// Revision is part of the key of every cached layer. Raise it when a change to
	// the network or its kernels moves an activation by more than rounding.
	Revision int
}

// Shape describes one layer's rectified units.
type Shape struct {
	Name     string
	Side     int // positions across and down; 1 for a fully connected layer
	Channels int
	// Outputs counts the channels of Layer.Output, and is 0 for a layer that has none.
	Outputs int
}

// IsSpatial tells a layer that has positions from a fully connected one.
func (s Shape) IsSpatial() bool { return s.Side > 1 }

// Len is the number of the layer's units.
func (s Shape) Len() int { return s.Side * s.Side * s.Channels }

// Names lists the layers' names.
func Names(layers []Shape) []string {
	names := make([]string, len(layers))
	for i, layer := range layers {
		names[i] = layer.Name
	}
	return names
}

// Layer is what one layer made of a picture. Its memory is the Runner's.
type Layer struct {
	Shape
	Index int
	// Values are the units whose sparsity is measured, as [y][x][channel]. None is negative.
	Values []float32
	// Output is what a transformer's block hands to the next, as [y][x][output].
	Output []float32
}

// Model is a network's weights, laid out for this machine. Any number of Runners may share it.
type Model interface {
	Architecture() *Architecture
	Len() int
	LayOut()
	NewRunner() Runner
}

// A Stack holds the first layers of a Model, or all of them. Each is laid out when it is first needed.
type Stack[T any] struct{ layers []func() *T }

// Push adds the next layer. What layOut refers to is kept until it has run.
func (s *Stack[T]) Push(layOut func() *T) { s.layers = append(s.layers, sync.OnceValue(layOut)) }

// Len counts the layers.
func (s *Stack[T]) Len() int { return len(s.layers) }

// At waits for layer i to be laid out.
func (s *Stack[T]) At(i int) *T { return s.layers[i]() }

// LayOut does that for all the layers now. Runners need not wait for it to end.
func (s *Stack[T]) LayOut() {
	for i := range s.layers {
		s.At(i)
	}
}

// Runner runs a Model on one picture at a time, in buffers of its own.
type Runner interface {
	// Start begins a picture, whose layers then come from Next.
	Start(*photo.Input)
	// Next computes the next layer, whose memory is reused by the following call.
	Next() Layer
}
