package ridge

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// tuningTolerance is loose, as it is for the least candidate penalty, which converges last and is seldom chosen.
const tuningTolerance = 0.1

// tuningRows is how many held-out rows suffice to choose a penalty: the error
// curve is flat near its minimum, so more cost time and gain nothing.
const tuningRows = 1000

// innerFolds gives the folds that are held out together while choosing penalties, counting from any one.
// A model trained without them all does several jobs: its errors on the others tune the model that will be
// tested on each. As the last pattern goes round ten folds, every fold meets every other.
func innerFolds(folds, rows int) []int {
	switch {
	case folds < 6 || 2*rows >= tuningRows*folds:
		return []int{0, 1}
	case folds < 8 || 6*rows >= tuningRows*folds:
		return []int{0, 1, 3}
	}
	return []int{0, 1, 3, 5}
}

// tune gives each training set the penalty with the least error inside that set, unless
// an earlier solver's did as well. It returns the sets whose penalties it has changed.
func (s solver) tune(v *Validation, splits []split) (changed []training) {
	k := v.Folds.K
	pattern := innerFolds(k, len(s.Y))
	inner := trainings(splits, pattern...)
	// The best shift does not depend on the number of rows, so the smaller inner sets use that of the outer ones.
	perPenalty := float64(len(s.Y)*(k-1))/float64(k) - 1
	errors := make([][][]float64, len(inner)) // [set][held-out fold][penalty]
	for set := range inner {
		inner[set].leastShift, errors[set] = s.penalties[0]*perPenalty, zeros(len(pattern), len(s.penalties))
	}
	s.solve(inner, tuningTolerance, func(set int, solved solution) {
		for p, penalty := range s.penalties {
			solved.at(penalty * perPenalty)
			for i := range pattern {
				errors[set][i][p] = solved.squaredError(i)
			}
		}
	})
	for _, outer := range trainings(splits, 0) {
		fold, sum := outer.heldOut[0], make([]float64, len(s.penalties))
		for set, t := range inner {
			if t.repeat != outer.repeat || !slices.Contains(t.heldOut, fold) {
				continue
			}
			for i, other := range t.heldOut {
				if other != fold {
					floats.Add(sum, errors[set][i])
				}
			}
		}
		if best := floats.MinIdx(sum); sum[best] < v.innerErrors[outer.repeat][fold] {
			v.Penalties[outer.repeat][fold], v.innerErrors[outer.repeat][fold] = s.penalties[best], sum[best]
			changed = append(changed, outer)
		}
	}
	return changed
}
