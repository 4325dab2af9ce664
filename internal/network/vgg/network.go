package vgg

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/photo"
)

// Network runs a Model on one image at a time, in buffers of its own.
type Network struct {
	model *Model
	photo photo.Input
	next  int
	// Each layer reads current and writes spare, and then the two swap. Their
	// values start after rowLen zeros, which pad the top of every layer.
	current, spare []float32
	pooled         bool // current is ready for the next layer

	// A convolution's scratch memory.
	spread   []float32 // a batch's transformed inputs, as [point][tile][input]
	products []float32 // the same batch after multiplying, as [point][tile][channel]
	band     []float32 // one run, transformed along one axis only

	gates [NumConv][]uint32 // where each layer lets a gradient pass; see Trace
}

// rowLen is the most values in one row of any layer.
const rowLen = photo.Side * 64

// NewNetwork allocates about 38 MB. The model may still gain layers.
func (m *Model) NewNetwork() *Network {
	const layerLen = (1 + photo.Side + 3) * rowLen
	var bandLen, spreadLen, productsLen int
	for _, s := range Shapes[1:NumConv] {
		for _, integers := range []bool{false, true} {
			t := newTiling(s, integers)
			bandLen = max(bandLen, t.bandLen())
			spreadLen = max(spreadLen, t.points*t.inPlane)
			productsLen = max(productsLen, t.points*t.outPlane)
		}
	}
	free := kernel.NewFloats(2*layerLen + bandLen + spreadLen + productsLen)
	take := func(n int) (taken []float32) {
		taken, free = free[:n:n], free[n:]
		return taken
	}
	return &Network{
		model: m, current: take(layerLen), spare: take(layerLen), band: take(bandLen),
		spread: take(spreadLen), products: take(productsLen),
	}
}

// NewRunner is NewNetwork, as a network.Model has it.
func (m *Model) NewRunner() network.Runner { return m.NewNetwork() }

// Start begins an image, whose layers then come from Next.
func (n *Network) Start(in *photo.Input) {
	n.photo, n.next, n.pooled = *in, 0, true
}

// Next computes the next layer, which the model must have by now. The layer's
// memory is reused by the following call.
func (n *Network) Next() network.Layer {
	s, layer, inputs := Shapes[n.next], n.model.At(n.next), n.Inputs()
	out := n.spare[rowLen:]
	switch {
	case n.next == 0:
		n.convolveFirst(out, layer)
	case s.IsConv():
		n.convolve(out, layer)
	default:
		clear(out[:s.Channels])
		layer.connections.Apply(out[:s.Channels], inputs)
		kernel.Rectify(out[:s.Channels], layer.bias)
	}
	n.current, n.spare, n.pooled = n.spare, n.current, !s.Pooled
	n.next++
	return network.Layer{Shape: Architecture.Layers[n.next-1], Index: n.next - 1, Values: out[:s.Len()]}
}

// Inputs returns what the next layer will read, unless that is the photo:
// [y][x][channel] for a convolution, and the order of Weights otherwise.
func (n *Network) Inputs() []float32 {
	s := Shapes[n.next]
	if !n.pooled {
		n.pool(Shapes[n.next-1], !s.IsConv())
	}
	return n.current[rowLen:][:s.Side*s.Side*s.Inputs]
}

func (n *Network) pool(s Shape, channelsFirst bool) {
	side := s.Side / 2
	row := side * s.Channels
	from, to := n.current[rowLen:], n.spare[rowLen:]
	for y := range side {
		kernel.MaxPool(to[y*row:][:row], from[4*y*row:], s.Channels)
	}
	if channelsFirst {
		kernel.Transpose(kernel.Shaped(from, s.Channels, side*side), kernel.Shaped(to, side*side, s.Channels))
	} else {
		n.current, n.spare = n.spare, n.current
	}
	n.pooled = true
}
