package kernel

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel/machine"
)

// A Product sets dst to src times a matrix that has been laid out beforehand.
type Product interface{ Mul(dst, src Matrix) }

// packedCrossed puts a processor's adders to work beside its multipliers. Of every three terms it takes the
// first two, ab + AB, as (a + B)(A + b) - aA - bB (Winograd 1968), which saves a third of the multiplications.
type packedCrossed struct {
	rows, cols int
	data       []float32 // blocks of crossedDepth rows and two more, each in panels
}

const crossedDepth = 384

// PackTQuickly is PackT for the quickest products, whose errors go by the rows' lengths and not by the terms.
// b has a multiple of 64 rows, and of 384 columns.
func PackTQuickly(b Matrix) Product {
	if !active.SpareAdders {
		return PackT(b)
	}
	p, width := &packedCrossed{rows: b.Cols, cols: b.Rows}, PanelWidth()
	p.data = NewFloats(whole(p.rows, crossedDepth) * (crossedDepth + 2) * p.cols)
	columns, panels := Zeros(width, crossedDepth+2), p.data
	for k := 0; k < p.rows; k += crossedDepth {
		for j := 0; j < p.cols; j += width {
			balance(columns, b.Block(j, k, width, crossedDepth))
			Transpose(Shaped(panels, crossedDepth+2, width), columns)
			panels = panels[len(columns.Data):]
		}
	}
	return p
}

var firstOfThree = slices.Repeat([]float32{1, 0, 0}, crossedDepth/3)

// balance copies rows at a mean square of 1, since adding values of unlike sizes would lose the smaller.
// Two more words end each: the factor that restores it, and the sum of its terms aA.
func balance(dst, src Matrix) {
	var firsts [crossedDepth]float32
	for i := range src.Rows {
		from, row := src.Row(i), dst.Row(i)
		size := max(1e-15, float32(math.Sqrt(float64(Dot(from, from))/crossedDepth)))
		clear(row)
		Axpy(row[:crossedDepth], from, 1/size)
		copy(firsts[:], row)
		ScaleEach(firsts[:], firstOfThree)
		row[crossedDepth], row[crossedDepth+1] = size, Dot(firsts[:], row[1:])
	}
}

func (p *packedCrossed) Mul(c, a Matrix) {
	mustFit(c, a, p.rows, p.cols)
	scratch := borrow(a.Rows * (crossedDepth + lineLen))
	defer scratchPool.Put(scratch)
	left, routine := Matrix{a.Rows, crossedDepth + 2, crossedDepth + lineLen, *scratch}, mulCrossedAsm
	for block := range p.rows / crossedDepth {
		balance(left, a.Block(0, block*crossedDepth, a.Rows, crossedDepth))
		panels := p.data[block*left.Cols*p.cols:]
		runProduct(routine, active.TileRows-1, c, left, panels, crossedDepth, machine.CrossedUnroll)
		routine = mulAddCrossedAsm
	}
}
