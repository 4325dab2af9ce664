package tiff

import (
	"slices"

	"beholder/internal/photo/bitstream"
)

// A faxReader undoes the compressions of ITU-T T.4 and T.6. x/image/ccitt reads only two of their five
// forms in a TIFF. What a fax calls white is a TIFF's 0, whichever colour that stands for.
type faxReader struct {
	bitstream.Reader
	end, width int // in bits, and in pixels
	// A row is known by the places at which its colour changes, starting from white.
	above, changes []int
}

// expandFax returns a block's rows, a bit a pixel. It stops short at one that is damaged.
func (p *picture) expandFax(block []byte, rows int) (pix []byte) {
	const mayBeTwoDimensional, endOfLineZeros = 1, 11
	// Zeros are no code, so no step goes far beyond the end.
	padded := slices.Concat(block, make([]byte, 4*bitstream.Padding))
	r := faxReader{Data: padded, end: 8 * len(block), width: p.blockSize.X}
	stride := (r.width + 7) / 8
	pix = make([]byte, rows*stride)
	for y := range rows {
		twoDimensional := p.compression == group4
		switch p.compression {
		case huffmanRuns:
			r.Take(-r.Bit & 7) // each row starts on a byte
		case group3:
			for isEndOfLine := r.Peek(endOfLineZeros) == 0; isEndOfLine && r.Bit <= r.end; {
				isEndOfLine = r.Take(1) == 0 // padding makes the zeros more
			}
			twoDimensional = p.number(tagGroup3Options, 0)&mayBeTwoDimensional != 0 && r.Take(1) == 0
		}
		if !r.readRow(twoDimensional) {
			return pix[:y*stride]
		}
		for i := 0; i+1 < len(r.changes); i += 2 {
			for x := r.changes[i]; x < r.changes[i+1]; x++ {
				pix[y*stride+x/8] |= 0x80 >> (x % 8)
			}
		}
	}
	return pix
}

func (r *faxReader) readRow(twoDimensional bool) bool {
	r.above, r.changes = r.changes, r.above[:0]
	for x, next := -1, 0; x < r.width; {
		if twoDimensional {
			x, next = r.followAbove(x, next)
		} else {
			x = r.readRun(max(x, 0))
		}
		if r.Lost || x > r.width || r.Bit > r.end || len(r.changes) > 2*r.width+2 {
			return false
		}
	}
	r.changes = append(r.changes, r.width) // a last black run may have no end of its own
	return true
}

// readRun reads the length of a run from x, and returns its end.
func (r *faxReader) readRun(x int) int {
	const longestFinalPart = 63
	code := r.Decode(faxCodes().runs[len(r.changes)%2])
	for ; code > longestFinalPart; code = r.Decode(faxCodes().runs[len(r.changes)%2]) {
		x += 64 * (code - longestFinalPart)
	}
	r.changes = append(r.changes, x+code)
	return x + code
}

// followAbove reads one step from x, which is told by the next like change in the row above. The search
// for that change starts near the last one.
func (r *faxReader) followAbove(x, last int) (end, next int) {
	for next = max(0, last-2)&^1 + len(r.changes)%2; next < len(r.above) && r.above[next] <= x; next += 2 {
		continue
	}
	above := func(i int) int {
		if i < len(r.above) {
			return r.above[i]
		}
		return r.width
	}
	switch mode := r.Decode(faxCodes().modes); mode {
	case passMode:
		return above(next + 1), next
	case horizontalMode:
		return r.readRun(r.readRun(max(x, 0))), next
	default:
		end = above(next) + mode - straightDown
		r.changes, r.Lost = append(r.changes, end), r.Lost || end < max(x, 0)
		return end, next
	}
}
