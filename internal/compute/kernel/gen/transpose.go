package main

func init() {
	for size, bits := range map[int]string{4: "32", 8: "64"} {
		define("transpose"+bits, "dst src", "dstStep srcStep eights rest columns",
			func(b *builder) { transposeElements(b, size) })
		define("transposeBlocks"+bits, "dst src", "dstStep srcStep squareStep bands blocks",
			func(b *builder) { transposeBlocks(b, size) })
	}
}

func transposeElements(b *builder, size int) {
	dstRow, srcColumn, srcStep, element := b.get("dst"), b.get("src"), b.get("srcStep"), b.reg()
	b.loop("columns", func() {
		dst, src := b.get(dstRow), b.get(srcColumn)
		moveDown := func(n int) {
			for i := range n {
				b.loadScalar(size, element, src, 0)
				b.storeScalar(size, dst, i*size, element)
				b.add(src, srcStep)
			}
			b.advance(n*size, dst)
		}
		b.loop("eights", func() { moveDown(8) })
		b.loop("rest", func() { moveDown(1) })
		b.add(dstRow, "dstStep")
		b.advance(size, srcColumn)
	})
}

// transposeBlocks takes blocks of src that are a vector high and 16 bytes wide,
// in bands from left to right. squareStep is srcStep times the elements in a piece.
func transposeBlocks(b *builder, size int) {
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
