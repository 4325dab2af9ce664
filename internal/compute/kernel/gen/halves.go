package main

const halfOffsetBits, halfShift = (127 - 14) << 23, 23 - 11 // as in kernel

// Two vectors of values make the low and the high halves of one vector of words.
var _ = define("toHalves", "dst src", "rounds", func(b *builder) {
	offset, round := b.bits(halfOffsetBits), b.bits(1<<(halfShift-1))
	top := b.bits(0xffff<<halfShift + halfOffsetBits | 0xffff)
	dst, src, low, high := b.get("dst"), b.get("src"), b.vec(), b.vec()
	b.loop("rounds", func() {
		for word := range rowUnroll / 2 {
			for half, v := range []vec{low, high} {
				b.load(v, src, (2*word+half)*b.VectorBytes)
				b.binary(addF32, v, v, offset)
				b.binary(addI32, v, v, round)
				b.binary(minU16, v, v, top)
				b.binary(subI32, v, v, offset)
				b.shift(shiftRight, v, v, halfShift)
			}
			b.shift(shiftLeft, high, high, 16)
			b.binary(orBits, low, low, high)
			b.store(dst, word*b.VectorBytes, low)
		}
		b.advance(rowUnroll/2*b.VectorBytes, dst)
		b.advance(rowUnroll*b.VectorBytes, src)
	})
})

var _ = define("fromHalves", "dst src", "rounds", func(b *builder) {
	offset, mask := b.bits(halfOffsetBits), b.bits(0xffff)
	dst, src, low, high := b.get("dst"), b.get("src"), b.vec(), b.vec()
	b.loop("rounds", func() {
		for word := range rowUnroll / 2 {
			b.load(low, src, word*b.VectorBytes)
			b.shift(shiftRight, high, low, 16)
			b.binary(andBits, low, low, mask)
			for half, v := range []vec{low, high} {
				b.shift(shiftLeft, v, v, halfShift)
				b.binary(addI32, v, v, offset)
				b.store(dst, (2*word+half)*b.VectorBytes, v)
			}
		}
		b.advance(rowUnroll*b.VectorBytes, dst)
		b.advance(rowUnroll/2*b.VectorBytes, src)
	})
})
