package fastjpeg

import (
	"image"

	"beholder/internal/photo/bitstream"
	"beholder/internal/photo/codec"
)

// A block holds 64 coefficients in a file's order.
type block = [64]int16

// mostScans is far above any encoder's number. Each scan visits every block, however few its bytes.
const mostScans = 500

// readProgression gathers the coefficients over many scans, and then turns them into pixels.
func (f *file) readProgression(units image.Point) bool {
	for _, c := range f.components {
		c.blocks = make([]block, units.X*c.sampling.X*units.Y*c.sampling.Y)
	}
	var err error
	for marker, scans := byte(markerScan), 0; marker != markerEnd; marker, err = f.readSegment() {
		if marker == markerScan {
			scans++
		}
		if err != nil || scans > mostScans || marker == markerScan && !f.readBands(units) {
			return false
		}
	}
	for _, c := range f.components {
		columns := units.X * c.sampling.X
		for i := range c.blocks {
			x, y := i%columns, i/columns
			if c.batches[0].Set(x%batchBlocks, &c.blocks[i]); x%batchBlocks == batchBlocks-1 || x == columns-1 {
				c.transform(&c.batches[0], x, y)
			}
		}
	}
	return true
}

// readBands adds one scan to the blocks, and moves past it.
func (f *file) readBands(units image.Point) bool {
	members := f.members()
	r := f.newBandReader(members)
	if r == nil {
		return false
	}
	// A scan of one component has units of one block, and leaves out the padding.
	scanned, alone := units, len(members) == 1
	if own := members[0].sampling; alone {
		scanned = codec.Cover(image.Pt(f.Size.X*own.X, f.Size.Y*own.Y), f.components[0].sampling.Mul(8))
	}
	for unit := 0; unit < scanned.X*scanned.Y && !r.failed(); unit++ {
		if r.startUnit(unit) {
			r.emptyBlocks = 0
		}
		r.reserve(1) // one band, or the first coefficients of a few blocks
		for i, c := range members {
			sampling, columns := c.sampling, units.X*c.sampling.X
			if alone {
				sampling = image.Pt(1, 1)
			}
			corner := unit/scanned.X*sampling.Y*columns + unit%scanned.X*sampling.X
			for y := range sampling.Y {
				for x := range sampling.X {
					r.readBlock(&c.blocks[corner+y*columns+x], r.codes[i], &c.lastDC)
				}
			}
		}
	}
	return !r.failed()
}

// table knows no code at all if there cannot be such codes.
func (h huffman) table() *bitstream.Table {
	var codes []bitstream.Code
	for length, bits := 1, 0; length <= len(h.counts); length, bits = length+1, bits<<1 {
		for range h.counts[length-1] {
			codes = append(codes, bitstream.Code{Bits: bits, Length: length, Value: int(h.values[len(codes)])})
			bits++
		}
		if bits > 1<<length {
			return bitstream.NewTable(nil)
		}
	}
	return bitstream.NewTable(codes)
}
