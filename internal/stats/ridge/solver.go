package ridge

import (
	"gonum.org/v1/gonum/floats"
)

// split is one repeat of the folds.
type split struct {
	repeat int
	folds  [][]int // the rows of each
}

// training is the rows that are left when some folds are held out.
type training struct {
	split
	heldOut []int // folds
	// leastShift is the least that will be asked of its solution. A shift is a penalty times the rows less one.
	leastShift float64
}

// A form writes every training set's regression as (A + shift) x = b. The primal
// form has an unknown for each predictor, and the dual one for each row.
type form interface {
	// prepare announces the splits of the training sets that are to come.
	prepare([]split)
	// solve calls use from any goroutine. The tolerance is the root of the share
	// of the ratings' sum of squares by which a solution may miss the best.
	solve(sets []training, tolerance float64, use func(set int, solved solution))
}

// solution is a training set, solved for its least shift and all larger ones.
type solution interface {
	// at chooses the shift that the other methods describe.
	at(shift float64)
	// squaredError is that in the training set's i-th held-out fold.
	squaredError(i int) float64
	// predict fills in the held-out rows.
	predict(byRow []float64)
	// coefficients has one for each column of the table.
	coefficients() []float64
}

// solver holds a problem, in whichever form and precision suit its shape.
type solver struct {
	*table
	form
	penalties []float64 // the candidates
	tolerance float64   // for predictions
}

// fewPredictors is the most for which moments, in float64, are quicker than the Gram matrix.
const fewPredictors = 72

func (t *table) solver() solver {
	if t.predictors > fewPredictors {
		return solver{t, newDual(t), t.manyPenalties(), 1e-3}
	}
	rows := readAll[float64](t, len(t.Y))
	read := func(_ []float64, row int) []float64 { return rows.Row(row) }
	form := &primal[float64]{table: t, read: read, rescale: t.Scale == nil}
	return solver{t, form, floats.LogSpan(make([]float64, 15), 1e-4, 1e3), negligible}
}

// manyPenalties runs from the best one for predictors that explain 99% of
// the variance to one that leaves only the mean.
func (t *table) manyPenalties() []float64 {
	unit := t.variance / float64(len(t.Y))
	return floats.LogSpan(make([]float64, 19), 1e-2*unit, 1e4*unit)
}

// repeatsAtOnce bounds the moments in memory, and still fills the dual form's batches.
const repeatsAtOnce = 10

// validate fills in the predictions of some validations that share their folds. Only the first may need tuning.
func (s solver) validate(validations ...*Validation) {
	first := validations[0]
	for repeat := 0; repeat < len(first.Folds.Of); repeat += repeatsAtOnce {
		splits := first.Folds.splits(repeat, repeatsAtOnce)
		sets := trainings(splits, 0)
		if s.prepare(splits); first.innerErrors != nil {
			sets = s.tune(first, splits)
		}
		s.predict(sets, validations)
	}
	first.score()
}

// trainings holds out a pattern of folds, starting from each fold of each split in turn.
func trainings(splits []split, pattern ...int) (sets []training) {
	for _, split := range splits {
		for first := range split.folds {
			heldOut := make([]int, len(pattern))
			for i, offset := range pattern {
				heldOut[i] = (first + offset) % len(split.folds)
			}
			sets = append(sets, training{split: split, heldOut: heldOut})
		}
	}
	return sets
}

// predict solves training sets that each hold out one fold, once for all the validations' penalties.
func (s solver) predict(sets []training, validations []*Validation) {
	shifts := zeros(len(sets), len(validations))
	for set, t := range sets {
		fold := t.heldOut[0]
		for i, v := range validations {
			shifts[set][i] = v.Penalties[t.repeat][fold] * float64(len(s.Y)-len(t.folds[fold])-1)
		}
		sets[set].leastShift = floats.Min(shifts[set])
	}
	s.solve(sets, s.tolerance, func(set int, solved solution) {
		for i, v := range validations {
			solved.at(shifts[set][i])
			solved.predict(v.Predictions[sets[set].repeat])
		}
	})
}

// fit fits all the folds of a split that has been prepared.
func (s solver) fit(all split, penalty float64) Model {
	var coefficients []float64
	set := training{split: all, leastShift: penalty * float64(len(s.Y)-1)}
	s.solve([]training{set}, s.tolerance/100, func(_ int, solved solution) {
		solved.at(set.leastShift)
		coefficients = solved.coefficients()
	})
	floats.Mul(coefficients, s.factors)
	slopes := coefficients[s.fixed:s.rating]
	return Model{s.mean[s.rating] + coefficients[0] - floats.Dot(slopes, s.mean[s.fixed:s.rating]), slopes, penalty}
}
