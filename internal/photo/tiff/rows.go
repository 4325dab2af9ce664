package tiff

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"

	"beholder/internal/photo/bitstream"
)

// A rowReader gives a block's next row, a byte a sample, and the bytes from one pixel to the next.
type rowReader func() (row []uint8, step int, err error)

// Values of tagPredictor.
const noPredictor, differences = 1, 2

// predictor is obeyed only where libtiff obeys it, since programs leave the tag behind.
func (p *picture) predictor() int {
	if p.compression != lzwCompression && p.compression != deflate && p.compression != oldDeflate {
		return noPredictor
	}
	return p.number(tagPredictor, noPredictor)
}

// A rowDecoder holds the buffers for reading blocks, one after another.
type rowDecoder struct {
	*picture
	stored, asBytes []uint8
	levels          []uint8 // the byte for each sample
	bitsSeen        int     // in any sample, unless those are bytes
}

func newRowDecoder(p *picture, white int) *rowDecoder {
	samples := p.blockSize.X * p.blockSamples
	stored := slices.Grow(make([]uint8, (samples*p.depth+7)/8), bitstream.Padding)
	d := &rowDecoder{picture: p, stored: stored, asBytes: make([]uint8, samples), levels: make([]uint8, 1<<p.depth)}
	for sample := range d.levels {
		d.levels[sample] = nearestByte(min(sample, white), white)
		if p.photometric == paletted {
			d.levels[sample] = uint8(sample)
		}
	}
	return d
}

func (d *rowDecoder) open(data []byte, size image.Point) (rowReader, error) {
	source, err := d.decompress(data, size.Y)
	differenced := d.predictor() == differences
	return func() ([]uint8, int, error) {
		if _, err := io.ReadFull(source, d.stored); err != nil {
			// The block is all in the file, so it is not the file that ends early.
			return nil, 0, errors.New("its pixels do not decompress")
		}
		if differenced {
			d.addUp()
		}
		return d.toBytes(), d.blockSamples, nil
	}, err
}

// addUp undoes the storing of each sample as its difference from the last pixel's.
func (d *rowDecoder) addUp() {
	row, step := d.stored, d.blockSamples*d.depth/8
	if d.depth == 8 {
		for i := step; i < len(row); i++ {
			row[i] += row[i-step]
		}
		return
	}
	for i := step; i < len(row); i += 2 {
		d.order.PutUint16(row[i:], d.order.Uint16(row[i:])+d.order.Uint16(row[i-step:]))
	}
}

func (d *rowDecoder) toBytes() []uint8 {
	seen := 0
	switch d.depth {
	case 8:
		return d.stored
	case 16:
		high, low := 0, 1
		if d.order == binary.LittleEndian {
			high, low = low, high
		}
		for i := range d.asBytes {
			sample := int(d.stored[2*i+high])<<8 | int(d.stored[2*i+low])
			d.asBytes[i], seen = d.levels[sample], seen|sample
		}
	default:
		samples := bitstream.Reader{Data: d.stored[:cap(d.stored)]}
		for i := range d.asBytes {
			sample := samples.Take(d.depth)
			d.asBytes[i], seen = d.levels[sample], seen|sample
		}
	}
	d.bitsSeen |= seen
	return d.asBytes
}
