package design

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Varies tells whether any two values differ.
func Varies(values []float64) bool { return slices.Min(values) < slices.Max(values) }

// Standardised returns z-scores, which are all 0 for a constant.
func Standardised(x []float64) []float64 {
	z := make([]float64, len(x))
	if Varies(x) {
		mean, deviation := stat.MeanStdDev(x, nil)
		copy(z, x)
		floats.AddConst(-mean, z)
		floats.Scale(1/deviation, z)
	}
	return z
}

// Columns divides some rows, which lie one after another, into columns.
func Columns(rows int, values []float64) [][]float64 {
	columns := make([][]float64, len(values)/rows)
	for i, value := range values {
		columns[i%len(columns)] = append(columns[i%len(columns)], value)
	}
	return columns
}

// Matrix returns nil for no columns.
func Matrix(columns [][]float64) *mat.Dense {
	if len(columns) == 0 {
		return nil
	}
	m := mat.NewDense(len(columns[0]), len(columns), nil)
	for j, column := range columns {
		m.SetCol(j, column)
	}
	return m
}

// PickRows is stats.Pick for the rows of a matrix.
func PickRows(m *mat.Dense, rows []int) *mat.Dense {
	if m == nil {
		return nil
	}
	picked := mat.NewDense(len(rows), m.RawMatrix().Cols, nil)
	for i, row := range rows {
		picked.SetRow(i, m.RawRowView(row))
	}
	return picked
}

// Places gives each name its place in the list.
func Places(names []string) map[string]int {
	places := make(map[string]int, len(names))
	for i, name := range names {
		places[name] = i
	}
	return places
}
