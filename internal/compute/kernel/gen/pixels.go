package main

// interleave clips four vectors of int32, and makes them the bytes of each lane of the first.
func (b *builder) interleave(four []vec, transposing vec) {
	b.narrowFour(toUint8, four)
	b.pickBytes(four[0], transposing)
}

func init() {
	blend("blendRows", 4)
	blend("blendRGB", 3)
}

// blend makes two vectors of bytes in a round. It never masks a byte out of its
// lane: it weighs the lane shifted by each number of bytes, and as sums wrap
// around, each less 256 times the next is the sum for one byte.
func blend(name string, channels int) {
	const weightBits = 22
	define(name, "dst src weights", "srcStep rows rounds", func(b *builder) {
		dst, top, step := b.get("dst"), b.get("src"), b.get("srcStep")
		half, order, zero := b.bits(1<<(weightBits-1)), b.pattern(fourByFour), b.zero()
		b.loop("rounds", func() {
			src, weights := b.get(top), b.get("weights")
			weight, x, product := b.vec(), b.vec(), b.vec()
			sums := many(2, func() []vec { return many(channels, b.zero) })
			b.loop("rows", func() {
				b.splat(4, weight, weights, 0)
				for i, lane := range sums {
					b.load(x, src, i*b.VectorBytes)
					for shifts, sum := range lane {
						if shifts > 0 {
							b.shift(shiftRight, x, x, 8)
						}
						b.binary(mulI32, product, x, weight)
						b.binary(addI32, sum, sum, product)
					}
				}
				b.add(src, step)
				b.advance(4, weights)
			})
			for i, lane := range sums {
				for shifts, sum := range lane {
					if shifts+1 < channels {
						b.shift(shiftLeft, x, lane[shifts+1], 8)
						b.binary(subI32, sum, sum, x)
					}
					b.binary(addI32, sum, sum, half)
					b.shift(shiftRightSigned, sum, sum, weightBits)
				}
				b.interleave(append(lane, zero), order)
				b.store(dst, i*b.VectorBytes, lane[0])
			}
			b.advance(2*b.VectorBytes, dst, top)
		})
	})
}

// doubleChroma makes a left and a right sample in each 16-bit lane.
var _ = define("doubleChroma", "dst near far biases", "rounds", func(b *builder) {
	dst, biases := b.get("dst"), b.get("biases")
	three, low, leftBias, rightBias := b.bits(0x00030003), b.bits(0x00ff00ff), b.vec(), b.vec()
	high := b.bits(0xff00ff00)
	b.splat(4, leftBias, biases, 0)
	b.splat(4, rightBias, biases, 4)
	var near, far [3]reg // the samples before, at and after
	for i := range near {
		near[i], far[i] = b.get("near"), b.get("far")
		b.advance(i, near[i], far[i])
	}
	columns, x := many(3, b.vec), b.vec()
	b.loop("rounds", func() {
		for i, column := range columns {
			b.loadUint8To16(column, near[i])
			b.binary(mulI16, column, column, three)
			b.loadUint8To16(x, far[i])
			b.binary(addI16, column, column, x)
			b.advance(b.VectorBytes/2, near[i], far[i])
		}
		before, centre, after := columns[0], columns[1], columns[2]
		b.binary(mulI16, centre, centre, three)
		for _, side := range [][2]vec{{before, leftBias}, {after, rightBias}} {
			b.binary(addI16, side[0], side[0], centre)
			b.binary(addI16, side[0], side[0], side[1])
		}
		b.shift(shiftRight, before, before, 4)
		b.binary(andBits, before, before, low)
		b.shift(shiftLeft, after, after, 4)
		b.binary(andBits, after, after, high)
		b.binary(orBits, before, before, after)
		b.store(dst, 0, before)
		b.advance(b.VectorBytes, dst)
	})
})

// toRGB never shifts a sum into place: its upper half is the level, as an int16 to be clipped.
var _ = define("toRGB", "dst y cb cr matrix", "rounds", func(b *builder) {
	dst, matrix := b.get("dst"), b.get("matrix")
	planes := []reg{b.get("y"), b.get("cb"), b.get("cr")}
	upper, spreading := b.bits(0xffff0000), b.pattern(bytesToLanes)
	order := b.pattern(bytePattern{1, 8, 9, zeroByte, 3, 10, 11, zeroByte, 5, 12, 13, zeroByte, 7, 14, 15, zeroByte})
	factors, samples := many(5, b.vec), many(3, b.vec)
	for i, factor := range factors {
		b.splat(4, factor, matrix, 4*i)
	}
	y, cb, cr, green, spare := samples[0], samples[1], samples[2], b.vec(), b.vec()
	b.loop("rounds", func() {
		for i, sample := range samples {
			b.loadUint8To32(sample, planes[i], spreading)
		}
		b.binary(mulI32, y, y, factors[0])
		b.binary(mulI32, green, cb, factors[2])
		b.binary(mulI32, spare, cr, factors[3])
		b.binary(addI32, green, green, spare)
		red, blue := cr, cb
		b.binary(mulI32, red, cr, factors[1])
		b.binary(mulI32, blue, cb, factors[4])
		for channel, sum := range []vec{red, green, blue} {
			b.splat(4, spare, matrix, 4*(len(factors)+channel))
			b.binary(addI32, sum, sum, spare)
			b.binary(addI32, sum, sum, y)
		}
		b.shift(shiftRight, green, green, 16)
		b.binary(andBits, blue, blue, upper)
		b.binary(orBits, green, green, blue)
		b.narrow(toUint8, red, red, green)
		b.pickBytes(red, order)
		b.store(dst, 0, red)
		b.advance(b.VectorBytes/4, planes...)
		b.advance(b.VectorBytes, dst)
	})
})
