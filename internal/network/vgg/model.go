package vgg

import (
	"sync"

	"beholder/internal/compute/kernel"
	"beholder/internal/network"
)

// Model holds the first layers of VGG16, or all of them, laid out for this
// machine. Once it is filled, any number of Networks may share it.
type Model struct {
	levels [3][256]float32 // the network's input for each byte of red, green and blue
	bgr    bool
	layers [NumLayers]prepared
	// ready[i] is closed once layer i is in place. Only the appender reads filled
	// while layers are promised.
	ready            [NumLayers]chan struct{}
	filled, promised int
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
	for i := range m.ready {
		m.ready[i] = make(chan struct{})
	}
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

// Len is the number of layers that the model has so far, or has been promised.
func (m *Model) Len() int {
	if m.promised > 0 {
		return m.promised
	}
	return m.filled
}

// FillInBackground calls fill, which must append all of a new model's count
// layers, in another goroutine. Networks wait for each layer as they reach it,
// so the first image is analysed while the deep layers are still being laid out.
func (m *Model) FillInBackground(count int, fill func()) {
	m.promised = count
	go fill()
}

func (m *Model) layer(i int) *prepared {
	<-m.ready[i]
	return &m.layers[i]
}

func (m *Model) add(layer prepared) {
	m.layers[m.filled] = layer
	close(m.ready[m.filled])
	m.filled++
}

// Append adds the next layers, to be run in float32. It keeps none of their memory.
func (m *Model) Append(layers ...Weights) {
	for _, w := range layers {
		shape, bias := Shapes[m.filled], append([]float32(nil), w.Bias...)
		if shape.IsConv() {
			m.appendConv(w.Filters(shape), bias, false)
		} else {
			m.AppendConnections(newFloatConnections(kernel.Shaped(w.Kernel, shape.Channels, shape.Inputs)), bias)
		}
	}
}

// AppendInt16 adds the next convolution, to be run on 16-bit integers. That is
// twice as fast, and errs far less than quantized weights do.
func (m *Model) AppendInt16(filters Filters, bias []float32) { m.appendConv(filters, bias, true) }

// AppendConnections adds the next fully connected layer.
func (m *Model) AppendConnections(c Connections, bias []float32) {
	m.add(prepared{bias: bias, connections: c})
}

func (m *Model) appendConv(filters Filters, bias []float32, integers bool) {
	if m.filled == 0 {
		m.add(m.prepareFirst(filters, bias))
		return
	}
	layer := prepared{bias: bias, tiling: newTiling(Shapes[m.filled], integers)}
	layer.panels = winogradPanels(&layer.tiling, filters)
	layer.reversed = sync.OnceValue(layer.reverse)
	m.add(layer)
}

// Filters reads the weights of a convolution of the given shape.
func (w Weights) Filters(s Shape) Filters {
	return func(channel int, dst []float32) {
		kernel.Transpose(kernel.Shaped(dst, 9, s.Inputs), kernel.Shaped(w.Kernel[channel*s.FanIn():], s.Inputs, 9))
	}
}
