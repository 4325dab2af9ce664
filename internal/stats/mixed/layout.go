package mixed

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The time grows with the cube of the effects that cannot be absorbed.
const mostKept = 3000

// entry is one value in a row of the model's matrix.
type entry struct {
	column int
	value  float64
}

// layout is a model as a sparse matrix, with a row for each answer. Its columns are the absorbed effects, the kept
// effects, the coefficients and last the answer.
//
// One factor, most often the rater, divides the answers into blocks. Effects that lie within a block are absorbed,
// which is cheap since they meet no other block's. The rest are kept in a dense matrix.
type layout struct {
	rows                        [][]entry
	absorbed, random            int // the columns before the kept effects, and before the coefficients
	coefficients, answers       int
	termOf                      []int     // each random effect's
	termUnits, coefficientUnits []float64 // bring the optimiser's parameters to one scale
	centre                      float64   // was taken from the answers, for the sake of rounding
	logistic                    bool
}

func newLayout(m Model) (*layout, error) {
	l := &layout{coefficients: 1 + len(m.Fixed), answers: len(m.Answers), logistic: m.Logistic}
	if !m.Logistic {
		l.centre = stat.Mean(m.Answers, nil)
	}
	blocks, absorbed, kept := chooseBlocks(m)
	columns := make([][]int, len(m.Terms))
	for t, term := range m.Terms {
		columns[t] = slices.Repeat([]int{-1}, term.Levels())
	}
	for _, block := range blocks {
		l.number(m, absorbed, block, columns)
	}
	l.absorbed = len(l.termOf)
	for _, block := range blocks {
		l.number(m, kept, block, columns)
	}
	if l.random = len(l.termOf); l.random-l.absorbed > mostKept {
		return nil, ErrTooBig
	}
	l.setUnits(m)
	l.setRows(m, blocks, columns)
	return l, nil
}

func (l *layout) setRows(m Model, blocks, columns [][]int) {
	pooled := pools{byHash: map[uint64]*pool{}}
	var scratch [][]entry
	for _, block := range blocks {
		scratch = append(scratch, make([][]entry, max(0, len(block)-len(scratch)))...)
		rows := scratch[:len(block)]
		for i, answer := range block {
			rows[i] = l.rowOf(rows[i][:0], m, answer, columns)
		}
		if !m.Logistic {
			rows = pooled.add(rows, l.absorbed)
		}
		l.rows = append(l.rows, cloneRows(rows)...)
	}
	l.rows = append(l.rows, pooled.means(l.absorbed)...)
}

// chooseBlocks finds the factor that absorbs the most effects, and lists the answers of each of its levels. It
// divides the terms likewise, with the most numerous first, since that order keeps the equations sparse.
func chooseBlocks(m Model) (blocks [][]int, absorbed, kept []int) {
	levels, order := make([]int, len(m.Terms)), make([]int, len(m.Terms))
	for t, term := range m.Terms {
		levels[t], order[t] = term.Levels(), t
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(levels[b], levels[a]) })
	factor, most := make([]int, len(m.Answers)), 0
	for _, candidate := range m.Terms {
		var inside, outside []int
		effects := 0
		for _, t := range order {
			if m.Terms[t].isNestedIn(candidate[0].Levels) {
				inside, effects = append(inside, t), effects+levels[t]
			} else {
				outside = append(outside, t)
			}
		}
		if effects >= most {
			factor, most, absorbed, kept = candidate[0].Levels, effects, inside, outside
		}
	}
	blocks = make([][]int, slices.Max(factor)+1)
	for answer, level := range factor {
		if blocks[level] == nil {
			blocks[level] = make([]int, 0, len(factor)/len(blocks))
		}
		blocks[level] = append(blocks[level], answer)
	}
	return slices.DeleteFunc(blocks, func(block []int) bool { return block == nil }), absorbed, kept
}

// number gives the next columns to the effects of some terms on some answers.
func (l *layout) number(m Model, terms, answers []int, columns [][]int) {
	for _, t := range terms {
		for _, loading := range m.Terms[t] {
			for _, answer := range answers {
				if column := &columns[t][loading.Levels[answer]]; *column < 0 {
					*column, l.termOf = len(l.termOf), append(l.termOf, t)
				}
			}
		}
	}
}

// rowOf appends an answer's entries.
func (l *layout) rowOf(row []entry, m Model, answer int, columns [][]int) []entry {
	for t, term := range m.Terms {
		for _, loading := range term {
			row = append(row, entry{columns[t][loading.Levels[answer]], loading.at(answer)})
		}
	}
	row = append(row, entry{l.random, 1})
	for j, predictor := range m.Fixed {
		row = append(row, entry{l.random + 1 + j, predictor[answer]})
	}
	return append(row, entry{l.random + l.coefficients, m.Answers[answer] - l.centre})
}

func (l *layout) setUnits(m Model) {
	n := float64(l.answers)
	l.termUnits = make([]float64, len(m.Terms))
	for _, t := range l.termOf {
		l.termUnits[t]++
	}
	for t, term := range m.Terms {
		squares := 0.0
		for _, loading := range term {
			if squares += floats.Dot(loading.X, loading.X); loading.X == nil {
				squares += n
			}
		}
		if m.Logistic { // a choice weighs at most a quarter of a rating
			squares /= 4
		}
		l.termUnits[t] = math.Sqrt(l.termUnits[t] / squares)
	}
	l.coefficientUnits = []float64{1}
	for _, predictor := range m.Fixed {
		l.coefficientUnits = append(l.coefficientUnits, math.Sqrt(n/floats.Dot(predictor, predictor)))
	}
}

// spreads reads the optimiser's first parameters as the terms' standard deviations, in multiples of the noise's.
// With n answers a level, the deviance depends on 1 + n spread², which this makes cosh² of the parameter: smooth
// through 0, and logarithmic far from it.
func (l *layout) spreads(parameters []float64) []float64 {
	spreads := make([]float64, len(l.termUnits))
	for t, unit := range l.termUnits {
		spreads[t] = math.Abs(math.Sinh(parameters[t])) * unit
	}
	return spreads
}

// precisions are the inverse variances of the terms.
func (l *layout) precisions(parameters []float64) []float64 {
	const leastSpread = 1e-12
	precisions := l.spreads(parameters)
	for t, spread := range precisions {
		precisions[t] = math.Pow(max(spread, leastSpread*l.termUnits[t]), -2)
	}
	return precisions
}
