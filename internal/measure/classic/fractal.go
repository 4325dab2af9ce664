package classic

import (
	"errors"
	"math"
	"math/bits"

	"beholder/internal/photo"
)

var errNoOutline = errors.New("no outline between dark and light is left to count at some scales")

// outlineDimension counts the cells that the outlines of the dark parts cross, in ever coarser grids.
func outlineDimension(p *picture) ([]float64, error) {
	side := min(p.w, p.h)
	square := p.grey.resized(side, side, photo.Cubic)
	marks := marksUpTo(square, uint8(math.Ceil(square.histogram().mean())-1))
	var fit logLog
	for marks.w/2 > 6 {
		var count int
		if marks, count = mixedCells(marks); count == 0 {
			return nil, errNoOutline
		}
		fit.add(float64(marks.w), float64(count))
	}
	return []float64{fit.slope()}, nil
}

// mixedCells halves a map, and marks the cells that were partly marked. As in
// the Toolbox, an outline that fills a whole cell is lost.
func mixedCells(fine plane) (coarse plane, count int) {
	coarse = newPlane(fine.w/2, fine.h/2)
	for y := range coarse.h {
		upper, lower, row := fine.row(2*y), fine.row(2*y+1), coarse.row(y)
		for x := range row {
			a, b, c, d := upper[2*x], upper[2*x+1], lower[2*x], lower[2*x+1]
			row[x] = (a | b | c | d) &^ (a & b & c & d)
			count += int(row[x])
		}
	}
	return coarse, count
}

// surfaceDimension counts the boxes that cover the grey levels of a central square, seen as a landscape.
func surfaceDimension(p *picture) ([]float64, error) {
	side := powerOfTwoIn(min(p.w, p.h))
	square := p.grey.square(round(float64(p.w-side)/2), round(float64(p.h-side)/2), side)
	if square.histogram()[square.pix[0]] == len(square.pix) {
		return nil, errors.New("the middle of the picture is of one shade")
	}
	smallest := 1 << ceilDiv(bits.TrailingZeros(uint(side)), 3)
	largest := smallest
	for ceilDiv(side, largest) != ceilDiv(side, largest-1) {
		largest++
	}
	var fit logLog
	for box := smallest; box <= largest; box += 2 {
		fit.add(1/float64(box), float64(countBoxes(square, box)))
	}
	return []float64{fit.slope()}, nil
}

// countBoxes keeps the Toolbox's layout, in which boxes overlap by a column and
// miss two margins, and its height of a box, which suits levels from 0 to 1.
func countBoxes(square plane, box int) (count int) {
	side := square.w
	lows, highs := make([]int32, side), make([]int32, side)
	for top := 0; top <= side-box-2; top += box {
		for x, level := range square.row(top) {
			lows[x], highs[x] = int32(level), int32(level)
		}
		for y := top + 1; y < top+box; y++ {
			for x, level := range square.row(y) {
				lows[x], highs[x] = min(lows[x], int32(level)), max(highs[x], int32(level))
			}
		}
		for left := 0; left <= side-box-1; left += box - 1 {
			low, high := lows[left], highs[left]
			for x := left + 1; x < left+box; x++ {
				low, high = min(low, lows[x]), max(high, highs[x])
			}
			count += max(1, ceilDiv(int(high-low)*side, box))
		}
	}
	return count
}
