package ridge

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/compute/kernel"
)

// paperValidation gives each training set the last penalty on glmnet's path, for which the paper's scripts print R².
func (t *table) paperValidation(folds Folds) *Validation {
	// Each row adds three terms for each column, and a training set's sums are the total less those of a fold.
	width := t.width()
	terms, total, byFold := make([]float64, 3*width), make([]float64, 3*width), zeros(len(folds.Of)*folds.K, 3*width)
	values, squares, timesRating := terms[:width], terms[width:2*width], terms[2*width:]
	for row := range t.Y {
		readRow(t, values, row)
		floats.MulTo(squares, values, values)
		floats.ScaleTo(timesRating, values[t.rating], values)
		floats.Add(total, terms)
		for repeat, foldOf := range folds.Of {
			kernel.Axpy(byFold[repeat*folds.K+foldOf[row]], terms, 1)
		}
	}
	v := newValidation(t.Y, folds)
	for i, heldOut := range byFold {
		floats.SubTo(terms, total, heldOut)
		rows, largest := values[0], 0.0
		inverseNorm := func(j int) float64 { return inverseRoot(squares[j]-values[j]*values[j]/rows, total[width+j]) }
		for j := t.fixed; j < t.rating; j++ {
			largest = max(largest, math.Abs(timesRating[j]-values[j]*values[t.rating]/rows)*inverseNorm(j))
		}
		v.Penalties[i/folds.K][i%folds.K] = paperPenalty(largest*inverseNorm(t.rating), int(rows), t.predictors)
	}
	return v
}

// paperPenalty takes the largest absolute correlation between a predictor and the rating in the training rows.
func paperPenalty(maxR float64, rows, predictors int) float64 {
	if predictors > rows {
		return 10 * maxR
	}
	return 0.1 * maxR
}

// meanFoldR2 skips, as caret does, a fold whose correlation is undefined.
func (v *Validation) meanFoldR2() float64 {
	var sum, count float64
	var observed, predicted []float64
	for _, split := range v.Folds.splits(0, len(v.Predictions)) {
		for _, rows := range split.folds {
			observed, predicted = observed[:0], predicted[:0]
			for _, row := range rows {
				observed, predicted = append(observed, v.Y[row]), append(predicted, v.Predictions[split.repeat][row])
			}
			if v.Folds.enoughToCorrelate(rows) && varies(observed) && varies(predicted) {
				r := stat.Correlation(observed, predicted, nil)
				sum, count = sum+r*r, count+1
			}
		}
	}
	return sum * reciprocal(count)
}

func varies(x []float64) bool {
	return slices.ContainsFunc(x, func(value float64) bool { return value != x[0] })
}
