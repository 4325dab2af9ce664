package vgg

import (
	"slices"
	"sync"

	"beholder/internal/compute/kernel"
	"beholder/internal/network"
)

// Model holds the first layers of VGG16, or all of them, laid out for this
// machine. Once it is filled, any number of Networks may share it.
type Model struct {
	network.Stack[prepared]
	levels [3][256]float32 // the network's input for each byte of red, green and blue
	bgr    bool
}

// prepared is a convolution's panels or a fully connected layer's connections.
type prepared struct {
	bias        []float32
	panels      []float32
	tiling      tiling
	first       []*kernel.Packed // conv1_1's weights, in place of panels
	connections Connections
	// reversed returns the convolution that carries a gradient back through this
	// one. It takes as much memory again, so it is made only when first needed.
	reversed func() *prepared
}

// Connections are the weights of a fully connected layer.
type Connections interface {
	// Apply adds each input's weights, times that input, to sums, which start
	// at 0. Most inputs are 0.
	Apply(sums, inputs []float32)
}

// Filters writes one output channel's weights to dst, as [y][x][input].
// Several goroutines call it at once.
type Filters func(channel int, dst []float32)

// NewModel returns a model that has no layers yet.
func NewModel(p Preprocess) *Model {
	m := &Model{bgr: p == Caffe}
	for colour := range m.levels {
		for level := range m.levels[colour] {
			if p == Caffe {
				m.levels[colour][level] = float32(level) - [3]float32{123.68, 116.779, 103.939}[colour]
			} else {
				mean, deviation := [3]float32{0.485, 0.456, 0.406}[colour], [3]float32{0.229, 0.224, 0.225}[colour]
				m.levels[colour][level] = (float32(level)/255 - mean) / deviation
			}
		}
	}
	return m
}

func (*Model) Architecture() *network.Architecture { return Architecture }

// Append adds the next layers, to be run in float32.
func (m *Model) Append(layers ...Weights) {
	for _, w := range layers {
		s, bias := Shapes[m.Len()], slices.Clone(w.Bias)
		if s.IsConv() {
			m.appendConv(w.Filters(s), bias, false)
			continue
		}
		byNeuron := kernel.Shaped(w.Kernel, s.Channels, s.Inputs)
		m.Push(func() *prepared { return &prepared{bias: bias, connections: newFloatConnections(byNeuron)} })
	}
}

// AppendInt16 adds the next convolution, to be run on 16-bit integers. That is
// twice as fast, and errs far less than quantized weights do.
func (m *Model) AppendInt16(filters Filters, bias []float32) { m.appendConv(filters, bias, true) }

// AppendConnections adds the next fully connected layer.
func (m *Model) AppendConnections(c Connections, bias []float32) {
	m.Push(func() *prepared { return &prepared{bias: bias, connections: c} })
}

func (m *Model) appendConv(filters Filters, bias []float32, integers bool) {
	index := m.Len()
	m.Push(func() *prepared {
		if index == 0 {
			return m.prepareFirst(filters, bias)
		}
		layer := &prepared{bias: bias, tiling: newTiling(Shapes[index], integers)}
		layer.panels = winogradPanels(&layer.tiling, filters)
		layer.reversed = sync.OnceValue(layer.reverse)
		return layer
	})
}

// Filters reads the weights of a convolution of the given shape.
func (w Weights) Filters(s Shape) Filters {
	return func(channel int, dst []float32) {
		kernel.Transpose(kernel.Shaped(dst, 9, s.Inputs), kernel.Shaped(w.Kernel[channel*s.FanIn():], s.Inputs, 9))
	}
}
