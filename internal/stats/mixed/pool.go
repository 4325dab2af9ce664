package mixed

import (
	"math"
	"slices"

	"beholder/internal/compute/linalg"
)

// pool holds the blocks of a linear model that differ only in their answers, such as raters who saw the same
// pictures. A rotation (Helmert's) turns them into their mean, and into departures from it on which no kept effect
// or coefficient bears. The likelihood is the same, and thousands of such blocks cost little more than one.
type pool struct {
	first   [][]entry // the first block's rows, with the mean answers so far
	start   int       // its first absorbed column
	members float64
}

// pools are found by the hash of their rows.
type pools struct {
	byHash map[uint64]*pool
	all    []*pool
}

// add returns the rows that stand for a block, which are none for the first of its pool. It may overwrite the block.
func (ps *pools) add(block [][]entry, absorbed int) [][]entry {
	start, hash := slices.MinFunc(block[0], func(a, b entry) int { return a.column - b.column }).column, uint64(0)
	for _, row := range block {
		for _, e := range row[:len(row)-1] {
			hash = 31*hash + uint64(e.within(start, absorbed).column) + math.Float64bits(e.value)>>20
		}
	}
	if p := ps.byHash[hash]; p != nil && p.matches(block, start, absorbed) {
		return p.join(block, absorbed)
	}
	p := &pool{first: cloneRows(block), start: start, members: 1}
	ps.byHash[hash], ps.all = p, append(ps.all, p)
	return nil
}

// within numbers an absorbed effect from the start of its block.
func (e entry) within(start, absorbed int) entry {
	if e.column < absorbed {
		e.column -= start
	}
	return e
}

func (p *pool) matches(block [][]entry, start, absorbed int) bool {
	return slices.EqualFunc(p.first, block, func(first, row []entry) bool {
		for i, e := range row[:len(row)-1] {
			if e.within(start, absorbed) != first[i].within(p.start, absorbed) {
				return false
			}
		}
		return true
	})
}

func (p *pool) join(block [][]entry, absorbed int) [][]entry {
	p.members++
	scale := math.Sqrt(1 - 1/p.members)
	for i, row := range block {
		answer, mean := row[len(row)-1], &p.first[i][len(row)-1].value
		departure, own := answer.value-*mean, row[:0]
		*mean += departure / p.members
		for _, e := range row {
			if e.column < absorbed {
				own = append(own, e)
			}
		}
		block[i] = append(own, entry{answer.column, scale * departure})
	}
	return compressed(block)
}

// compressed replaces rows that all have the same columns by as many as the columns, with the same products.
func compressed(rows [][]entry) [][]entry {
	width := len(rows[0])
	products := linalg.New(width, width)
	for _, row := range rows {
		for i, a := range row {
			if a.column != rows[0][i].column {
				return rows
			}
			for j, b := range row[:i+1] {
				products.Data[i*width+j] += a.value * b.value
			}
		}
	}
	if len(rows) <= width || linalg.Cholesky(products) != nil {
		return rows
	}
	for r, row := range rows[:width] {
		for i := range row {
			row[i].value = products.Row(i)[r]
		}
	}
	return rows[:width]
}

// means returns the rows of every pool's mean.
func (ps *pools) means(absorbed int) [][]entry {
	var rows [][]entry
	for _, p := range ps.all {
		for _, row := range p.first {
			for i, e := range row {
				if e.column >= absorbed {
					row[i].value *= math.Sqrt(p.members)
				}
			}
		}
		rows = append(rows, p.first...)
	}
	return rows
}

// cloneRows copies rows into one piece of memory.
func cloneRows(rows [][]entry) [][]entry {
	entries, clones := slices.Concat(rows...), make([][]entry, len(rows))
	for i, row := range rows {
		clones[i], entries = entries[:len(row)], entries[len(row):]
	}
	return clones
}
