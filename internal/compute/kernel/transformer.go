package kernel

import (
	"math"
	"slices"
)

// The functions in this file give the same bits on every machine. The conversions to
// float32 in their twins keep the compiler from fusing a product with a sum.

// lineLen is the number of floats that every machine takes in one round.
const lineLen = 16

// sumByLines adds down a row's lines, and then across them by halves.
func sumByLines(row []float32, term func(float32) float32) float32 {
	var sums [lineLen]float32
	for i, x := range row {
		sums[i%lineLen] += term(x)
	}
	for half := lineLen / 2; half > 0; half /= 2 {
		for i := range half {
			sums[i] += sums[i+half]
		}
	}
	return sums[0]
}

func itself(x float32) float32 { return x }

// Standardise sets each row of dst to that of src less its mean, over the root of its variance
// plus 1e-6: a layer norm without gains. Rows are a multiple of 16 long.
func Standardise(dst, src Matrix) {
	const epsilon = 1e-6
	mustFit(dst, src, dst.Cols, src.Cols)
	perCount, lines := 1/float32(src.Cols), whole(src.Cols, lineLen)
	if !active.Plain {
		numbers := [...]float32{perCount, epsilon}
		standardiseAsm(span(dst.Data, dst.extent()), span(src.Data, src.extent()), onStack(&numbers),
			4*dst.Stride, 4*src.Stride, lines, src.Rows)
		return
	}
	for i := range src.Rows {
		mean := float32(sumByLines(src.Row(i), itself) * perCount)
		squares := sumByLines(src.Row(i), func(x float32) float32 { return float32((x - mean) * (x - mean)) })
		factor := 1 / float32(math.Sqrt(float64(float32(squares*perCount)+epsilon)))
		for j, x := range src.Row(i) {
			dst.Row(i)[j] = (x - mean) * factor
		}
	}
}

// Adding roundingOffset leaves a float's nearest integer in its low bits.
const roundingOffset = 3 << 22

// geluSlope is -2 sqrt(2/π), for powers of 2.
const geluSlope = -2 * math.Sqrt2 / math.SqrtPi * math.Log2E

var powerNumbers = struct {
	least, most, offset   float32 // powers are bounded, so that no result is subnormal
	geluCubic, geluLinear float32
	// terms, highest first, give 2 to the power of -0.5 to 0.5 within 1e-7.
	terms [6]float32
}{
	-60, 60, roundingOffset, 0.044715 * geluSlope, geluSlope,
	[...]float32{1.327647152e-3, 9.675541334e-3, 5.550713274e-2, 2.402211972e-1, 6.931469671e-1, 1.000000072},
}

func powerOfTwo(x float32) float32 {
	x = max(x, powerNumbers.least)
	nearest := x + roundingOffset
	rest, sum := x-(nearest-roundingOffset), powerNumbers.terms[0]
	for _, term := range powerNumbers.terms[1:] {
		sum = float32(sum*rest) + term
	}
	return math.Float32frombits(math.Float32bits(sum) + math.Float32bits(nearest)<<23)
}

// Softmax replaces the values of each row by 2 to their power, as shares of the row's sum.
// It spoils what follows a row, up to the next multiple of 16, for which the stride must have room.
func Softmax(m Matrix) {
	cols, lines := m.Cols, (m.Cols+lineLen-1)/lineLen
	m.Cols = min(m.Stride, lines*lineLen)
	for i := range m.Rows {
		for padding, j := m.Row(i)[cols:lines*lineLen], 0; j < len(padding); j++ {
			padding[j] = -1e30
		}
	}
	if !active.Plain {
		softmaxAsm(span(m.Data, m.extent()), onStack(&powerNumbers), 4*m.Stride, whole(m.Cols, lineLen), m.Rows)
		return
	}
	for i := range m.Rows {
		row, largest := m.Row(i), slices.Max(m.Row(i))
		for j, x := range row {
			row[j] = powerOfTwo(x - largest)
		}
		factor := 1 / sumByLines(row, itself)
		for j := range row {
			row[j] *= factor
		}
	}
}

// GELU applies the Gaussian error linear unit, in its tanh form, to a multiple of 16 values.
func GELU(values []float32) {
	lines := whole(len(values), lineLen)
	if !active.Plain {
		geluAsm(span(values, 0), onStack(&powerNumbers), lines)
		return
	}
	for i, x := range values {
		power := float32((float32(x*x*powerNumbers.geluCubic) + powerNumbers.geluLinear) * x)
		values[i] = x / (powerOfTwo(min(power, powerNumbers.most)) + 1)
	}
}

// Shorten rounds a multiple of 16 values to 12 significant bits. The product of two such values
// is exact, so a sum of products is the same whether or not a machine fuses them.
func Shorten(values []float32) {
	lines := whole(len(values), lineLen)
	if !active.Plain {
		shortenAsm(span(values, 0), lines)
		return
	}
	for i, x := range values {
		values[i] = math.Float32frombits((math.Float32bits(x) + 0x800) &^ 0xfff)
	}
}
