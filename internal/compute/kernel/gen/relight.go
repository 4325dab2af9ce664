package main

// relight has one pixel in each lane.
var _ = define("relight", "dst src slopes offsets chromas", "vectors", func(b *builder) {
	dst, src, slopes, offsets := b.get("dst"), b.get("src"), b.get("slopes"), b.get("offsets")
	chromas := b.get("chromas")
	luma := []vec{b.float(0.299), b.float(0.587), b.float(0.114)}
	zero, lowByte, signBit, one := b.zero(), b.bits(255), b.bits(1<<31), b.float(1)
	middle, half, round := b.float(127.5), b.float(128), b.float(roundingOffset)
	pixels, change := b.vec(), b.vec()
	colourOf := func(level vec, colour int) {
		b.shift(shiftLeft, level, pixels, 24-8*colour)
		b.shift(shiftRight, level, level, 24)
	}
	b.loop("vectors", func() {
		b.load(pixels, src, 0)
		light := b.zero()
		b.scope(func() {
			x, room := b.vec(), b.vec()
			for colour, weight := range luma {
				colourOf(x, colour)
				b.unary(toF32, x, x)
				b.mulAdd(4, light, x, weight)
			}
			b.load(x, slopes, 0)
			b.load(change, offsets, 0)
			b.mulAdd(4, change, x, light)

			b.binary(andBits, x, change, signBit)
			b.binary(orBits, x, x, one) // the change's sign
			b.binary(subF32, room, middle, light)
			b.binary(mulF32, room, room, x)
			b.binary(addF32, room, room, half)
			b.binary(mulF32, x, x, change)
			b.binary(addF32, x, x, room)
			b.binary(divF32, x, room, x) // Ease
			b.binary(mulF32, change, change, x)
		})

		// Each level moves by the change less chroma * light, plus chroma * level.
		painted, level, chroma := b.vec(), b.vec(), b.vec()
		b.load(chroma, chromas, 0)
		b.binary(mulF32, light, light, chroma)
		b.binary(subF32, change, change, light)
		step := light // whose register is free now
		b.shift(shiftRight, painted, pixels, 24)
		for colour := 2; colour >= 0; colour-- {
			colourOf(level, colour)
			b.unary(toF32, step, level)
			b.binary(mulF32, step, step, chroma)
			b.binary(addF32, step, step, change)
			b.binary(addF32, step, step, round)
			b.binary(subI32, step, step, round)
			b.binary(addI32, level, level, step)
			b.binary(maxI32, level, level, zero)
			b.binary(minU16, level, level, lowByte)
			b.shift(shiftLeft, painted, painted, 8)
			b.binary(orBits, painted, painted, level)
		}
		b.store(dst, 0, painted)
		b.advance(b.VectorBytes, dst, src, slopes, offsets, chromas)
	})
})
