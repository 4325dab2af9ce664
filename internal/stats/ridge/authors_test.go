package ridge

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/network/vgg"
	"beholder/internal/testkit"
)

// These tests repeat those of golden_test.go on the authors' tables, where the reference data are at hand.

// paperSet reads one of the authors' tables, with ratings on 0-5, and caret's folds for it.
func paperSet(t testing.TB, name string) (Problem, Folds) {
	var layers []string
	for _, shape := range vgg.Shapes {
		layers = append(layers, shape.Name)
	}
	p := problemOf(t, testkit.Table(t, "data/dibot-gini/"+name+".csv"), layers)
	floats.AddConst(-floats.Min(p.Y), p.Y)
	floats.Scale(5/floats.Max(p.Y), p.Y)
	return p, foldsOf(t, testkit.Table(t, "golden/stats/folds-"+name+".csv"))
}

// eachGolden calls check with the rows of a golden file, set by set.
func eachGolden(t *testing.T, file string, check func(t *testing.T, p Problem, folds Folds, rows []testkit.Row)) {
	for _, set := range []string{"cfd", "jen", "mart", "scut-fbp5500"} {
		t.Run(set, func(t *testing.T) {
			var rows []testkit.Row
			for _, row := range testkit.Table(t, "golden/stats/"+file) {
				if row["set"] == set {
					rows = append(rows, row)
				}
			}
			if len(rows) == 0 {
				t.Fatal("no expected values")
			}
			p, folds := paperSet(t, set)
			check(t, p, folds, rows)
		})
	}
}

func TestAuthorsLinesMatchLM(t *testing.T) { eachGolden(t, "layers.csv", checkLines) }

func TestAuthorsFitsMatchGlmnet(t *testing.T) {
	eachGolden(t, "ridge.csv", func(t *testing.T, p Problem, _ Folds, rows []testkit.Row) {
		mean, deviation := ColumnMoments(p.X)
		for _, want := range rows {
			model := fitted(p, want.Float(t, "lambda")/stat.PopStdDev(p.Y, nil))
			near(t, "intercept", predict(model, mean), want.Float(t, "intercept"), 1e-8)
			for j, shape := range vgg.Shapes {
				near(t, shape.Name, model.Slopes[j]*deviation[j], want.Float(t, shape.Name), 1e-8)
			}
		}
	})
}

func TestPaperR2MatchesCaret(t *testing.T) {
	eachGolden(t, "caret.csv", func(t *testing.T, p Problem, folds Folds, rows []testkit.Row) {
		// The authors' scripts print the figure for the least lambda.
		want := slices.MinFunc(rows, func(a, b testkit.Row) int {
			return cmp.Compare(a.Float(t, "lambda"), b.Float(t, "lambda"))
		})
		got := testkit.Must(Validate(p, folds)).R2Paper
		near(t, "R²", got, want.Float(t, "rsquared"), 1e-4)
		near(t, "converged R²", got, want.Float(t, "rsquared_converged"), 1e-9)
	})
}

func TestHeldOutFitsMatchR(t *testing.T) {
	eachGolden(t, "summary.csv", func(t *testing.T, p Problem, folds Folds, rows []testkit.Row) {
		for _, want := range rows {
			table, v := testkit.Must(newTable(p)), newValidation(p.Y, folds)
			switch want["model"] {
			case "clamp":
				v = table.paperValidation(folds)
			case "ridge":
				lambda := math.Pow(10, math.Round(10*math.Log10(want.Float(t, "lambda")))/10)
				for repeat, penalties := range v.Penalties {
					for fold := range penalties {
						train := subset(p, func(row int) bool { return folds.Of[repeat][row] != fold })
						penalties[fold] = lambda / stat.PopStdDev(train.Y, nil)
					}
				}
			}
			table.solver().validate(v)
			near(t, want["model"]+" pooled R²", v.R2, want.Float(t, "pooled_r2"), 1e-10)
			foldMean := v.meanFoldR2()
			near(t, want["model"]+" mean fold R²", foldMean, want.Float(t, "mean_fold_r2"), 1e-10)
			if want["model"] == "ridge" {
				// R chose this penalty on the test folds, so ours should be close behind.
				near(t, "nested R²", testkit.Must(Validate(p, folds)).R2, want.Float(t, "pooled_r2"), 0.01)
			}
		}
	})
}

func BenchmarkValidatePaperSets(b *testing.B) {
	for _, set := range []string{"cfd", "mart", "scut-fbp5500"} {
		p, _ := paperSet(b, set)
		b.Run(set, func(b *testing.B) {
			for b.Loop() {
				testkit.Must(Validate(p, testkit.Must(NewFolds(len(p.Y), nil, 100, 1))))
			}
		})
	}
}
