package ridge

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/compute/spool"
	"beholder/internal/testkit"
)

// inRows rounds a problem's predictors as a spool does, and returns the same problem in that form.
func inRows(p Problem) Problem {
	dense(p).Apply(func(_, _ int, value float64) float64 { return float64(float32(value)) }, dense(p))
	x := spool.InMemory(dense(p).RawMatrix().Cols)
	for i := range p.Y {
		x.Append(p.X.RawRowView(i))
	}
	return Problem{X: x, Y: p.Y, Scale: p.Scale}
}

func TestRowsGiveWhatAMatrixGives(t *testing.T) {
	for _, shape := range [][2]int{{80, 10}, {80, 200}, {mostInMemory + 100, bandRows + 44}} {
		for _, share := range []float64{0, 0.5} {
			t.Run(fmt.Sprint(shape, share), func(t *testing.T) {
				p := simulate(shape[0], shape[1], share, 3)
				rows, folds := inRows(p), testkit.Must(NewFolds(len(p.Y), nil, 1, 1))
				got, gotP, err := Fit(rows, folds, 1)
				want, wantP := testkit.Must(Validate(p, folds)), testkit.Must(PermutationP(p, nil, 1))
				if err != nil {
					t.Fatal(err)
				}
				near(t, "R²", got.R2, want.R2, 1e-4)
				near(t, "the paper's R²", got.R2Paper, want.R2Paper, 1e-4)
				near(t, "p", gotP, wantP, 0.011)
				near(t, "penalty", got.Model.Penalty/want.Model.Penalty, 1, 1e-6)
			})
		}
	}
}

func TestSumsAgreeWithNormalEquations(t *testing.T) {
	p := simulate(mostInMemory+100, 40, 0.5, 4)
	dense(p).SetCol(7, mat.Col(nil, 8, dense(p)))
	rows, folds := inRows(p), testkit.Must(NewFolds(len(p.Y), nil, 1, 1))
	_, p.Scale = ColumnMoments(p.X)
	v, _, err := Fit(rows, folds, 1)
	if err != nil {
		t.Fatal(err)
	}
	const fold = 3
	all := textbook(p, v.Model.Penalty)
	others := textbook(subset(p, func(row int) bool { return folds.Of[0][row] != fold }), v.Penalties[0][fold])
	for _, row := range folds.splits(0, 1)[0].folds[fold] {
		x := p.X.RawRowView(row)
		near(t, "prediction", predict(v.Model, x), all(nil, x), 1e-5)
		near(t, "held-out prediction", v.Predictions[0][row], others(nil, x), 1e-5)
	}
}
