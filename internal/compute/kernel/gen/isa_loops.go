package main

// newLabel is unique within a routine, which on x86 holds the text of two machines.
func (b *builder) newLabel(prefix string) string {
	b.labels++
	return numbered(prefix+b.Name+"_", b.labels)
}

// loop runs body count times, which may be 0. It frees the registers that body takes.
func (b *builder) loop(count operand, body func()) {
	b.scope(func() {
		counter, top, end := b.get(count), b.newLabel("loop"), b.newLabel("done")
		b.x86("TESTQ %s, %[1]s; JZ %s\n%s:", counter, end, top)
		b.neon("CBZ %s, %s\n%s:", counter, end, top)
		b.wasm("%s; If; Loop", address(counter))
		body()
		b.x86("DECQ %s; JNZ %s\n%s:", counter, top, end)
		b.neon("SUB $1, %s; CBNZ %[1]s, %s\n%s:", counter, top, end)
		b.wasm("Get %s; I64Const $-1; I64Add; Set %[1]s; %s; BrIf $0; End; End", counter, address(counter))
	})
}

// sweep is a loop that calls visit with the offset of each vector in so many bytes, and moves pointers past them.
func (b *builder) sweep(count string, bytes int, visit func(offset int), pointers ...reg) {
	b.loop(count, func() {
		for offset := 0; offset < bytes; offset += b.VectorBytes {
			visit(offset)
		}
		b.advance(bytes, pointers...)
	})
}

func (b *builder) ifZero(r reg, body func()) {
	end := b.newLabel("skip")
	b.x86("TESTQ %s, %[1]s; JNZ %s", r, end)
	b.neon("CBNZ %s, %s", r, end)
	b.wasm("Get %s; I64Eqz; If", r)
	body()
	b.x86("%s:", end)
	b.neon("%s:", end)
	b.wasm("End")
}

// forever repeats body until it stops, which it does outside any ifZero.
func (b *builder) forever(body func(stopIfAbove func(r reg, limit int))) {
	top, end := b.newLabel("loop"), b.newLabel("done")
	b.x86("%s:", top)
	b.neon("%s:", top)
	b.wasm("Block; Loop")
	body(func(r reg, limit int) {
		b.x86("CMPQ %s, $%d; JHI %s", r, limit, end)
		b.neon("CMP $%d, %s; BHI %s", limit, r, end)
		b.wasm("Get %s; I64Const $%d; I64GtU; BrIf $1", r, limit)
	})
	b.x86("JMP %s\n%s:", top, end)
	b.neon("JMP %s\n%s:", top, end)
	b.wasm("Br $0; End; End")
}
