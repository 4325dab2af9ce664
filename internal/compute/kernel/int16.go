package kernel

import (
	"math"

	"beholder/internal/compute/kernel/machine"
)

// A rounded row is at most this long, and none of its elements is larger than
// largestElement. So whatever the image, the sum of two elements fits an int16
// and, by Cauchy-Schwarz, the product of two rows fits an int32.
const longestRow, largestElement = 46000, 16383

// Int16Len is the number of words that RoundToInt16 makes of n values.
func Int16Len(n int) int { return n/2 + 2 }

// Int16Stride is the room that RoundToInt16 needs for them.
func Int16Stride(n int) int { return n/2 + 32 }

// RoundToInt16 rounds each row of src, n values without gaps with n a multiple of 64,
// to int16. Every two vectors of values make one vector of words. Two more words
// end the row: the float32 by which to multiply the values and, on machines that
// need it, the sum of the products of each even vector of words with the next.
func RoundToInt16(dst Matrix, src []float32, n int) {
	dst.Cols = Int16Stride(n)
	to, from, lanes := span(dst.Data, dst.extent()), span(src, dst.Rows*n), active.VectorBytes/4
	if !active.Plain {
		scales, rounds := span(dst.Data[n/2:], 0), whole(n, 64)*16/lanes
		int16ScalesAsm(scales, from, 4*dst.Stride, rounds, dst.Rows)
		roundToInt16Asm(to, scales, from, 4*dst.Stride, rounds, dst.Rows)
		return
	}
	for i := range dst.Rows {
		row, peak := src[i*n:][:n], float32(0)
		for _, x := range row {
			peak = max(peak, x, -x)
		}
		// The last bound keeps a row of zeros finite.
		scale := max(float32(math.Sqrt(float64(Dot(row, row))))/longestRow, peak/largestElement, 1e-15)
		halves := As[int16](dst.Row(i))
		for j, x := range row {
			halves[j/(2*lanes)*2*lanes+j%lanes*2+j/lanes%2] = int16(math.RoundToEven(float64(x / scale)))
		}
		dst.Row(i)[n/2] = scale
		if active.Crossed {
			dst.Row(i)[n/2+1] = math.Float32frombits(uint32(crossSum(halves[:n], 2*lanes)))
		}
	}
}

func crossSum(halves []int16, apart int) (sum int32) {
	for j, x := range halves {
		if j/apart%2 == 0 {
			sum += int32(x) * int32(halves[j+apart])
		}
	}
	return sum
}

// MulInt16Panels sets c to a b in 16-bit arithmetic. The rows of a, and the
// columns of b before they were packed in panels, come from RoundToInt16; a.Cols is
// Int16Len of the original length.
//
// Where the multiplier is the bottleneck, the routine takes ab + AB as
// (a + B)(A + b) - aA - bB (Winograd 1968). RoundToInt16 has summed those last terms.
func MulInt16Panels(c, a Matrix, b []float32) {
	words := a.Cols - 2
	if !active.Plain {
		unroll := machine.ProductUnroll
		if active.Crossed {
			unroll = active.VectorBytes / 2
		}
		runProduct(mul16Asm, active.PairRows, c, a, b, 32*whole(words, 32), unroll)
		return
	}
	width := PanelWidth()
	for i := range c.Rows {
		row := As[int16](a.Row(i))
		for j := range c.Cols {
			column := b[j/width*width*a.Cols+j%width:]
			halves := As[int16](column)
			var sum int32
			for k := range words {
				sum += int32(row[2*k])*int32(halves[2*k*width]) + int32(row[2*k+1])*int32(halves[2*k*width+1])
			}
			c.Row(i)[j] = float32(sum) * column[words*width] * a.Row(i)[words]
		}
	}
}

// UnpackInt16Panels fills dst with rows of the matrix that MulInt16Panels would
// read from b, whose columns had n values. first and dst.Rows are multiples of 32.
func UnpackInt16Panels(dst Matrix, b []float32, n, first int) {
	width, lanes := PanelWidth(), active.VectorBytes/4
	panelLen := Int16Len(n) * width
	span(b, Int16Len(n)*dst.Cols)
	if !active.Plain {
		span(dst.Data, dst.extent())
		for i := range whole(dst.Rows, 2*lanes) {
			to, words, scales := dst.Row(2*lanes*i), b[(first/2+lanes*i)*width:], b[n/2*width:]
			unpackInt16Asm(span(to, 0), span(words, 0), span(scales, 0),
				4*dst.Stride, 4*panelLen, whole(dst.Cols, width))
		}
		return
	}
	for i := range dst.Rows {
		k := first + i
		word, half := k/(2*lanes)*lanes+k%lanes, k/lanes%2
		for j := range dst.Cols {
			column := b[j/width*panelLen+j%width:]
			dst.Row(i)[j] = float32(As[int16](column)[2*word*width+half]) * column[n/2*width]
		}
	}
}
