package facespace

import (
	"image"
	"image/draw"
	"math"

	"beholder/internal/compute/kernel"
)

// Painter synthesises faces. It holds buffers, so each goroutine needs its own.
type Painter struct {
	space         *Space
	texture       Texture
	flat, painted *image.RGBA
	sums          [PaintWidth * 8]float32 // few enough to stay in the first cache
}

// NewPainter returns a painter for a space that has colours.
func (s *Space) NewPainter() *Painter {
	return &Painter{
		space:   s,
		texture: make(Texture, textureValues),
		flat:    image.NewRGBA(s.head.Bounds),
		painted: image.NewRGBA(s.head.Bounds),
	}
}

// Paint returns the face at some coordinates, PaintWidth by PaintHeight. The
// image is reused by the next call.
func (p *Painter) Paint(coordinates []float64) *image.RGBA {
	s, sums := p.space, p.sums[:]
	for first := 0; first < textureValues; first += len(sums) {
		clear(sums)
		kernel.AxpyBytes(sums, s.colours[0][first:][:len(sums)], s.ColourScales[0])
		for i, coordinate := range coordinates {
			kernel.AxpyBytes(sums, s.colours[1+i][first:][:len(sums)], s.ColourScales[1+i]*float32(coordinate))
		}
		toLevels(p.texture[first:][:len(sums)], sums)
	}
	draw.Draw(p.flat, p.flat.Rect, p.texture.planes(), image.Point{}, draw.Src)
	from, to := s.head.Bordered(s.head.Mean), s.head.Bordered(s.head.Place(s.shape(coordinates)))
	s.head.Mesh.Warp(p.painted, to, p.flat, from)
	return p.painted
}

// toLevels adds midLevel to values and rounds them to bytes.
func toLevels(levels []uint8, values []float32) {
	// Adding this leaves the rounded value in the low bits; in wasm a conversion is a call.
	const shift = 3 << 22
	for i, value := range values {
		levels[i] = uint8(min(max(int(math.Float32bits(value+(shift+midLevel)))-int(math.Float32bits(shift)), 0), 255))
	}
}
