package vgg

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/photo"
)

// Gradient says how fast something grows with each level, from 0 to 255, of a photo.Input.
type Gradient [len(photo.Input{})]float32

// Trace runs an image as far as convolution last, which the model must have,
// and returns that layer. It notes the way for Backward, in up to 7 MB.
func (n *Network) Trace(in *photo.Input, last int) network.Layer {
	n.Start(in)
	for {
		layer := n.Next()
		if Shapes[layer.Index].Pooled && layer.Index < last {
			row, marks := layer.Side/2*layer.Channels, n.newGates(layer.Index, layer.Len()/4)
			for y := range layer.Side / 2 {
				kernel.MarkMaxima(marks[y*row:][:row], layer.Values[4*y*row:], layer.Channels)
			}
		} else {
			kernel.MarkActive(n.newGates(layer.Index, layer.Len()/32), layer.Values)
		}
		if layer.Index == last {
			return layer
		}
	}
}

func (n *Network) newGates(layer, words int) []uint32 {
	if len(n.gates[layer]) < words {
		n.gates[layer] = make([]uint32, words)
	}
	return n.gates[layer]
}

// Backward follows Trace, once the caller has replaced the layer's Values with
// the gradient of some quantity with respect to them. It carries that back to
// the pixels. The values should be of the order of 1, as 16-bit products lose
// those below 1e-10. The first call lays the weights out backwards, which takes
// as much memory as the layers that it passes through.
func (n *Network) Backward(dst *Gradient) {
	last := n.next - 1
	for i := last; ; i-- {
		s, reversed := Shapes[i], n.model.At(i).reversed()
		if s.Pooled && i < last {
			n.unpool(s, n.gates[i])
		} else {
			kernel.KeepMarked(n.current[rowLen:][:s.Len()], n.gates[i])
		}
		if i == 0 {
			n.reverseFirst(dst, n.current[rowLen:], reversed)
			return
		}
		n.convolve(n.spare[rowLen:], reversed)
		n.current, n.spare = n.spare, n.current
	}
}

func (n *Network) unpool(s Shape, marks []uint32) {
	row := s.Side / 2 * s.Channels
	from, to := n.current[rowLen:], n.spare[rowLen:]
	for y := range s.Side / 2 {
		kernel.Unpool(to[4*y*row:], from[y*row:][:row], marks[y*row:], s.Channels)
	}
	n.current, n.spare = n.spare, n.current
}
