package main

// A batch of 16 blocks has 33 lines with 4 bytes of each block. Spare lines
// follow: 32 for the first pass's results, and 8 for a column that awaits its pair.
const (
	dctLine                  = 16 * 4
	dctBetween, dctFirstHalf = 33 * dctLine, 65 * dctLine
)

// inverseDCT has a block in each lane, so neither pass needs a transpose.
var _ = define("inverseDCT", "dst batch steps factors", "dstStep rounds", func(b *builder) {
	batch, factors := b.get("batch"), b.get("factors")
	order := b.vec()
	b.loop("rounds", func() {
		lines, steps := b.get(batch), b.get("steps")
		b.setPattern(order, bytePattern{0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15})
		b.loop(4, func() {
			bias := b.bits(1 << 10)
			for column := range 2 {
				b.scope(func() {
					pairs, spare := many(4, b.vec), b.vec()
					for i, pair := range pairs {
						b.load(pair, lines, (4*column+i)*dctLine)
						b.splat(4, spare, steps, 4*(4*column+i))
						b.binary(mulI16, pair, pair, spare)
					}
					for y, v := range b.inverseDCT8(pairs, spare, bias, factors) {
						b.shift(shiftRightSigned, v, v, 11)
						if column == 0 {
							b.store(batch, dctFirstHalf+y*dctLine, v)
							continue
						}
						b.load(spare, batch, dctFirstHalf+y*dctLine)
						b.narrow(toInt16, v, spare, v)
						b.pickBytes(v, order)
						b.store(lines, dctBetween+y*dctLine, v)
					}
				})
			}
			zero := b.zero()
			for i := range 8 {
				b.store(lines, i*dctLine, zero)
			}
			b.advance(8*dctLine, lines)
			b.advance(8*4, steps)
		})

		dst := b.get("dst")
		b.move(lines, batch)
		b.setPattern(order, fourByFour)
		bias := b.bits(128<<18 + 1<<17)
		b.loop(8, func() {
			pairs, spare := many(4, b.vec), b.vec()
			for i, pair := range pairs {
				b.load(pair, lines, dctBetween+8*i*dctLine)
			}
			x := b.inverseDCT8(pairs, spare, bias, factors)
			for _, v := range x {
				b.shift(shiftRightSigned, v, v, 18)
			}
			b.interleave(x[:4], order)
			b.interleave(x[4:], order)
			for i, zip := range zips[4] {
				b.zip(zip, spare, x[0], x[4])
				b.storeParts(dst, 16*i, 32, spare)
			}
			b.advance(dctLine, lines)
			b.add(dst, "dstStep")
		})
		b.advance(b.VectorBytes, batch)
		b.advanceArg(2*b.VectorBytes, "dst")
	})
})

// inverseDCT8 is laid out as its twin in package kernel is, and returns eight new registers.
func (b *builder) inverseDCT8(pairs []vec, spare, bias vec, factors reg) []vec {
	out := many(8, b.vec)
	dot := func(dst vec, pair, factor int) {
		b.splat(4, dst, factors, 4*factor)
		b.dotPairs(dst, pairs[pair], dst)
	}
	butterfly := func(i, j int, term vec) {
		b.binary(subI32, out[j], out[i], term)
		b.binary(addI32, out[i], out[i], term)
	}
	for i := range 2 {
		dot(out[i], 0, i)
		b.binary(addI32, out[i], out[i], bias)
		dot(spare, 1, 2+i)
		butterfly(i, 3-i, spare)
	}
	for i := range 4 {
		dot(spare, 2, 4+2*i)
		dot(out[7-i], 3, 5+2*i)
		b.binary(addI32, spare, spare, out[7-i])
		butterfly(i, 7-i, spare)
	}
	return out
}
