package hevc

import (
	"bytes"
	"image"
	"runtime"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/heif"
)

// Read reads a HEIC's header.
func Read(data []byte) (*codec.Header, error) {
	p, err := heif.Read(data)
	if err != nil {
		return nil, err
	}
	if p.Grid.Tiles[0].HasAlpha && p.Alpha == nil {
		return nil, codec.Unsupported("transparency stored tile by tile")
	}
	// Bytes a pixel: the planes, and the decoder's own for the tiles in hand, as measured at 10 bits.
	const planes, joined, decoders = 3, 5, 16
	tiles := float64(len(p.Grid.Tiles))
	p.PixelMemory = planes + decoders*min(float64(runtime.GOMAXPROCS(0))/tiles, 1)
	if p.Alpha != nil {
		p.PixelMemory += joined
	}
	// Tiles may be stated to reach far beyond the picture.
	p.PixelMemory *= tiles * codec.Area(p.Grid.TileSize) / max(codec.Area(p.Size), 1)
	// Other goroutines get a copy, as they would not survive a mapped file being cut short.
	p.Decode = func() (image.Image, error) { return decode(bytes.Clone(data), &p.Header) }
	return &p.Header, nil
}

// decode also adds to the header what only the stream says.
func decode(data []byte, header *codec.Header) (image.Image, error) {
	p, err := heif.Read(data)
	if err != nil {
		return nil, err
	}
	stored, err := decodeMosaic(p.Grid, p.Colour)
	if err != nil {
		return nil, err
	}
	header.Colour, header.Deep = stored.colour, stored.Depth > 8
	if p.Alpha == nil && stored.PlaneCount == 1 && stored.colour.FullRange {
		return stored.planes[0], nil
	}
	colours, err := stored.planar()
	if err != nil || p.Alpha == nil {
		return colours, err
	}
	if p.Alpha.Size != p.Size {
		return nil, codec.Unsupported("transparency that is not the picture's size")
	}
	alpha, err := decodeMosaic(p.Alpha, codec.Colour{FullRange: true})
	if err != nil {
		return nil, err
	}
	joined := colours.WithAlpha(alpha.planes[0].Pix, alpha.planes[0].Stride)
	if p.Premultiplied {
		return (*image.RGBA)(joined), nil
	}
	return joined, nil
}
