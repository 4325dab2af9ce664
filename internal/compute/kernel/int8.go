package kernel

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel/machine"
)

// PackedInt8 is a matrix of 8-bit levels, laid out for many products. Its products
// give the same bits on every machine.
type PackedInt8 struct {
	rows, cols     int
	means, factors []float32
	// Each word of a panel holds four rows of a column. Two more rows of words
	// end it: each column's step, and the sum of its levels as an int32.
	panels []float32
}

// PackInt8 returns the matrix that takes each input, less its mean and times its factor, to outputs that
// are sums of levels times their step. column gives an output's levels. Both lengths are multiples of 64.
func PackInt8(means, factors, steps []float32, column func(output int) []int8) *PackedInt8 {
	p := &PackedInt8{rows: 64 * whole(len(means), 64), cols: len(steps), means: means, factors: factors}
	words, width := p.rows/4, PanelWidth()
	p.panels = NewFloats((words + 2) * p.cols)
	columns, sums := Zeros(width, words), make([]float32, width)
	ones := append(slices.Repeat([]float32{math.Float32frombits(0x01010101)}, words), 1, 0)
	for first := 0; first < p.cols; first += width {
		for j := range width {
			copy(As[int8](columns.Row(j)), column(first+j))
		}
		panel := Shaped(p.panels[first*(words+2):], words+2, width)
		Transpose(panel.Block(0, 0, words, width), columns)
		if !widens() {
			for j := range width {
				panel.Row(words)[j] = 1
			}
			mulQuads(Shaped(sums, 1, width), Shaped(ones, 1, words+2), panel.Data)
			for j, sum := range sums {
				panel.Row(words + 1)[j] = fromInt32(int32(sum))
			}
		}
		copy(panel.Row(words), steps[first:])
	}
	return p
}

func fromInt32(word int32) float32 { return math.Float32frombits(uint32(word)) }

// widens tells a machine that cannot multiply bytes, and takes them as 16-bit integers.
func widens() bool { return !active.Plain && !active.Quads }

// Mul sets c to a times the matrix. Each row of a is rounded to 255 levels between its extremes.
func (p *PackedInt8) Mul(c, a Matrix) {
	mustFit(c, a, p.rows, p.cols)
	words, width := p.rows/4, PanelWidth()
	left := Matrix{Rows: a.Rows, Cols: words + 2, Stride: words + lineLen}
	if widens() {
		left.Cols, left.Stride = Int16Len(p.rows), Int16Stride(p.rows)
	}
	scratch := borrow(p.rows + left.Stride*(a.Rows+width))
	defer scratchPool.Put(scratch)
	row, widePanel := (*scratch)[:p.rows], (*scratch)[p.rows:][:left.Stride*width]
	left.Data = (*scratch)[len(row)+len(widePanel):]
	for i := range a.Rows {
		p.round(left.Data[i*left.Stride:][:left.Stride], row, a.Row(i))
	}
	if !widens() {
		mulQuads(c, left, p.panels)
		return
	}
	for first := 0; first < p.cols; first += width {
		panel := p.panels[first*(words+2):]
		widenPanelAsm(span(widePanel, 0), span(panel, words*width), p.rows/active.VectorBytes)
		copy(widePanel[2*words*width:][:width], panel[words*width:])
		MulInt16Panels(c.Block(0, first, c.Rows, width), left, widePanel)
	}
}

// round writes a row of the left operand: its bytes, the step between them, and the byte that stands for 0.
func (p *PackedInt8) round(dst, scratch, src []float32) {
	least, most := rescale(scratch, src, p.means, p.factors)
	step := max(most-least, 1e-15) / 254
	factor := 1 / step
	zero := -int32(math.RoundToEven(float64(least * factor)))
	if !active.Unsigned {
		zero += math.MinInt8
	}
	words := p.rows / 4
	if !widens() {
		roundToInt8(As[byte](dst), scratch, factor, zero)
		dst[words], dst[words+1] = step, fromInt32(zero)
		return
	}
	roundToInt8(As[byte](scratch), scratch, factor, zero)
	offsets := [2]int16{int16(-zero), int16(-zero)}
	widenRowAsm(span(dst, Int16Stride(p.rows)), span(scratch, words), onStack(&offsets), p.rows/active.VectorBytes)
	dst[2*words] = step
}

// rescale sets dst to (src - means) * factors, and returns the extremes of that and 0.
func rescale(dst, src, means, factors []float32) (least, most float32) {
	if n := len(dst); !active.Plain {
		var extremes [1 + lineLen]float32
		rescaleAsm(span(dst, n), onStack(&extremes), span(src, n), span(means, n), span(factors, n), n/lineLen)
		return extremes[0], extremes[1]
	}
	for i := range dst {
		dst[i] = (src[i] - means[i]) * factors[i]
		least, most = min(least, dst[i]), max(most, dst[i])
	}
	return least, most
}

// roundToInt8 sets dst to the integers nearest src * factor, plus zero. dst may begin where src does.
func roundToInt8(dst []byte, src []float32, factor float32, zero int32) {
	if !active.Plain {
		numbers := [...]float32{factor, fromInt32(zero - int32(math.Float32bits(roundingOffset)))}
		roundToInt8Asm(span(dst, len(src)), span(src, 0), onStack(&numbers), len(src)/active.VectorBytes)
		return
	}
	for i, x := range src {
		dst[i] = byte(int32(math.RoundToEven(float64(x*factor))) + zero)
	}
}

// mulQuads sets c to a b, where round has written the rows of a, and b is in panels.
func mulQuads(c, a Matrix, b []float32) {
	words, width := a.Cols-2, PanelWidth()
	if !active.Plain {
		runProduct(mul8Asm, active.TileRows, c, a, b, words, machine.ProductUnroll)
		return
	}
	values := make([]int32, 4*words)
	for i := range c.Rows {
		for k, value := range As[byte](a.Row(i)[:words]) {
			if values[k] = int32(int8(value)); active.Unsigned {
				values[k] = int32(value)
			}
			values[k] -= int32(math.Float32bits(a.Row(i)[words+1]))
		}
		for j := range c.Cols {
			column := b[j/width*width*a.Cols+j%width:]
			levels, sum := As[int8](column), int32(0)
			for k, value := range values {
				sum += value * int32(levels[k/4*4*width+k%4])
			}
			c.Row(i)[j] = float32(sum) * column[words*width] * a.Row(i)[words]
		}
	}
}
