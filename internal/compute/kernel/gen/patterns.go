package main

const taps = 9

var _ = define("sumPatterns", "dst levels patterns", "dstStep levelStep vectors", func(b *builder) {
	dst, levels := b.get("dst"), b.get("levels")
	amounts, sum, weight := many(taps, b.vec), b.vec(), b.vec()
	b.loop("vectors", func() {
		from, to, patterns := b.get(levels), b.get(dst), b.get("patterns")
		for _, amount := range amounts {
			b.loadInt8(amount, from, 0)
			b.add(from, "levelStep")
		}
		for range taps {
			b.splat(4, sum, patterns, 0)
			b.binary(mulF32, sum, sum, amounts[0])
			for i := 1; i < taps; i++ {
				b.splat(4, weight, patterns, 4*i)
				b.mulAdd(4, sum, weight, amounts[i])
			}
			b.store(to, 0, sum)
			b.add(to, "dstStep")
			b.advance(4*taps, patterns)
		}
		b.advance(b.VectorBytes, dst)
		b.advance(b.VectorBytes/4, levels)
	})
})
