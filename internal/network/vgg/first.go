package vgg

import (
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo"
)

// conv1_1 has so few inputs that Winograd's transform pays only down the image.
// Across it, the three pixels under the filter lie side by side, as nine values
// that start three further on for each step to the right.

const (
	firstDepth = 9
	// firstRow is the room for a row of pixels with one of zeros at either end.
	firstRow = 3*photo.Side + 16
	// firstRun is the number of pixels across whose products stay in cache.
	firstRun = 28
)

var firstDown = kernel.Winograd7

// prepareFirst packs a matrix for each point, and one with a row for each channel for going back.
func (m *Model) prepareFirst(filters Filters, bias []float32) *prepared {
	channels := len(bias)
	byChannel := kernel.Zeros(channels, 3*firstDepth)
	for channel := range channels {
		filters(channel, byChannel.Row(channel))
	}
	if m.bgr {
		for pixel := range slices.Chunk(byChannel.Data, 3) {
			slices.Reverse(pixel)
		}
	}
	layer := &prepared{bias: bias, first: firstDown.PackFilters(kernel.Transposed(byChannel))}

	for i, weight := range byChannel.Data { // a gradient is by levels of 0 to 255, not by the normalised input
		levels := &m.levels[i%3]
		byChannel.Data[i] = weight * (levels[255] - levels[0]) / 255
	}
	reversed := &prepared{first: []*kernel.Packed{kernel.Pack(byChannel)}}
	layer.reversed = func() *prepared { return reversed }
	return layer
}

func (n *Network) convolveFirst(dst []float32, layer *prepared) {
	const side = photo.Side
	channels, points := len(layer.bias), firstDown.Points
	rows, plane := n.band[:points*firstRow], firstRun*channels+skew
	for y := 0; y < side; y += firstDown.Outputs {
		clear(rows)
		for i := max(0, 1-y); i < min(points, side+1-y); i++ {
			n.model.normalise(rows[i*firstRow+3:], n.photo[3*side*(y+i-1):][:3*side])
		}
		spread := kernel.Lines{Data: n.spread, Step: firstRow}
		firstDown.SpreadInput(spread, kernel.Lines{Data: rows, Step: firstRow}, firstRow, 1)
		for x := 0; x < side; x += firstRun {
			for p, weights := range layer.first {
				weights.Mul(kernel.Shaped(n.products[p*plane:], firstRun, channels),
					kernel.Matrix{Rows: firstRun, Cols: firstDepth, Stride: 3, Data: n.spread[p*firstRow+3*x:]})
			}
			outputs := kernel.Lines{Data: dst[(y*side+x)*channels:], Step: side * channels, Next: channels}
			products := kernel.Lines{Data: n.products, Step: plane, Next: channels}
			firstDown.CollectRectified(outputs, products, layer.bias, firstRun)
		}
	}
}

func (m *Model) normalise(dst []float32, pixels []uint8) {
	for ; len(pixels) >= 3; dst, pixels = dst[3:], pixels[3:] {
		*(*[3]float32)(dst) = [3]float32{m.levels[0][pixels[0]], m.levels[1][pixels[1]], m.levels[2][pixels[2]]}
	}
}

// Going back, a position's 64 gradients times the filters give its share for
// each of the 27 values under them: one product, in whole panels.
func (n *Network) reverseFirst(dst *Gradient, gradient []float32, layer *prepared) {
	const side = photo.Side
	channels := Shapes[0].Channels
	// A row of zeros at either end lets every pixel read both of its neighbours.
	padded := kernel.Shaped(n.products, side+2, max(32, kernel.PanelWidth()))
	clear(padded.Data)
	clear(dst[:])
	for y := range side {
		row := kernel.Shaped(gradient[y*side*channels:], side, channels)
		layer.first[0].Mul(padded.Block(1, 0, side, padded.Cols), row)
		for tap := max(0, 1-y); tap < min(3, side+1-y); tap++ {
			addShares(dst[3*side*(y+tap-1):][:3*side], padded.Data[tap*firstDepth:], padded.Stride)
		}
	}
}

// addShares gives each pixel of a row its shares from the positions to its left, at it and to its right.
func addShares(pixels, shares []float32, stride int) {
	for x := range photo.Side {
		pixel := (*[3]float32)(pixels[3*x:])
		left := (*[3]float32)(shares[x*stride+6:])
		middle := (*[3]float32)(shares[(x+1)*stride+3:])
		right := (*[3]float32)(shares[(x+2)*stride:])
		pixel[0] += left[0] + middle[0] + right[0]
		pixel[1] += left[1] + middle[1] + right[1]
		pixel[2] += left[2] + middle[2] + right[2]
	}
}
