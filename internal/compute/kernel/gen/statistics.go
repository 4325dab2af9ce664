package main

import "fmt"

// sumAndKeep takes four rows at a time, to load and store the sums less often.
var _ = define("sumAndKeep", "sums kept end values orders", "rowBytes vectors fours", func(b *builder) {
	zero, x, negated, sums := b.zero(), b.vec(), b.vec(), many(2, b.vec)
	values, rowBytes, kept, orders, p := b.get("values"), b.get("rowBytes"), b.get("kept"), b.get("orders"), b.reg()
	down := func(from reg, lines int, visit func(int)) {
		b.move(p, from)
		for i := range lines {
			visit(i)
			b.add(p, rowBytes)
		}
	}
	b.loop("fours", func() {
		column := b.get("sums")
		b.loop("vectors", func() {
			down(column, len(sums), func(i int) { b.load(sums[i], p, 0) })
			down(values, 4, func(int) {
				b.load(x, p, 0)
				b.prefetch(p, 8192) // the next chunk, which would wait while this one is tallied
				b.binary(addF32, sums[0], sums[0], x)
				b.mulAdd(4, sums[1], x, x)
				b.binary(subI32, negated, zero, x)
				b.storeChosen(kept, orders, x, negated)
			})
			down(column, len(sums), func(i int) { b.store(p, 0, sums[i]) })
			b.advance(b.VectorBytes, column, values)
		})
		for range 3 {
			b.add(values, rowBytes)
		}
	})
	b.storeScalar(4, b.get("end"), 0, kept)
})

// scalarRound is the number of values in a round of tally and sumEntries.
const scalarRound = 16

// entryAddress puts on wasm's stack the address of the table's entry whose uint16 index is in memory.
func entryAddress(table, from reg, offset, log2Size int) string {
	return fmt.Sprintf("%s; I32Load16U $%d; I32Const $%d; I32Shl; %s; I32Add",
		address(from), offset, log2Size, address(table))
}

var _ = define("tally", "table values", "unit rounds", func(b *builder) {
	table, values, unit := b.get("table"), b.get("values"), b.get("unit")
	b.loop("rounds", func() {
		for i := range scalarRound {
			// A value's upper half selects the uint64 to which it is added, with unit.
			b.x86("MOVL %d(%s), R15; ADDQ %s, R15", 4*i, values, unit)
			b.x86("MOVWLZX %d(%s), AX; ADDQ R15, (%s)(AX*8)", 4*i+2, values, table)
			b.neon("MOVWU %d(%s), R14; LSR $16, R14, R13; MOVD (%s)(R13<<3), R15", 4*i, values, table)
			b.neon("ADD %s, R14; ADD R14, R15; MOVD R15, (%s)(R13<<3)", unit, table)
			b.wasm("%s; I64ExtendI32U; Set R15", entryAddress(table, values, 4*i+2, 3))
			b.wasm("%s; %[1]s; I64Load $0; %s; I64Load32U $%d; Get %s; I64Add; I64Add; I64Store $0",
				address("R15"), address(values), 4*i, unit)
		}
		b.advance(4*scalarRound, values)
	})
})

var _ = define("sumEntries", "sums table values", "rounds rows", func(b *builder) {
	sums, table, values, halves := b.get("sums"), b.get("table"), b.get("values"), many(2, b.reg)
	b.loop("rows", func() {
		for _, half := range halves {
			b.move(half, 0)
		}
		b.loop("rounds", func() {
			for i := range scalarRound {
				sum, upper := halves[i%2], 4*i+2
				b.x86("MOVWLZX %d(%s), AX; ADDL (%s)(AX*4), %s", upper, values, table, sum)
				b.neon("MOVHU %d(%s), R14; MOVWU (%s)(R14<<2), R15; ADD R15, %s", upper, values, table, sum)
				b.wasm("Get %s; %s; I64Load32U $0; I64Add; Set %[1]s", sum, entryAddress(table, values, upper, 2))
			}
			b.advance(4*scalarRound, values)
		})
		b.add(halves[0], halves[1])
		b.storeScalar(4, sums, 0, halves[0])
		b.advance(4, sums)
	})
})
