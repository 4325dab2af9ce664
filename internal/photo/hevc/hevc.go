// Package hevc decodes HEIC files, with FFmpeg's decoder.
//
// That is compiled to hevc.wasm by ffmpeg/build.sh. The binary runs it under
// wazero and the page in the browser's own engine, so both get the same samples.
package hevc

import (
	"encoding/binary"
	"image"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/heif"
)

// A frame is one decoded picture, and the twin of the struct in ffmpeg/exports.c.
type frame struct {
	Status, Width, Height uint32
	form
	// The colour is as the stream states it.
	Primaries, Transfer, Matrix, FullRange uint32
	Planes, Strides                        [3]uint32
}

// A form is what all tiles of a picture must share.
type form struct {
	Depth      uint32 // above 8 bits, a sample takes two little-endian bytes
	PlaneCount uint32 // luma alone, or luma, Cb and Cr
	// Each of these is 1 if chroma has half as many samples in that direction.
	ChromaShiftX, ChromaShiftY uint32
}

// samples returns those of a plane that cover some pixels.
func (f form) samples(plane int, r image.Rectangle) image.Rectangle {
	x, y := int(f.ChromaShiftX), int(f.ChromaShiftY)
	if plane == 0 {
		return r
	}
	return image.Rect(r.Min.X>>x, r.Min.Y>>y, (r.Max.X+x)>>x, (r.Max.Y+y)>>y)
}

const errNoMemory codec.Unsupported = "too many pixels in one tile"

// failures go by a frame's status.
var failures = []error{nil, codec.ErrPixels, codec.Unsupported("an extension of HEVC"), errNoMemory}

// decode decodes a tile of the stated size. The frame's planes last until the machine is next used.
func (m *machine) decode(tile heif.Tile, size image.Point) (f frame, err error) {
	stream, err := tile.ByteStream()
	if err != nil {
		return f, err
	}
	// An encoder pads a picture to whole blocks. One that is larger still has escaped the limits on size.
	const padding = 128
	address, err := m.call("reserve", len(stream), min((size.X+padding)*(size.Y+padding), 1<<31-1))
	if err != nil || address == 0 {
		return f, errNoMemory
	}
	m.write(address, stream)
	if address, err = m.call("decode"); err != nil {
		return f, codec.ErrPixels
	}
	if _, err := binary.Decode(m.read(address, binary.Size(f)), binary.LittleEndian, &f); err != nil {
		return f, err
	}
	return f, failures[f.Status]
}

// rows reads the top left of one of a frame's planes. They last until the next read.
func (m *machine) rows(f frame, plane int, size image.Point) func(y int) []byte {
	stride, width := int(f.Strides[plane]), size.X*int((f.Depth+7)/8)
	pix := m.read(f.Planes[plane], max(size.Y-1, 0)*stride+width)
	return func(y int) []byte { return pix[y*stride:][:width] }
}
