package main

// addLookups adds single floats, which take the place of vectors. In wasm, the registers from F0 to F15 are float32.
var _ = define("addLookups", "sums tables codes", "rows", func(b *builder) {
	const count, tableBytes = 16, 256 * 4 // as in kernel
	const chains = 4                      // totals that do not wait for each other
	sums, tables, codes := b.get("sums"), b.get("tables"), b.get("codes")
	b.loop("rows", func() {
		for i := range count {
			total, table := i%chains, i*tableBytes
			b.x86("MOVBLZX %d(%s), AX", i, codes)
			b.neon("MOVBU %d(%s), R14; ADD R14<<2, %s, R14", i, codes, tables)
			b.wasm("%s; I32Load8U $%d; I32Const $2; I32Shl; %s; I32Add", address(codes), i, address(tables))
			if i < chains {
				b.x86("VMOVSS %d(%s)(AX*4), X%d", table, tables, total)
				b.neon("FMOVS %d(R14), F%d", table, total)
				b.wasm("F32Load $%d; Set F%d", table, total)
			} else {
				b.x86("VADDSS %d(%s)(AX*4), X%d, X%[3]d", table, tables, total)
				b.neon("FMOVS %d(R14), F31; FADDS F31, F%d", table, total)
				b.wasm("F32Load $%d; Get F%d; F32Add; Set F%[2]d", table, total)
			}
		}
		b.x86("VADDSS X1, X0, X0; VADDSS X2, X0, X0; VADDSS X3, X0, X0; VADDSS (%s), X0, X0; VMOVSS X0, (%[1]s)", sums)
		b.neon("FMOVS (%s), F31; FADDS F0, F31; FADDS F1, F31; FADDS F2, F31; FADDS F3, F31; FMOVS F31, (%[1]s)", sums)
		b.wasm("%s; %[1]s; F32Load $0", address(sums))
		b.wasm("Get F0; F32Add; Get F1; F32Add; Get F2; F32Add; Get F3; F32Add; F32Store $0")
		b.advance(count, codes)
		b.advance(4, sums)
	})
})
