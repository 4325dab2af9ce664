package main

var pixelRoutines = []routine{
	{"blendRows", "dst src weights", "srcStep rows rounds", blendRows},
	{"doubleChroma", "dst near far biases", "rounds", doubleChroma},
	{"toRGB", "dst y cb cr matrix", "rounds", toRGB},
	{"readBlocks", "state data slots places", "blocks", extended(readBlocks)},
	{"inverseDCT", "dst batch steps factors", "dstStep rounds", extended(inverseDCT)},
}

// blendRows makes two vectors of bytes in a round. It never masks a byte out of
// its lane: it weighs the lane shifted by 0 to 3 bytes, and as sums wrap around,
// each less 256 times the next is the sum for one byte.
func blendRows(b *builder) {
	const weightBits = 22
	dst, top, step := b.get("dst"), b.get("src"), b.get("srcStep")
	zero, half, highest := b.bits(0), b.bits(1<<(weightBits-1)), b.bits(255<<weightBits)
	b.loop("rounds", func() {
		src, weights := b.copyOf(top), b.get("weights")
		weight, x, product := b.vec(), b.vec(), b.vec()
		sums := many(2, func() []vec { return many(4, func() vec { return b.bits(0) }) })
		b.loop("rows", func() {
			b.splat(4, weight, weights, 0)
			for i, four := range sums {
				b.load(x, src, i*b.bytes)
				for shifts, sum := range four {
					if shifts > 0 {
						b.shift(shiftRight, x, x, 8)
					}
					b.binary(mulI32, product, x, weight)
					b.binary(addI32, sum, sum, product)
				}
			}
			b.add(src, step)
			b.addImm(weights, 4)
		})
		for i, four := range sums {
			for shifts, sum := range four {
				if shifts < 3 {
					b.shift(shiftLeft, x, four[shifts+1], 8)
					b.binary(subI32, sum, sum, x)
				}
				b.binary(addI32, sum, sum, half)
				b.packByte(four[0], sum, zero, highest, weightBits, shifts)
			}
			b.store(dst, i*b.bytes, four[0])
		}
		b.advance(2*b.bytes, dst, top)
	})
}

// packByte clips a fixed-point value and makes it one byte of word, in order from the lowest.
func (b *builder) packByte(word, value, zero, highest vec, fractionBits, place int) {
	b.binary(maxI32, value, value, zero)
	b.binary(minI32, value, value, highest)
	if place == 0 {
		b.shift(shiftRight, word, value, fractionBits)
		return
	}
	b.shift(shiftRight, value, value, fractionBits)
	b.shift(shiftLeft, value, value, 8*place)
	b.binary(orBits, word, word, value)
}

// doubleChroma works on two samples in each lane, 16 bits apart.
func doubleChroma(b *builder) {
	dst, biases := b.get("dst"), b.get("biases")
	low, leftBias, rightBias := b.bits(0x00ff00ff), b.vec(), b.vec()
	b.splat(4, leftBias, biases, 0)
	b.splat(4, rightBias, biases, 4)
	var near, far [3]reg // the samples before, at and after
	for i := range near {
		near[i], far[i] = b.get("near"), b.get("far")
		b.advance(i, near[i], far[i])
	}
	columns, x, spare := many(3, b.vec), b.vec(), b.vec()
	spread := func(v vec, from reg) {
		b.widenPairs(v, from, 0)
		b.shift(shiftLeft, spare, v, 8)
		b.binary(orBits, v, v, spare)
		b.binary(andBits, v, v, low)
	}
	triple := func(v vec) {
		b.binary(addI32, spare, v, v)
		b.binary(addI32, v, v, spare)
	}
	b.loop("rounds", func() {
		for i, column := range columns {
			spread(column, near[i])
			triple(column)
			spread(x, far[i])
			b.binary(addI32, column, column, x)
			b.advance(b.bytes/2, near[i], far[i])
		}
		left, centre, right := columns[0], columns[1], columns[2]
		triple(centre)
		for _, side := range [][2]vec{{left, leftBias}, {right, rightBias}} {
			b.binary(addI32, side[0], side[0], centre)
			b.binary(addI32, side[0], side[0], side[1])
			b.shift(shiftRight, side[0], side[0], 4)
			b.binary(andBits, side[0], side[0], low)
		}
		b.shift(shiftLeft, right, right, 8)
		b.binary(orBits, left, left, right)
		b.store(dst, 0, left)
		b.addImm(dst, b.bytes)
	})
}

func toRGB(b *builder) {
	dst, matrix := b.get("dst"), b.get("matrix")
	planes := []reg{b.get("y"), b.get("cb"), b.get("cr")}
	low, zero, highest := b.bits(0xff), b.bits(0), b.bits(255<<16)
	factors, samples := many(5, b.vec), many(3, b.vec)
	for i, factor := range factors {
		b.splat(4, factor, matrix, 4*i)
	}
	y, cb, cr := samples[0], samples[1], samples[2]
	terms := [3][][2]vec{{{cr, factors[1]}}, {{cb, factors[2]}, {cr, factors[3]}}, {{cb, factors[4]}}}
	word, sum, product := b.vec(), b.vec(), b.vec()
	b.loop("rounds", func() {
		for i, sample := range samples {
			b.widen(sample, planes[i], 0)
			b.binary(andBits, sample, sample, low)
		}
		b.binary(mulI32, y, y, factors[0])
		for channel, pairs := range terms {
			b.splat(4, sum, matrix, 4*(len(factors)+channel))
			b.binary(addI32, sum, sum, y)
			for _, pair := range pairs {
				b.binary(mulI32, product, pair[0], pair[1])
				b.binary(addI32, sum, sum, product)
			}
			b.packByte(word, sum, zero, highest, 16, channel)
		}
		b.store(dst, 0, word)
		b.advance(b.bytes/4, planes...)
		b.addImm(dst, b.bytes)
	})
}
