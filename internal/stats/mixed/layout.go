package mixed

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/stats"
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
	l.rows = make([][]entry, 0, l.answers)
	pooled := pools{}
	for _, block := range blocks {
		rows := l.rowsOf(m, block, columns)
		if !m.Logistic {
			pooled.add(rows, l.absorbed)
		}
		l.rows = append(l.rows, rows...)
	}
	pooled.weighMeans(l.absorbed)
	return l, nil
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
	return stats.Gather(len(factor), func(answer int) int { return factor[answer] }), absorbed, kept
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

// rowsOf returns some answers' rows, in one piece of memory.
func (l *layout) rowsOf(m Model, answers []int, columns [][]int) [][]entry {
	width := len(slices.Concat(m.Terms...)) + l.coefficients + 1
	entries := make([]entry, 0, width*len(answers))
	for _, answer := range answers {
		for t, term := range m.Terms {
			for _, loading := range term {
				entries = append(entries, entry{columns[t][loading.Levels[answer]], loading.at(answer)})
			}
		}
		entries = append(entries, entry{l.random, 1})
		for j, predictor := range m.Fixed {
			entries = append(entries, entry{l.random + 1 + j, predictor[answer]})
		}
		entries = append(entries, entry{l.random + l.coefficients, m.Answers[answer] - l.centre})
	}
	return slices.Collect(slices.Chunk(entries, width))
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
