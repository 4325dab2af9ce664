package main

func init() {
	for size, bits := range map[int]string{4: "32", 8: "64"} {
		define("transpose"+bits, "dst src", "dstStep srcStep squareStep bands blocks",
			func(b *builder) { transpose(b, size) })
	}
}

// transpose takes blocks of src that are a vector high and 16 bytes wide,
// in bands from left to right. squareStep is srcStep times the elements in a piece.
func transpose(b *builder, size int) {
	dstBand, srcBand, dstStep, srcStep := b.get("dst"), b.get("src"), b.get("dstStep"), b.get("srcStep")
	rows, spare := many(b.PieceBytes/size, b.vec), b.vec()
	b.loop("bands", func() {
		dst, src, pieces := b.get(dstBand), b.get(srcBand), many(b.VectorBytes/b.PieceBytes, b.reg)
		b.loop("blocks", func() {
			for offset := 0; offset < 16; offset += b.PieceBytes {
				b.move(pieces[0], src)
				for i, p := range pieces[1:] {
					b.move(p, pieces[i])
					b.add(p, "squareStep")
				}
				for _, row := range rows {
					b.loadPieces(row, pieces, offset)
					b.advance(srcStep, pieces...)
				}
				for _, row := range b.transposePieces(size, rows, spare) {
					b.store(dst, 0, row)
					b.add(dst, dstStep)
				}
			}
			b.advance(16, src)
		})
		for range pieces {
			b.add(srcBand, "squareStep")
		}
		b.advance(b.VectorBytes, dstBand)
	})
}
