package main

// rowUnroll is the number of vectors in one round of most routines here.
const rowUnroll = 4

func init() {
	for size, bits := range map[int]string{4: "32", 8: "64"} {
		define("axpy"+bits, "dst src factor", "rounds", func(b *builder) { axpy(b, size, size, b.load) })
		define("dot"+bits, "sums x y", "rounds", func(b *builder) { dot(b, size) })
	}
	define("axpyBytes", "dst src factor", "rounds", func(b *builder) { axpy(b, 4, 1, b.loadInt8) })
	define("scaleEach", "dst src", "rounds", func(b *builder) { combineInPlace(b, mulF32, "rounds", rowUnroll) })
	define("raise", "dst src", "vectors", func(b *builder) { combineInPlace(b, maxI32, "vectors", 1) })
}

// axpy takes the sizes of the elements of dst and of src, and the way to load those of src as floats.
func axpy(b *builder, size, srcSize int, loadSrc func(dst vec, from reg, offset int)) {
	dst, src, factor, sum, x := b.get("dst"), b.get("src"), b.vec(), b.vec(), b.vec()
	b.splat(size, factor, b.get("factor"), 0)
	b.loop("rounds", func() {
		for i := range rowUnroll {
			loadSrc(x, src, i*b.VectorBytes/size*srcSize)
			b.load(sum, dst, i*b.VectorBytes)
			b.mulAdd(size, sum, x, factor)
			b.store(dst, i*b.VectorBytes, sum)
		}
		b.advance(rowUnroll*b.VectorBytes, dst)
		b.advance(rowUnroll*b.VectorBytes/size*srcSize, src)
	})
}

// dot leaves one partial sum in each lane of the vector at sums.
func dot(b *builder, size int) {
	x, y, u, v := b.get("x"), b.get("y"), b.vec(), b.vec()
	sums := many(rowUnroll, b.zero)
	b.sweep("rounds", rowUnroll*b.VectorBytes, func(offset int) {
		b.load(u, x, offset)
		b.load(v, y, offset)
		b.mulAdd(size, sums[offset/b.VectorBytes], u, v)
	}, x, y)
	for _, sum := range sums[1:] {
		b.binary(floats[size].add, sums[0], sums[0], sum)
	}
	b.store(b.get("sums"), 0, sums[0])
}

// combineInPlace sets dst to dst op src, so many vectors at a time.
func combineInPlace(b *builder, o op, count string, unroll int) {
	dst, src, x, y := b.get("dst"), b.get("src"), b.vec(), b.vec()
	b.sweep(count, unroll*b.VectorBytes, func(offset int) {
		b.load(x, dst, offset)
		b.load(y, src, offset)
		b.binary(o, x, x, y)
		b.store(dst, offset, x)
	}, dst, src)
}

var _ = define("centre", "values squares means", "rounds", func(b *builder) {
	values, squares, means := b.get("values"), b.get("squares"), b.get("means")
	value, mean, sum := b.vec(), b.vec(), b.vec()
	b.sweep("rounds", rowUnroll*b.VectorBytes, func(offset int) {
		b.load(value, values, offset)
		b.load(mean, means, offset)
		b.load(sum, squares, offset)
		b.binary(subF32, value, value, mean)
		b.mulAdd(4, sum, value, value)
		b.store(values, offset, value)
		b.store(squares, offset, sum)
	}, values, squares, means)
})

// expand finds each 12-bit word's phrase, of 16 bytes, in the 16 bits that hold the word.
var _ = define("expand", "dst phrases words", "pairs", func(b *builder) {
	dst, phrases, words, field := b.get("dst"), b.get("phrases"), b.get("words"), b.reg()
	b.loop("pairs", func() {
		for word := range 2 {
			if b.loadScalar(2, field, words, word); word == 0 {
				b.scalar(left, field, field, 4)
			}
			b.scalar(and, field, field, 0xfff0)
			b.add(field, phrases)
			b.copy16Bytes(dst, field)
			b.loadScalar(1, field, field, 15)
			b.scalar(and, field, field, 0xf)
			b.add(dst, field)
		}
		b.advance(3, words)
	})
})

var _ = define("rectify", "values bias", "vectors rows", func(b *builder) {
	values, zero, v, shift := b.get("values"), b.zero(), b.vec(), b.vec()
	b.loop("rows", func() {
		bias := b.get("bias")
		b.loop("vectors", func() {
			b.load(v, values, 0)
			b.load(shift, bias, 0)
			b.rectify(v, shift, zero)
			b.store(values, 0, v)
			b.advance(b.VectorBytes, values, bias)
		})
	})
})

// overSquares calls visit for each vector of a row of pooled pixels, with the
// addresses of the four that it stands for. It moves the pooled pointers along.
func (b *builder) overSquares(pooled []reg, visit func(corners []reg)) {
	pixel, corners := b.get("pixelBytes"), many(4, func() reg { return b.get("squares") })
	b.add(corners[1], pixel)
	b.add(corners[2], "rowStep")
	b.move(corners[3], corners[2])
	b.add(corners[3], pixel)
	b.loop("pixels", func() {
		b.loop("vectors", func() {
			visit(corners)
			b.advance(b.VectorBytes, append(corners, pooled...)...)
		})
		b.advance(pixel, corners...)
	})
}

// squareArgs are the integers that overSquares reads.
const squareArgs = "rowStep pixelBytes vectors pixels"

var _ = define("maxPool", "dst squares", squareArgs, func(b *builder) {
	dst, best, v := b.get("dst"), b.vec(), b.vec()
	b.overSquares([]reg{dst}, func(corners []reg) {
		b.load(best, corners[0], 0)
		for _, corner := range corners[1:] {
			b.load(v, corner, 0)
			b.binary(maxI32, best, best, v)
		}
		b.store(dst, 0, best)
	})
})
