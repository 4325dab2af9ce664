package ridge

import "errors"

// mostInMemory is the most rows that Fit keeps in memory when they outnumber the predictors.
const mostInMemory = 6000

func isTall(rows, predictors int) bool { return rows > max(predictors, mostInMemory) }

// FitRepeats is how often Fit should repeat its folds. With many rows,
// another deal of them would change nothing that matters.
func FitRepeats(rows, predictors int) int {
	if isTall(rows, predictors) {
		return 1
	}
	return Repeats(predictors)
}

// FitMemory estimates the bytes that Fit allocates and keeps.
func FitMemory(rows, predictors int) int64 {
	n, p := int64(rows), int64(predictors)
	if isTall(rows, predictors) {
		// The moments of the folds and of the training sets, each half a square, then the shuffled ratings.
		return 2*p*p*(maxFolds+primalWorkers) + 4*n*(Shuffles+1)
	}
	// Z and its product, packed and not, then the bases of the iterations.
	return 4*n*p + 8*n*min(n, p) + 4*n*dualBatch*maxSteps
}

// Fit is Validate and PermutationP for a problem without covariates, with the shuffles kept to the folds' groups.
// When the rows are many and outnumber the predictors, it keeps only each fold's moments, and takes time in
// proportion to the rows. It then scales the predictors and tries the penalties as the dual form does.
func Fit(p Problem, folds Folds, seed uint64) (v *Validation, permutationP float64, err error) {
	t, err := tableFor(p, folds)
	switch {
	case err != nil:
		return nil, 0, err
	case p.Covariates != nil:
		return nil, 0, errors.New("a model to be saved can have no covariates")
	case isTall(len(p.Y), t.predictors):
		form := &primal[float32]{table: t, read: func(v []float32, row int) []float32 { return readRow(t, v, row) }}
		v = solver{t, form, t.manyPenalties(), 1e-5}.validateAndFit(folds.First(1))
		permutationP, err = permuteByMoments(form, folds.Groups, seed)
		return v, permutationP, err
	}
	s := t.solver()
	form, isDual := s.form.(*dual)
	if !isDual {
		form = newDual(t)
	}
	return s.validateAndFit(folds), form.permutationP(folds.Groups, seed), nil
}
