package main

var _ = define("combineRows", "dst src factors", "srcStep rows rounds", func(b *builder) {
	const width = 16 * 8 // kernel's CombineWidth, in bytes
	dst, columns, factor, x := b.get("dst"), b.get("src"), b.vec(), b.vec()
	sums := many(width/b.VectorBytes, b.vec)
	b.loop("rounds", func() {
		src, factors := b.get(columns), b.get("factors")
		for i, sum := range sums {
			b.load(sum, dst, i*b.VectorBytes)
		}
		b.loop("rows", func() {
			b.splat(8, factor, factors, 0)
			for i, sum := range sums {
				b.load(x, src, i*b.VectorBytes)
				b.mulAdd(8, sum, x, factor)
			}
			b.advance(8, factors)
			b.add(src, "srcStep")
		})
		for i, sum := range sums {
			b.store(dst, i*b.VectorBytes, sum)
		}
		b.advance(width, dst, columns)
	})
})
