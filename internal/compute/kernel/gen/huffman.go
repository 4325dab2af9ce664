package main

// readBlocks is laid out as its twin in package kernel is, but keeps 56 bits or
// more in a register. That is enough for a short symbol and any other.
var _ = define("readBlocks", "state data slots places", "blocks", func(b *builder) {
	const shortBits, longBits = 11, 6
	slot, amount := b.get("slots"), b.reg() // only the second register can hold a shift's amount
	data, places := b.get("data"), b.get("places")
	bits, count, table, block := b.reg(), b.reg(), b.reg(), b.reg()
	k, symbol, value, spare := b.reg(), b.reg(), b.reg(), b.reg()
	reversing := b.pattern(reversedBytes)

	// Bits past the count are loaded again next time, which spares a branch.
	refill := func() {
		b.loadBigEndian(spare, data, reversing)
		b.move(amount, count)
		b.scalar(right, spare, spare, amount)
		b.scalar(or, bits, bits, spare)
		b.scalar(xor, spare, count, 63)
		b.scalar(right, spare, spare, 3)
		b.add(data, spare)
		b.scalar(or, count, count, 56)
	}
	read := func() {
		b.scalar(right, spare, bits, 64-shortBits)
		b.loadElement(4, symbol, table, spare)
		b.scalar(and, spare, symbol, 0xff)
		b.ifZero(spare, func() {
			refill()
			b.scalar(right, spare, bits, 64-shortBits-longBits)
			b.scalar(and, spare, spare, 1<<longBits-1)
			b.scalar(right, symbol, symbol, 16)
			b.add(spare, symbol)
			b.loadElement(4, symbol, table, spare)
			b.scalar(and, spare, symbol, 0xff)
		})
		b.move(value, bits)
		b.move(amount, symbol)
		b.scalar(left, bits, bits, amount)
		b.scalar(minus, count, count, spare)
		b.negate(amount)
		b.scalar(right, value, value, amount)
		b.scalar(right, spare, symbol, 16)
		b.add(value, spare)
		b.scalar(right, symbol, symbol, 8)
		b.scalar(and, symbol, symbol, 0xff)
		b.add(k, symbol)
	}

	b.move(spare, "state")
	b.loadScalar(4, k, spare, 0)
	b.scalar(right, spare, k, 3)
	b.add(data, spare)
	b.move(bits, 0)
	b.move(count, 0)
	refill()
	b.scalar(and, amount, k, 7)
	b.scalar(left, bits, bits, amount)
	b.scalar(minus, count, count, amount)
	b.loop("blocks", func() {
		b.loadScalar(8, table, slot, 0)
		b.move(k, 0)
		refill()
		read()
		b.loadScalar(8, block, slot, 24)
		b.loadScalar(2, spare, block, 0)
		b.add(value, spare)
		b.storeScalar(2, block, 0, value)
		b.loadScalar(8, block, slot, 16)
		b.storeScalar(2, block, 0, value)
		b.loadScalar(8, table, slot, 8)
		b.forever(func(stopIfAbove func(reg, int)) {
			for i := range 2 {
				stopIfAbove(k, 62)
				if i == 0 {
					refill()
				}
				read()
				b.loadElement(2, spare, places, k)
				b.add(spare, block)
				b.storeScalar(2, spare, 0, value)
			}
		})
		b.move(spare, "state")
		b.loadScalar(4, value, spare, 4)
		b.scalar(or, value, value, k)
		b.storeScalar(4, spare, 4, value)
		b.advance(32, slot)
	})
	b.move(spare, "data")
	b.scalar(minus, data, data, spare)
	b.scalar(left, data, data, 3)
	b.scalar(minus, data, data, count)
	b.move(spare, "state")
	b.storeScalar(4, spare, 0, data)
})
