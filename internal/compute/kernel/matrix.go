package kernel

// Dense is a row-major matrix: element (i, j) is Data[i*Stride+j].
type Dense[T any] struct {
	Rows, Cols, Stride int
	Data               []T
}

type (
	// Matrix is a matrix of float32.
	Matrix = Dense[float32]
	// Matrix64 is a matrix of float64.
	Matrix64 = Dense[float64]
)

// Shaped views the start of data as a matrix without gaps between its rows.
func Shaped[T any](data []T, rows, cols int) Dense[T] {
	return Dense[T]{rows, cols, cols, data[:rows*cols]}
}

// Zeros returns a new float32 matrix.
func Zeros(rows, cols int) Matrix { return Shaped(make([]float32, rows*cols), rows, cols) }

// Converted returns a copy of m in another type of number.
func Converted[To, From Float | int8](m Dense[From]) Dense[To] {
	values := make([]To, 0, m.Rows*m.Cols)
	for i := range m.Rows {
		for _, value := range m.Row(i) {
			values = append(values, To(value))
		}
	}
	return Shaped(values, m.Rows, m.Cols)
}

// Row returns row i.
func (m Dense[T]) Row(i int) []T { return m.Data[i*m.Stride:][:m.Cols] }

// Block views rows x cols elements, from (i, j) on.
func (m Dense[T]) Block(i, j, rows, cols int) Dense[T] {
	return Dense[T]{rows, cols, m.Stride, m.Data[i*m.Stride+j:]}
}

// extent is the number of elements from the first to the last.
func (m Dense[T]) extent() int { return max(0, (m.Rows-1)*m.Stride+m.Cols) }

// ColumnMeans returns the mean of m's rows.
func ColumnMeans(m Matrix) []float32 {
	means := make([]float32, m.Cols)
	for i := range m.Rows {
		Axpy(means, m.Row(i), 1/float32(m.Rows))
	}
	return means
}

// Symmetrised copies m's lower triangle to the upper, in strips that stay in cache, and returns m.
func Symmetrised(m Matrix) Matrix {
	const strip = 16
	for first := 0; first < m.Rows; first += strip {
		for j := range min(first+strip, m.Rows) {
			for i := max(first, j+1); i < min(first+strip, m.Rows); i++ {
				m.Data[j*m.Stride+i] = m.Data[i*m.Stride+j]
			}
		}
	}
	return m
}

// Convert returns a copy of some values in another precision.
func Convert[To, From Float](from []From) []To {
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = To(value)
	}
	return to
}
