package ridge

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/stats/groups"
	"beholder/internal/testkit"
)

// Expected values here come from R's lm, glmnet and caret, by testdata/make.R.

func near(t interface {
	Helper()
	Errorf(string, ...any)
}, what string, got, want, tolerance float64,
) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g within %g", what, got, want, tolerance)
	}
}

func golden(t *testing.T, name string) []testkit.Row {
	return testkit.ReadCSV(t, "testdata/"+name+".csv")
}

func numbered(count int) []string {
	names := make([]string, count)
	for j := range names {
		names[j] = fmt.Sprint("x", j+1)
	}
	return names
}

func problemOf(t testing.TB, table []testkit.Row, predictors []string) Problem {
	p := Problem{X: mat.NewDense(len(table), len(predictors), nil), Y: make([]float64, len(table))}
	for i, row := range table {
		p.Y[i] = row.Float(t, "rating")
		for j, name := range predictors {
			dense(p).Set(i, j, row.Float(t, name))
		}
	}
	return p
}

func foldsOf(t testing.TB, table []testkit.Row) Folds {
	folds := Folds{K: 10, Of: make([][]int, 2)}
	for _, row := range table {
		for repeat := range folds.Of {
			folds.Of[repeat] = append(folds.Of[repeat], int(row.Float(t, fmt.Sprint("repeat", repeat+1)))-1)
		}
	}
	return folds
}

// checkLines compares each predictor's line with a row of R's.
func checkLines(t *testing.T, p Problem, folds Folds, rows []testkit.Row) {
	for j, want := range rows {
		x := mat.Col(nil, j, dense(p))
		line, heldOut := groups.FitLine(x, p.Y, nil), testkit.Must(ValidateLine(x, p.Y, nil, folds))
		near(t, "slope", line.Value, want.Float(t, "slope"), 1e-10)
		near(t, "standard error", line.StdError, want.Float(t, "std_error"), 1e-10)
		near(t, "p", line.P, want.Float(t, "p_value"), 1e-9*want.Float(t, "p_value"))
		near(t, "R²", line.R2, want.Float(t, "r2"), 1e-10)
		near(t, "caret's R²", heldOut.R2Paper, want.Float(t, "cv_rsquared"), 1e-10)
	}
}

func TestLinesMatchLM(t *testing.T) {
	table := golden(t, "few")
	checkLines(t, problemOf(t, table, numbered(6)), foldsOf(t, table), golden(t, "few-lines"))
}

func TestBothFormsMatchGlmnet(t *testing.T) {
	for _, set := range []struct {
		name       string
		predictors int
		tolerance  float64
	}{{"few", 6, 1e-10}, {"many", 80, 4e-5}} {
		names := numbered(set.predictors)
		p := problemOf(t, golden(t, set.name), names)
		for _, want := range golden(t, set.name+"-glmnet") {
			model := fitted(p, want.Float(t, "penalty"))
			near(t, set.name+" intercept", model.Intercept, want.Float(t, "intercept"), set.tolerance)
			for j, name := range names {
				near(t, set.name+" "+name, model.Slopes[j], want.Float(t, name), set.tolerance)
			}
		}
	}
}

func TestBothKindsOfR2MatchR(t *testing.T) {
	table, want := golden(t, "few"), golden(t, "few-validation")[0]
	v := testkit.Must(Validate(problemOf(t, table, numbered(6)), foldsOf(t, table)))
	near(t, "R² with nested tuning", v.R2, want.Float(t, "r2"), 1e-11)
	near(t, "caret's R²", v.R2Paper, want.Float(t, "r2_paper"), 1e-9)
}
