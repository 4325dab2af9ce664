package main

var _ = define("rescale", "dst extremes src means factors", "lines", func(b *builder) {
	dst, src, means, factors := b.get("dst"), b.get("src"), b.get("means"), b.get("factors")
	value, other, least, most := b.vec(), b.vec(), b.zero(), b.zero()
	b.overLines(func(offset int) {
		b.load(value, src, offset)
		b.load(other, means, offset)
		b.binary(subF32, value, value, other)
		b.load(other, factors, offset)
		b.binary(mulF32, value, value, other)
		b.store(dst, offset, value)
		b.binary(minF32, least, least, value)
		b.binary(maxF32, most, most, value)
	}, dst, src, means, factors)
	b.reduce(minF32, least)
	b.reduce(maxF32, most)
	extremes := b.get("extremes")
	b.store(extremes, 0, least)
	b.store(extremes, 4, most)
})

// roundToInt8 makes one vector of bytes from four of floats.
var _ = define("roundToInt8", "dst src numbers", "rounds", func(b *builder) {
	dst, src, numbers := b.get("dst"), b.get("src"), b.get("numbers")
	round, factor, offset, values := b.float(roundingOffset), b.vec(), b.vec(), many(4, b.vec)
	b.splat(4, factor, numbers, 0)
	b.splat(4, offset, numbers, 4)
	toBytes, restoreOrder := toInt8, b.wordSorter()
	if b.Unsigned {
		toBytes = toUint8
	}
	b.loop("rounds", func() {
		for i, v := range values {
			b.load(v, src, i*b.VectorBytes)
			b.binary(mulF32, v, v, factor)
			b.binary(addF32, v, v, round)
			b.binary(addI32, v, v, offset)
		}
		b.narrowFour(toBytes, values)
		restoreOrder(values[0])
		b.store(dst, 0, values[0])
		b.advance(b.VectorBytes, dst)
		b.advance(4*b.VectorBytes, src)
	})
})

// loadEvenAndOdd widens a vector of int8 to two of int16.
func (b *builder) loadEvenAndOdd(even, odd vec, from reg, offset int) {
	b.load(odd, from, offset)
	b.shift(shiftLeft16, even, odd, 8)
	b.shift(shiftRightSigned16, even, even, 8)
	b.shift(shiftRightSigned16, odd, odd, 8)
}

// The last two routines write operands for mul16, all but their scales.

var _ = define("widenRow", "dst src offsets", "rounds", func(b *builder) {
	dst, src, offsets, even, odd, cross := b.get("dst"), b.get("src"), b.vec(), b.vec(), b.vec(), b.zero()
	b.splat(4, offsets, b.get("offsets"), 0)
	b.loop("rounds", func() {
		b.loadEvenAndOdd(even, odd, src, 0)
		for i, v := range []vec{even, odd} {
			b.binary(addI16, v, v, offsets)
			b.store(dst, i*b.VectorBytes, v)
		}
		b.dotPairs(even, even, odd)
		b.binary(addI32, cross, cross, even)
		b.advance(2*b.VectorBytes, dst)
		b.advance(b.VectorBytes, src)
	})
	b.reduce(addI32, cross)
	b.store(dst, 4, cross)
})

// widenPanel reads as many rows in a round as a vector has lanes.
var _ = define("widenPanel", "dst src", "rounds", func(b *builder) {
	lanes, width := b.VectorBytes/4, b.PanelBytes()
	dst, src, even, odd := b.get("dst"), b.get("src"), b.vec(), b.vec()
	crosses := many(b.Across, b.zero)
	b.loop("rounds", func() {
		for row := range lanes {
			for j, cross := range crosses {
				at := row*width + j*b.VectorBytes
				b.loadEvenAndOdd(even, odd, src, at)
				b.store(dst, at, even)
				b.store(dst, lanes*width+at, odd)
				b.dotPairs(even, even, odd)
				b.binary(addI32, cross, cross, even)
			}
		}
		b.advance(2*lanes*width, dst)
		b.advance(lanes*width, src)
	})
	for j, cross := range crosses {
		b.store(dst, width+j*b.VectorBytes, cross)
	}
})
