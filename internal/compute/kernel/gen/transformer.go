package main

import "math"

// These routines give the same bits on every machine: none fuses a multiplication
// with an addition, and all sum along a row in the same order.

// lineBytes is the size of 16 floats, which every machine takes in one round.
const lineBytes = 64

// overLines calls visit with the offset of each vector in a line, for every line, and moves pointers along.
func (b *builder) overLines(visit func(offset int), pointers ...reg) {
	b.sweep("lines", lineBytes, visit, pointers...)
}

// foldRow fills result with a row's terms combined by o, from start on: first down the lines, and then
// across them by halves. term may change the value that it is given.
func (b *builder) foldRow(o op, result vec, start float64, row reg, term func(value vec, at reg, offset int)) {
	b.scope(func() {
		at, value := b.get(row), b.vec()
		parts := many(lineBytes/b.VectorBytes, func() vec { return b.float(start) })
		b.overLines(func(offset int) {
			b.load(value, at, offset)
			term(value, at, offset)
			b.binary(o, parts[offset/b.VectorBytes], parts[offset/b.VectorBytes], value)
		}, at)
		for half := len(parts) / 2; half > 0; half /= 2 {
			for i := range half {
				b.binary(o, parts[i], parts[i], parts[i+half])
			}
		}
		b.reduce(o, parts[0])
		b.binary(orBits, result, parts[0], parts[0])
	})
}

func asItIs(vec, reg, int) {}

// byNumber applies o to v and one of the routine's numbers, which are too many to keep in registers.
func (b *builder) byNumber(o op, dst, v vec, numbers reg, index int) {
	b.scope(func() {
		number := b.vec()
		b.splat(4, number, numbers, 4*index)
		b.binary(o, dst, v, number)
	})
}

var _ = define("standardise", "dst src numbers", "dstStep srcStep lines rows", func(b *builder) {
	const perCount, epsilon = 0, 1
	dst, src, numbers := b.get("dst"), b.get("src"), b.get("numbers")
	one, mean, factor, value := b.float(1), b.vec(), b.vec(), b.vec()
	b.loop("rows", func() {
		b.foldRow(addF32, mean, 0, src, asItIs)
		b.byNumber(mulF32, mean, mean, numbers, perCount)
		b.foldRow(addF32, factor, 0, src, func(value vec, _ reg, _ int) {
			b.binary(subF32, value, value, mean)
			b.binary(mulF32, value, value, value)
		})
		b.byNumber(mulF32, factor, factor, numbers, perCount)
		b.byNumber(addF32, factor, factor, numbers, epsilon)
		b.unary(sqrtF32, factor, factor)
		b.binary(divF32, factor, one, factor)
		to, from := b.get(dst), b.get(src)
		b.overLines(func(offset int) {
			b.load(value, from, offset)
			b.binary(subF32, value, value, mean)
			b.binary(mulF32, value, value, factor)
			b.store(to, offset, value)
		}, to, from)
		b.add(dst, "dstStep")
		b.add(src, "srcStep")
	})
})

// The places in kernel's powerNumbers.
const leastPower, mostPower, powerOffset, geluCubic, geluLinear, highestTerm, lowestTerm = 0, 1, 2, 3, 4, 5, 10

// powerOfTwo replaces x by 2 to the power of x.
func (b *builder) powerOfTwo(x vec, numbers reg) {
	b.scope(func() {
		whole, sum := b.vec(), b.vec()
		b.byNumber(maxF32, x, x, numbers, leastPower)
		b.byNumber(addF32, whole, x, numbers, powerOffset)
		b.byNumber(subF32, sum, whole, numbers, powerOffset)
		b.binary(subF32, x, x, sum)
		b.splat(4, sum, numbers, 4*highestTerm)
		for term := highestTerm + 1; term <= lowestTerm; term++ {
			b.binary(mulF32, sum, sum, x)
			b.byNumber(addF32, sum, sum, numbers, term)
		}
		b.shift(shiftLeft, whole, whole, 23)
		b.binary(addI32, x, sum, whole)
	})
}

var _ = define("softmax", "values numbers", "rowStep lines rows", func(b *builder) {
	values, numbers := b.get("values"), b.get("numbers")
	one, largest, factor := b.float(1), b.vec(), b.vec()
	b.loop("rows", func() {
		b.foldRow(maxF32, largest, -math.MaxFloat32, values, asItIs)
		b.foldRow(addF32, factor, 0, values, func(value vec, at reg, offset int) {
			b.binary(subF32, value, value, largest)
			b.powerOfTwo(value, numbers)
			b.store(at, offset, value)
		})
		b.binary(divF32, factor, one, factor)
		at, value := b.get(values), b.vec()
		b.overLines(func(offset int) {
			b.load(value, at, offset)
			b.binary(mulF32, value, value, factor)
			b.store(at, offset, value)
		}, at)
		b.add(values, "rowStep")
	})
})

var _ = define("gelu", "values numbers", "lines", func(b *builder) {
	values, numbers, one, x, power := b.get("values"), b.get("numbers"), b.float(1), b.vec(), b.vec()
	b.overLines(func(offset int) {
		b.load(x, values, offset)
		b.binary(mulF32, power, x, x)
		b.byNumber(mulF32, power, power, numbers, geluCubic)
		b.byNumber(addF32, power, power, numbers, geluLinear)
		b.binary(mulF32, power, power, x)
		b.byNumber(minF32, power, power, numbers, mostPower)
		b.powerOfTwo(power, numbers)
		b.binary(addF32, power, power, one)
		b.binary(divF32, x, x, power)
		b.store(values, offset, x)
	}, values)
})

var _ = define("shorten", "values", "lines", func(b *builder) {
	values, half, kept, value := b.get("values"), b.bits(0x800), b.bits(0xfffff000), b.vec()
	b.overLines(func(offset int) {
		b.load(value, values, offset)
		b.binary(addI32, value, value, half)
		b.binary(andBits, value, value, kept)
		b.store(values, offset, value)
	}, values)
})
