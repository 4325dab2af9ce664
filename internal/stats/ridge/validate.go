package ridge

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Validation is the outcome of repeated cross-validation.
type Validation struct {
	// R2 is 1 - SSE/SST over all held-out predictions, with the penalty chosen
	// inside each training set. It is about 0, or less, when there is no signal.
	R2 float64
	// R2Paper is caret's: the squared correlation in each held-out fold,
	// averaged, at the paper's penalty. By chance it is 1/(fold size - 1).
	R2Paper float64
	RMSE    float64

	Y           []float64
	Folds       Folds
	Predictions [][]float64 // held out, [repeat][row]
	Penalties   [][]float64 // [repeat][fold]
	Model       Model       // from Validate and Fit: fitted to all rows, with the median of Penalties

	innerErrors [][]float64 // by which each of Penalties was chosen; nil if they are given
}

func newValidation(y []float64, folds Folds) *Validation {
	repeats := len(folds.Of)
	return &Validation{Y: y, Folds: folds, Predictions: zeros(repeats, len(y)), Penalties: zeros(repeats, folds.K)}
}

func untuned(y []float64, folds Folds) *Validation {
	v := newValidation(y, folds)
	for range folds.Of {
		v.innerErrors = append(v.innerErrors, slices.Repeat([]float64{math.Inf(1)}, folds.K))
	}
	return v
}

func tableFor(p Problem, folds Folds) (*table, error) {
	t, err := newTable(p)
	if err == nil && (len(folds.Of) == 0 || len(folds.Of[0]) != len(p.Y)) {
		err = fmt.Errorf("the folds are not those of these %d ratings", len(p.Y))
	}
	return t, err
}

// Validate cross-validates a ridge regression.
func Validate(p Problem, folds Folds) (*Validation, error) {
	t, err := tableFor(p, folds)
	if err != nil {
		return nil, err
	}
	return t.solver().validateAndFit(folds), nil
}

func (s solver) validateAndFit(folds Folds) *Validation {
	v, paper := untuned(s.Y, folds), s.paperValidation(folds)
	s.validate(v, paper)
	penalties, last := slices.Sorted(slices.Values(slices.Concat(v.Penalties...))), folds.splits(len(folds.Of)-1, 1)
	v.R2Paper, v.Model = paper.meanFoldR2(), s.fit(last[0], penalties[len(penalties)/2])
	return v
}

// PaperR2 returns Validate's R2Paper alone, without the cost of choosing penalties.
func PaperR2(p Problem, folds Folds) (float64, error) {
	t, err := tableFor(p, folds)
	if err != nil {
		return 0, err
	}
	v := t.paperValidation(folds)
	t.solver().validate(v)
	return v.meanFoldR2(), nil
}

// ValidateLine cross-validates an unpenalised regression on one predictor.
func ValidateLine(x, y []float64, covariates *mat.Dense, folds Folds) (*Validation, error) {
	t, err := tableFor(Problem{X: mat.NewDense(len(x), 1, x), Y: y, Covariates: covariates}, folds)
	if err != nil {
		return nil, err
	}
	v := newValidation(y, folds)
	t.solver().validate(v)
	v.R2Paper = v.meanFoldR2()
	return v, nil
}

// muting is how much a band is scaled down when the other is favoured. Its penalty grows by the square.
const muting = 10

// HeldOut is Validate without the cost of R2Paper and Model. Unless secondBand is 0, a second set of predictors
// starts at that column. Under one penalty, many weak predictors would drown a few good ones, and seem to take
// from them. So each training set then also chooses whether to mute either set.
func HeldOut(p Problem, folds Folds, secondBand int) (*Validation, error) {
	scales := [][]float64{p.Scale}
	if secondBand > 0 {
		if p.Scale == nil {
			_, p.Scale = ColumnMoments(p.X)
		}
		scales = [][]float64{p.Scale, slices.Clone(p.Scale), slices.Clone(p.Scale)}
		floats.Scale(muting, scales[1][:secondBand])
		floats.Scale(muting, scales[2][secondBand:])
	}
	v := untuned(p.Y, folds)
	for _, p.Scale = range scales {
		t, err := tableFor(p, folds)
		if err != nil {
			return nil, err
		}
		t.solver().validate(v)
	}
	return v, nil
}

func (v *Validation) score() {
	meanError := stat.Mean(v.squaredErrors(len(v.Predictions)), nil)
	v.R2, v.RMSE = 1-meanError/stat.PopVariance(v.Y, nil), math.Sqrt(meanError)
}

// MeanPredictions returns each row's held-out prediction, averaged over the repeats.
func (v *Validation) MeanPredictions() []float64 {
	mean := make([]float64, len(v.Y))
	for _, predictions := range v.Predictions {
		floats.AddScaled(mean, 1/float64(len(v.Predictions)), predictions)
	}
	return mean
}

// squaredErrors returns each row's squared error, averaged over the first repeats.
func (v *Validation) squaredErrors(repeats int) []float64 {
	errors := make([]float64, len(v.Y))
	for _, predictions := range v.Predictions[:repeats] {
		for row, y := range v.Y {
			errors[row] += (y - predictions[row]) * (y - predictions[row])
		}
	}
	floats.Scale(1/float64(repeats), errors)
	return errors
}
