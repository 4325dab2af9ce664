// Package raster reads opaque pixels, a row at a time, from the layout that their decoder chose.
package raster

import (
	"encoding/binary"
	"image"
)

// A RowReader fills dst with row y, at four bytes a pixel; the fourth matters
// only for CMYK. It may keep buffers, and is asked for its rows in order.
type RowReader func(dst []uint8, y int)

// A Raster is pixels of 8 bits.
type Raster interface {
	// Rows reads the part inside r.
	Rows(r image.Rectangle) RowReader
}

// Interleaved has four bytes a pixel.
type Interleaved image.RGBA

func (p *Interleaved) Rows(r image.Rectangle) RowReader {
	return func(dst []uint8, y int) { copy(dst, p.Pix[(r.Min.Y+y)*p.Stride+4*r.Min.X:]) }
}

// indexed has one byte a pixel.
type indexed struct {
	pix     []uint8
	stride  int
	palette [4 * 256]uint8
}

// Grey has one byte a pixel, and reads it as a palette's.
func Grey(pix []uint8, stride int) Raster {
	grey := &indexed{pix: pix, stride: stride}
	for i := range grey.palette {
		grey.palette[i] = uint8(i / 4)
	}
	return grey
}

func (p *indexed) Rows(r image.Rectangle) RowReader {
	return func(dst []uint8, y int) {
		for x, index := range p.pix[(r.Min.Y+y)*p.stride+r.Min.X:][:r.Dx()] {
			CopyPixel(dst[4*x:], p.palette[4*int(index):])
		}
	}
}

// CopyPixel avoids copy, which is a call in wasm.
func CopyPixel(dst, src []uint8) { binary.LittleEndian.PutUint32(dst, binary.LittleEndian.Uint32(src)) }

// Clip returns the nearest byte.
func Clip(level int) uint8 { return uint8(min(max(level, 0), 255)) }
