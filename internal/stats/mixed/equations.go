package mixed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// equations are Henderson's: the products of the layout's columns, with each random effect's precision added to
// its diagonal. They and their Cholesky factor are lower triangles, sparse in the absorbed columns and then dense.
type equations struct {
	*layout
	sparse           []sparseColumn
	products, factor linalg.Matrix
	work             []float64 // has a place for every column, and is 0 between uses
	waiting          linalg.Matrix
	waitingCount     int
}

// sparseColumn is an absorbed effect's column, from the diagonal down.
type sparseColumn struct {
	rows             []int
	products, factor []float64
	firstKept        int     // the place in rows where the dense part starts
	uses             []place // the effect's entries in the layout's rows
	earlier          []place // its entries in earlier columns of the factor
}

// place is an index into one of several lists.
type place struct{ list, index int32 }

const (
	waitingRows = 256
	// A column that is short, or that touches under a fifth of the dense ones, is quicker entry by entry.
	shortColumn, sparseShare = 16, 5
)

// newEquations finds which entries of the factor can be other than 0.
func newEquations(l *layout) *equations {
	columns := l.random + l.coefficients + 1
	kept := columns - l.absorbed
	e := &equations{
		layout: l, sparse: make([]sparseColumn, l.absorbed), work: make([]float64, columns),
		products: linalg.New(kept, kept), factor: linalg.New(kept, kept), waiting: linalg.New(waitingRows, kept),
	}
	for r, row := range l.rows {
		for i, entry := range row {
			if entry.column < l.absorbed {
				e.sparse[entry.column].uses = append(e.sparse[entry.column].uses, place{int32(r), int32(i)})
			}
		}
	}
	lastSeen := slices.Repeat([]int{-1}, columns)
	for j := range e.sparse {
		c := &e.sparse[j]
		include := func(row int) {
			if row >= j && lastSeen[row] != j {
				lastSeen[row], c.rows = j, append(c.rows, row)
			}
		}
		for _, use := range c.uses {
			for _, entry := range l.rows[use.list] {
				include(entry.column)
			}
		}
		for _, p := range c.earlier {
			for _, row := range e.sparse[p.list].rows[p.index:] {
				include(row)
			}
		}
		slices.Sort(c.rows)
		c.firstKept, _ = slices.BinarySearch(c.rows, l.absorbed)
		for i := 1; i < c.firstKept; i++ {
			e.sparse[c.rows[i]].earlier = append(e.sparse[c.rows[i]].earlier, place{int32(j), int32(i)})
		}
		c.products, c.factor = make([]float64, len(c.rows)), make([]float64, len(c.rows))
	}
	return e
}

// assemble sets the products, with a weight for each row.
func (e *equations) assemble(weights []float64) {
	for j := range e.sparse {
		c := &e.sparse[j]
		for _, use := range c.uses {
			row := e.rows[use.list]
			value := weights[use.list] * row[use.index].value
			for _, other := range row {
				if other.column >= j {
					e.work[other.column] += value * other.value
				}
			}
		}
		for i, row := range c.rows {
			c.products[i], e.work[row] = e.work[row], 0
		}
	}
	clear(e.products.Data)
	for r, row := range e.rows {
		for _, a := range row {
			if a.column < e.absorbed {
				continue
			}
			target, value := e.products.Row(a.column-e.absorbed), weights[r]*a.value
			for _, b := range row {
				if e.absorbed <= b.column && b.column <= a.column {
					target[b.column-e.absorbed] += value * b.value
				}
			}
		}
	}
}

// ofCoefficients returns the coefficients' rows and columns of a dense matrix.
func (e *equations) ofCoefficients(m linalg.Matrix) linalg.Matrix {
	first := e.random - e.absorbed
	return m.Block(first, first, e.coefficients, e.coefficients)
}

func (e *equations) isCollinear() bool {
	const negligible = 1e-10
	copy(e.factor.Data, e.products.Data)
	products, factor := e.ofCoefficients(e.products), e.ofCoefficients(e.factor)
	collinear := linalg.Cholesky(factor) != nil
	for i := range e.coefficients {
		collinear = collinear || math.Pow(factor.Row(i)[i], 2) < negligible*products.Row(i)[i]
	}
	return collinear
}

// factorise returns the log determinant of the answers' covariance, less the noise's. It fails if there is no noise.
func (e *equations) factorise(precisions []float64) (logDeterminant float64, err error) {
	determinant := product{scaled: 1}
	copy(e.factor.Data, e.products.Data)
	for j := range e.sparse {
		determinant.times(e.absorb(j, precisions[e.termOf[j]]) / precisions[e.termOf[j]])
	}
	e.subtractWaiting()
	for i, t := range e.termOf[e.absorbed:] {
		e.factor.Row(i)[i] += precisions[t]
	}
	err = linalg.Cholesky(e.factor)
	for i, t := range e.termOf[e.absorbed:] {
		determinant.times(e.factor.Row(i)[i] * e.factor.Row(i)[i] / precisions[t])
	}
	return determinant.log(), err
}

// absorb finds one sparse column of the factor, and takes its square from the dense part.
func (e *equations) absorb(j int, precision float64) (pivot float64) {
	c, work := &e.sparse[j], e.work
	for _, p := range c.earlier {
		earlier := &e.sparse[p.list]
		values := earlier.factor[p.index:]
		for i, row := range earlier.rows[p.index:] {
			work[row] += values[0] * values[i]
		}
	}
	pivot = c.products[0] + precision - work[j]
	scale := 1 / math.Sqrt(pivot)
	for i, row := range c.rows {
		c.factor[i], work[row] = (c.products[i]-work[row])*scale, 0
	}
	c.factor[0] = pivot * scale

	rows, values := c.rows[c.firstKept:], c.factor[c.firstKept:]
	if len(rows) < shortColumn || len(rows)*sparseShare < e.factor.Cols {
		for i, row := range rows {
			target := e.factor.Row(row - e.absorbed)
			for k, other := range rows[:i+1] {
				target[other-e.absorbed] -= values[i] * values[k]
			}
		}
		return pivot
	}
	// Long columns wait for one matrix product.
	whole := e.waiting.Row(e.waitingCount)
	clear(whole)
	for i, row := range rows {
		whole[row-e.absorbed] = values[i]
	}
	if e.waitingCount++; e.waitingCount == waitingRows {
		e.subtractWaiting()
	}
	return pivot
}

func (e *equations) subtractWaiting() {
	if e.waitingCount == 0 {
		return
	}
	rows := e.waiting.Block(0, 0, e.waitingCount, e.waiting.Cols)
	negated := kernel.Transposed(rows)
	floats.Scale(-1, negated.Data)
	kernel.MulAdd(e.factor, negated, rows)
	e.waitingCount = 0
}

// solveDense returns the least-squares values of a run of dense columns, given that all later ones are 0.
func (e *equations) solveDense(first, count int) []float64 {
	values := slices.Clone(e.factor.Row(e.factor.Rows - 1)[first : first+count])
	for i := count - 1; i >= 0; i-- {
		row := e.factor.Row(first + i)[first:]
		values[i] /= row[i]
		kernel.Axpy(values[:i], row[:i], -values[i])
	}
	return values
}

// solveRandom returns the random effects that best fit the answers, given that the coefficients are 0.
func (e *equations) solveRandom() []float64 {
	effects := append(make([]float64, e.absorbed), e.solveDense(0, e.random-e.absorbed)...)
	for j, c := range slices.Backward(e.sparse) {
		sum := c.factor[len(c.rows)-1] // the answers' row
		for i := 1; c.rows[i] < e.random; i++ {
			sum -= c.factor[i] * effects[c.rows[i]]
		}
		effects[j] = sum / c.factor[0]
	}
	return effects
}
