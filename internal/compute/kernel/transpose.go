package kernel

// Transpose sets dst to srcᵀ.
func Transpose[T Float](dst, src Dense[T]) {
	if dst.Rows != src.Cols || dst.Cols != src.Rows {
		panic("kernel: the matrices' sizes do not fit")
	}
	if active.Plain {
		for i := range src.Rows {
			for j, value := range src.Row(i) {
				dst.Row(j)[i] = value
			}
		}
		return
	}
	size, byBlocks, byElements := sizeOf[T](), transposeBlocks32Asm, transpose32Asm
	if size == 8 {
		byBlocks, byElements = transposeBlocks64Asm, transpose64Asm
	}
	height, width, dstStep, srcStep := active.VectorBytes/size, 16/size, dst.Stride*size, src.Stride*size
	bands, blocks := src.Rows/height, src.Cols/width
	to, from := span(dst.Data, dst.extent()), span(src.Data, src.extent())
	byBlocks(to, from, dstStep, srcStep, active.PieceBytes*src.Stride, bands, blocks)
	edge := func(i, j, rows, cols int) {
		if rows > 0 && cols > 0 {
			to, from := span(dst.Data[j*dst.Stride+i:], 0), span(src.Data[i*src.Stride+j:], 0)
			byElements(to, from, dstStep, srcStep, rows/8, rows%8, cols)
		}
	}
	rows, cols := bands*height, blocks*width
	edge(0, cols, rows, src.Cols-cols)
	edge(rows, 0, src.Rows-rows, src.Cols)
}

// Transposed returns a transposed copy of m.
func Transposed[T Float](m Dense[T]) Dense[T] {
	t := Shaped(make([]T, m.Rows*m.Cols), m.Cols, m.Rows)
	Transpose(t, m)
	return t
}
