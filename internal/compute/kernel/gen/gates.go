package main

// These routines compare by subtracting the bits of floats that are not
// negative, and find the answer in the sign.
const signBit = 1 << 31

// pushSign shifts marks down by one bit and puts the sign of x on top. It spoils x.
func (b *builder) pushSign(marks, x, sign vec) {
	b.shift(shiftRight, marks, marks, 1)
	b.binary(andBits, x, x, sign)
	b.binary(orBits, marks, marks, x)
}

// keepIf sets dst to x in the lanes where that bit of marks is set, and to 0 in the others.
func (b *builder) keepIf(dst, x, marks vec, bit int) {
	b.shift(shiftLeft, dst, marks, 31-bit)
	b.shift(shiftRightSigned, dst, dst, 31)
	b.binary(andBits, dst, dst, x)
}

// A block is 32 vectors, which make one vector of marks.
var _ = define("markActive", "marks values", "blocks", func(b *builder) {
	marks, values, zero, sign, x := b.get("marks"), b.get("values"), b.zero(), b.bits(signBit), b.vec()
	b.loop("blocks", func() {
		word := b.zero()
		for i := range 32 {
			b.load(x, values, i*b.VectorBytes)
			b.binary(subI32, x, zero, x)
			b.pushSign(word, x, sign)
		}
		b.store(marks, 0, word)
		b.advance(b.VectorBytes, marks)
		b.advance(32*b.VectorBytes, values)
	})
})

var _ = define("keepMarked", "values marks", "blocks", func(b *builder) {
	values, marks, word, x, kept := b.get("values"), b.get("marks"), b.vec(), b.vec(), b.vec()
	b.loop("blocks", func() {
		b.load(word, marks, 0)
		for i := range 32 {
			b.load(x, values, i*b.VectorBytes)
			b.keepIf(kept, x, word, i)
			b.store(values, i*b.VectorBytes, kept)
		}
		b.advance(b.VectorBytes, marks)
		b.advance(32*b.VectorBytes, values)
	})
})

var _ = define("markMaxima", "marks squares", squareArgs, func(b *builder) {
	marks, zero, sign := b.get("marks"), b.zero(), b.bits(signBit)
	values, best, open, word := many(4, b.vec), b.vec(), b.vec(), b.vec()
	b.overSquares([]reg{marks}, func(corners []reg) {
		b.constant(best, 0)
		for i, corner := range corners {
			b.load(values[i], corner, 0)
			b.binary(maxI32, best, best, values[i])
		}
		// The sign of open says that there is a maximum to mark, and no corner has had it yet.
		b.binary(subI32, open, zero, best)
		b.binary(andBits, open, open, sign)
		b.constant(word, 0)
		for _, x := range values {
			b.binary(subI32, x, x, best)
			b.binary(andBits, x, x, open) // still open, as this corner is less
			b.binary(subI32, open, open, x)
			b.pushSign(word, open, sign)
			b.binary(orBits, open, x, x)
		}
		b.store(marks, 0, word)
	})
})

var _ = define("unpool", "squares pooled marks", squareArgs, func(b *builder) {
	pooled, marks, x, word, kept := b.get("pooled"), b.get("marks"), b.vec(), b.vec(), b.vec()
	b.overSquares([]reg{pooled, marks}, func(corners []reg) {
		b.load(x, pooled, 0)
		b.load(word, marks, 0)
		for i, corner := range corners {
			b.keepIf(kept, x, word, 28+i)
			b.store(corner, 0, kept)
		}
	})
})
