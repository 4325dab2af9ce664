package kernel

// Transpose sets dst to srcᵀ.
func Transpose[T Float](dst, src Dense[T]) {
	if dst.Rows != src.Cols || dst.Cols != src.Rows {
		panic("kernel: the matrices' sizes do not fit")
	}
	size, routine := sizeOf[T](), transpose32Asm
	if size == 8 {
		routine = transpose64Asm
	}
	height, width := active.VectorBytes/size, 16/size
	if active.Plain || src.Rows < height || src.Cols < width {
		for i := range src.Rows {
			for j, value := range src.Row(i) {
				dst.Data[j*dst.Stride+i] = value
			}
		}
		return
	}
	span(dst.Data, dst.extent())
	span(src.Data, src.extent())
	inRounds(src.Rows, height, func(i, bands int) {
		inRounds(src.Cols, width, func(j, blocks int) {
			to, from := span(dst.Data[j*dst.Stride+i:], 0), span(src.Data[i*src.Stride+j:], 0)
			routine(to, from, dst.Stride*size, src.Stride*size, active.PieceBytes*src.Stride, bands, blocks)
		})
	})
}

// Transposed returns a transposed copy of m.
func Transposed[T Float](m Dense[T]) Dense[T] {
	t := Shaped(make([]T, m.Rows*m.Cols), m.Cols, m.Rows)
	Transpose(t, m)
	return t
}
