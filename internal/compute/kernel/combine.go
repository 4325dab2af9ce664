package kernel

// CombineWidth is the number of columns that CombineRows takes at a time.
const CombineWidth = 16

// CombineRows adds factors[i] times row i of m to dst, whose length is a multiple of CombineWidth.
// It is a product of a vector and a matrix that is too small to repay packing.
func CombineRows(dst []float64, m Matrix64, factors []float64) {
	rounds := whole(len(dst), CombineWidth)
	if !active.Plain && len(factors) > 0 {
		rows := span(m.Data, (len(factors)-1)*m.Stride+len(dst))
		combineRowsAsm(span(dst, 0), rows, span(factors, 0), 8*m.Stride, len(factors), rounds)
		return
	}
	for i, factor := range factors {
		axpyGo(dst, m.Data[i*m.Stride:], factor)
	}
}
