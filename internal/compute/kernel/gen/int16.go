package main

// The first two routines take four vectors in a round. They are separate passes so that
// no row waits for the square root and the division of the one before.

var _ = define("int16Scales", "scales src", "dstStep rounds rows", func(b *builder) {
	const length, largest = 46000, 16383 // as in kernel
	perLength, perLargest, least := b.float(1.0/(length*length)), b.float(1.0/(largest*largest)), b.float(1e-30)
	scales, src, x := b.get("scales"), b.get("src"), b.vec()
	b.loop("rows", func() {
		sums, peaks := many(2, b.zero), many(2, b.zero)
		b.loop("rounds", func() {
			for i := range 4 {
				b.load(x, src, i*b.VectorBytes)
				b.binary(mulF32, x, x, x)
				b.binary(addF32, sums[i%2], sums[i%2], x)
				b.binary(maxI32, peaks[i%2], peaks[i%2], x)
			}
			b.advance(4*b.VectorBytes, src)
		})
		sum, peak := sums[0], peaks[0]
		b.binary(addF32, sum, sum, sums[1])
		b.binary(maxI32, peak, peak, peaks[1])
		b.reduce(addF32, sum)
		b.reduce(maxI32, peak)
		b.binary(mulF32, sum, sum, perLength)
		b.binary(mulF32, peak, peak, perLargest)
		b.binary(maxI32, peak, peak, least)
		b.binary(maxI32, peak, peak, sum)
		b.unary(sqrtF32, peak, peak)
		b.store(scales, 0, peak)
		b.add(scales, "dstStep")
	})
})

// Adding roundingOffset leaves a float's nearest integer in its low bits.
const roundingOffset = 3 << 22

var _ = define("roundToInt16", "dst scales src", "dstStep rounds rows", func(b *builder) {
	round, low, one := b.float(roundingOffset), b.bits(0xffff), b.float(1)
	dstRow, scales, src := b.get("dst"), b.get("scales"), b.get("src")
	factor, upper, words := b.vec(), b.vec(), many(2, b.vec)
	b.loop("rows", func() {
		dst, cross := b.get(dstRow), b.zero()
		b.load(factor, scales, 0)
		b.binary(divF32, factor, one, factor)
		b.loop("rounds", func() {
			for i, word := range words {
				for half, v := range []vec{word, upper} {
					b.load(v, src, (2*i+half)*b.VectorBytes)
					b.binary(mulF32, v, v, factor)
					b.binary(addF32, v, v, round)
				}
				b.binary(andBits, word, word, low)
				b.shift(shiftLeft, upper, upper, 16)
				b.binary(orBits, word, word, upper)
				b.store(dst, i*b.VectorBytes, word)
				b.prefetch(dst, nextTile+i*b.VectorBytes)
			}
			if b.Crossed {
				b.dotPairs(upper, words[0], words[1])
				b.binary(addI32, cross, cross, upper)
			}
			b.advance(2*b.VectorBytes, dst)
			b.advance(4*b.VectorBytes, src)
		})
		if b.Crossed {
			b.reduce(addI32, cross)
			b.store(dst, 4, cross)
		}
		b.advance("dstStep", dstRow, scales)
	})
})

// unpackInt16 reads as many rows of each panel as a vector has lanes. The lower
// halves of their words become that many rows of dst, and the upper halves the next.
var _ = define("unpackInt16", "dst words scales", "dstStep panelStep panelCount", func(b *builder) {
	lanes, width := b.VectorBytes/4, b.PanelBytes()
	dstPanel, words, scales, dstStep := b.get("dst"), b.get("words"), b.get("scales"), b.get("dstStep")
	scale, x := many(b.Across, b.vec), b.vec()
	b.loop("panelCount", func() {
		dst := b.get(dstPanel)
		for j := range scale {
			b.load(scale[j], scales, j*b.VectorBytes)
		}
		for row := range 2 * lanes {
			for j := range scale {
				b.load(x, words, row%lanes*width+j*b.VectorBytes)
				if row < lanes {
					b.shift(shiftLeft, x, x, 16)
				}
				b.shift(shiftRightSigned, x, x, 16)
				b.unary(toF32, x, x)
				b.binary(mulF32, x, x, scale[j])
				b.store(dst, j*b.VectorBytes, x)
			}
			b.add(dst, dstStep)
		}
		b.advance(width, dstPanel)
		b.advance("panelStep", words, scales)
	})
})
