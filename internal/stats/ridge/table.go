package ridge

import (
	"cmp"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/compute/kernel"
)

// table is a problem as both forms read it. A row has a one, the covariates, the predictors and the rating.
// They are centred and, but for the rating, scaled over all rows. Z stands for the predictors' columns.
type table struct {
	Problem
	fixed, predictors, rating int       // two counts of columns, and the last column
	mean, factors             []float64 // of each column
	variance                  float64   // of Z's columns together, or 1 if all are constant
}

func newTable(p Problem) (*table, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	t := &table{Problem: p, mean: []float64{0}, factors: []float64{1}}
	if p.Covariates != nil {
		t.addColumns(ColumnMoments(p.Covariates))
	}
	mean, deviation := ColumnMoments(p.X)
	t.fixed, t.predictors, t.rating = len(t.mean), len(mean), len(t.mean)+len(mean)
	if p.Scale == nil {
		p.Scale = deviation
	}
	t.addColumns(mean, p.Scale)
	t.addColumns([]float64{stat.Mean(p.Y, nil)}, []float64{1})
	if !finite(floats.Sum(t.mean)) {
		return nil, errors.New("a rating or predictor is not a finite number")
	}
	floats.Mul(deviation, t.factors[t.fixed:t.rating])
	t.variance = cmp.Or(floats.Dot(deviation, deviation), 1)
	return t, nil
}

func (t *table) addColumns(mean, scale []float64) {
	t.mean = append(t.mean, mean...)
	for _, divisor := range scale {
		t.factors = append(t.factors, reciprocal(divisor))
	}
}

// width is the length of a row, with the zeros that pad it.
func (t *table) width() int { return padded(len(t.mean), 8) }

func readRow[T kernel.Float](t *table, dst []T, row int) []T {
	if dst[0] = 1; t.Covariates != nil {
		standardise(t, dst, 1, t.Covariates.RawRowView(row))
	}
	if stored, ok := t.X.(interface{ Read(dst []T, row int) }); ok { // which spares rows on disk a copy
		stored.Read(dst[t.fixed:t.rating], row)
		standardise(t, dst, t.fixed, dst[t.fixed:t.rating])
	} else {
		standardise(t, dst, t.fixed, t.X.RawRowView(row))
	}
	standardise(t, dst, t.rating, t.Y[row:row+1])
	return dst
}

// standardise puts some values in a row of the table, from the column first.
func standardise[To, From kernel.Float](t *table, row []To, first int, values []From) {
	row, mean, factors := row[first:], t.mean[first:], t.factors[first:]
	for j, value := range values {
		row[j] = To((float64(value) - mean[j]) * factors[j])
	}
}

// readAll returns the table, followed by rows of zeros up to the given number.
func readAll[T kernel.Float](t *table, rows int) kernel.Dense[T] {
	all := kernel.Shaped(make([]T, rows*t.width()), rows, t.width())
	for row := range t.Y {
		readRow(t, all.Row(row), row)
	}
	return all
}

func zeros(rows, cols int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*cols), cols))
}
