package fitting

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/rating"
	"beholder/internal/sheet"
	"beholder/internal/stats"
	"beholder/internal/stats/ridge"
)

// errorRepeats is enough to steady the percentiles of the errors.
const errorRepeats = 5

// score fills in what follows from a validation.
func score(a *rating.Accuracy, v *ridge.Validation, seed uint64) {
	r2 := v.Interval(seed)
	a.R2, a.R2Interval, a.R2Paper, a.RMSE = v.R2, [2]float64{r2.Low, r2.High}, v.R2Paper, v.RMSE
	a.Folds, a.Repeats, a.Groups, a.Seed = v.Folds.K, len(v.Predictions), len(stats.Partition(v.Folds.Groups)), seed
	folds := v.Folds.First(errorRepeats).Of
	var all []float64
	for repeat, of := range folds {
		errors := floats.SubTo(make([]float64, len(v.Y)), v.Y, v.Predictions[repeat])
		a.Coverage += heldOutShare(errors, of, errorRange) / float64(len(folds))
		all = append(all, errors...)
	}
	a.Errors = errorRange(all)
}

// errorRange is widened, if need be, to hold the prediction itself.
func errorRange(errors []float64) [2]float64 {
	ends := stats.Quantiles(errors, 0.1, 0.9)
	return [2]float64{min(ends[0], 0), max(ends[1], 0)}
}

// heldOutShare returns the share of values that lie in the range set by the
// other folds' values. A range judged on its own values could not fail.
func heldOutShare(values []float64, foldOf []int, rangeOf func([]float64) [2]float64) float64 {
	inside := 0.0
	for own, others := range ridge.EachFold(foldOf) {
		ends := rangeOf(stats.Pick(values, others))
		isInside := func(value float64) bool { return ends[0] <= value && value <= ends[1] }
		inside += float64(floats.Count(isInside, stats.Pick(values, own)))
	}
	return inside / float64(len(values))
}

// subgroupLabels joins each image's labels in the columns; nil if there are none.
func subgroupLabels(r *sheet.Ratings, columns []string) ([]string, error) {
	if len(columns) == 0 {
		return nil, nil
	}
	joined := make([]string, len(r.Images))
	for _, column := range columns {
		labels, err := r.Labels(column)
		if err != nil {
			return nil, err
		}
		for i, label := range labels {
			joined[i] = strings.TrimSpace(joined[i] + " " + label)
		}
	}
	return joined, nil
}

// scoreSubgroups leaves out those too small, or too uniform, to have an R².
func scoreSubgroups(v *ridge.Validation, labels []string) []rating.Score {
	var scores []rating.Score
	for _, rows := range stats.Partition(labels) {
		label, ratings := labels[rows[0]], stats.Pick(v.Y, rows)
		var errors []float64
		for _, row := range rows {
			for _, predictions := range v.Predictions {
				errors = append(errors, predictions[row]-v.Y[row])
			}
		}
		if label != "" && len(ratings) >= 3 && slices.Min(ratings) < slices.Max(ratings) {
			squared := floats.Dot(errors, errors) / float64(len(errors))
			scores = append(scores, rating.Score{
				Name:   label,
				Images: len(ratings),
				R2:     1 - squared/stat.PopVariance(ratings, nil),
				RMSE:   math.Sqrt(squared),
				Bias:   stat.Mean(errors, nil),
			})
		}
	}
	slices.SortFunc(scores, func(a, b rating.Score) int { return strings.Compare(a.Name, b.Name) })
	return scores
}

// leastCorrelated is the fewest images that give a correlation.
const leastCorrelated = 3

// Transfer scores a model's predictions for those of another set's images that it would rate.
func Transfer(name string, images int, predicted, observed []float64) *rating.Transfer {
	t := &rating.Transfer{Name: name, Images: images, CannotTell: images - len(predicted)}
	if r := stat.Correlation(predicted, observed, nil); len(predicted) >= leastCorrelated && !math.IsNaN(r) {
		t.R = r
	}
	return t
}
