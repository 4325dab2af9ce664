package main

// sortRowBytes is the size of kernel.SortColumns int16.
const sortRowBytes = 64

// Batcher's odd-even merge sort of eight values. The second line merges two sorted fours.
var eightSorter = [][2]int{
	{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {1, 2}, {5, 6},
	{0, 4}, {1, 5}, {2, 6}, {3, 7}, {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6},
}

// The last three stages of a bitonic merge.
var eightFinisher = [][2]int{
	{0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7},
}

func init() {
	for name, pairs := range map[string][][2]int{
		"sortEights": eightSorter, "mergeEights": eightSorter[10:],
		"finishEights": eightFinisher, "finishFours": eightFinisher[4:], "finishTwos": eightFinisher[8:],
	} {
		define(name, "values offsets", "groups", func(b *builder) { exchange(b, pairs) })
	}
}

// exchange orders pairs of rows in each group of eight.
func exchange(b *builder, pairs [][2]int) {
	values, offsets, rows := b.get("values"), b.get("offsets"), many(8, b.reg)
	v, spare := many(8, b.vec), b.vec()
	b.loop("groups", func() {
		for i, row := range rows {
			b.loadScalar(4, row, offsets, 4*i)
			b.add(row, values)
		}
		for offset := 0; offset < sortRowBytes; offset += b.VectorBytes {
			for i, row := range rows {
				b.load(v[i], row, offset)
			}
			for _, pair := range pairs {
				low, high := v[pair[0]], v[pair[1]]
				b.binary(minU16, spare, low, high)
				b.binary(maxU16, high, low, high)
				v[pair[0]], spare = spare, low
			}
			for i, row := range rows {
				b.store(row, offset, v[i])
			}
		}
		b.advance(4*len(rows), offsets)
	})
}

// As in kernel: the bits that a key drops, and those that make it a float again.
const keyShift, keyExponent = 12, 64 << 23

var _ = define("sortKeys", "keys low high floor", "rounds", func(b *builder) {
	keys, low, high := b.get("keys"), b.get("low"), b.get("high")
	floor, zero, upper, x, y := b.vec(), b.zero(), b.bits(0xffff0000), b.vec(), b.vec()
	b.splat(4, floor, b.get("floor"), 0)
	b.sweep("rounds", lineBytes, func(offset int) {
		b.load(x, low, offset)
		b.load(y, high, offset)
		for _, v := range []vec{x, y} {
			b.binary(subI32, v, v, floor)
			b.binary(maxI32, v, v, zero)
		}
		b.shift(shiftRight, x, x, keyShift)
		b.shift(shiftLeft, y, y, 16-keyShift)
		b.binary(andBits, y, y, upper)
		b.binary(orBits, x, x, y)
		b.store(keys, offset, x)
	}, keys, low, high)
})

// keyGinis takes two vectors at a time where a row has them, so that more sums are under way.
var _ = define("keyGinis", "ginis keys count", "rows", func(b *builder) {
	ginis, field, exponent, x, half := b.get("ginis"), b.bits(0xffff<<keyShift), b.bits(keyExponent), b.vec(), b.vec()
	together := min(2, sortRowBytes/b.VectorBytes)
	for first := 0; first < sortRowBytes; first += together * b.VectorBytes {
		b.scope(func() {
			keys, totals, running := b.get("keys"), many(2*together, b.zero), many(2*together, b.zero)
			b.loop("rows", func() {
				for i, total := range totals {
					if i%2 == 0 {
						b.load(x, keys, first+i/2*b.VectorBytes)
						b.shift(shiftLeft, half, x, keyShift)
					} else {
						b.shift(shiftRight, half, x, 16-keyShift)
					}
					b.binary(andBits, half, half, field)
					b.binary(orBits, half, half, exponent)
					b.binary(addF32, total, total, half)
					b.binary(addF32, running[i], running[i], total)
				}
				b.advance(sortRowBytes, keys)
			})
			n, one := half, b.float(1)
			b.splat(4, n, b.get("count"), 0)
			for i, total := range totals {
				b.binary(divF32, x, running[i], total)
				b.binary(addF32, x, x, x)
				b.binary(subF32, x, one, x)
				b.binary(addF32, x, x, n)
				b.binary(divF32, x, x, n)
				b.store(ginis, i%2*sortRowBytes+first+i/2*b.VectorBytes, x)
			}
		})
	}
})
