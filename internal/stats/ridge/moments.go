package ridge

import (
	"beholder/internal/compute/kernel"
)

// bandRows is large enough that few predictors make one band, and a whole square.
const bandRows = 256

// moments are the cross-products of a table's columns, over some rows. They are symmetric,
// so each band of their rows stops where it has crossed the diagonal.
type moments[T kernel.Float] struct {
	entries []T
	bands   []kernel.Dense[T]
}

func newMoments[T kernel.Float](columns int) moments[T] {
	var m moments[T]
	size := 0
	for first := 0; first < columns; first += bandRows {
		end := min(first+bandRows, columns)
		band := kernel.Dense[T]{Rows: end - first, Cols: padded(end, 8), Stride: padded(end, 8)}
		if first > 0 {
			band.Stride += 16 // which keeps long rows out of each other's cache sets
		}
		m.bands, size = append(m.bands, band), size+band.Rows*band.Stride
	}
	m.entries = make([]T, size)
	rest := m.entries
	for i, band := range m.bands {
		m.bands[i].Data, rest = rest, rest[band.Rows*band.Stride:]
	}
	return m
}

// add adds the products of some rows of the table. It transposes them in scratch.
func (m moments[T]) add(rows kernel.Dense[T], scratch []T) {
	for i, band := range m.bands {
		first, columns := i*bandRows, kernel.Shaped(scratch, band.Rows, rows.Rows)
		end := first + band.Rows
		kernel.Transpose(columns, rows.Block(0, first, rows.Rows, band.Rows))
		kernel.MulAdd(band.Block(0, 0, band.Rows, end), columns, rows.Block(0, 0, rows.Rows, end))
	}
}

func (m moments[T]) at(i, j int) T {
	row := max(i, j)
	return m.bands[row/bandRows].Row(row % bandRows)[min(i, j)]
}

// times sets dst to the matrix times v. Both are padded.
func (m moments[T]) times(dst, v []T) {
	clear(dst)
	if square, ok := any(m.bands[0]).(kernel.Matrix64); ok && len(m.bands) == 1 { // one call, for few predictors
		kernel.CombineRows(kernel.As[float64](dst), square, kernel.As[float64](v)[:square.Rows])
		return
	}
	for b, band := range m.bands {
		first := b * bandRows
		for i := range band.Rows {
			if first > 0 {
				dst[first+i] += kernel.Dot(band.Row(i)[:first], v[:first])
			}
			kernel.Axpy(dst[:band.Cols], band.Row(i), v[first+i])
		}
	}
}
