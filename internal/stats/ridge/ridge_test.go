package ridge

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"beholder/internal/testkit"
)

// simulate draws predictors that share a few factors, and ratings of which the
// first factor explains the given share.
func simulate(rows, predictors int, share float64, seed uint64) Problem {
	random := newRandom(seed)
	normal := func(_, _ int, _ float64) float64 { return random.NormFloat64() }
	const numFactors = 30
	factors, loadings := mat.NewDense(rows, numFactors, nil), mat.NewDense(numFactors, predictors, nil)
	factors.Apply(normal, factors)
	loadings.Apply(func(i, _ int, _ float64) float64 { return random.NormFloat64() / float64(i+1) }, loadings)
	p := Problem{X: mat.NewDense(rows, predictors, nil), Y: make([]float64, rows)}
	dense(p).Mul(factors, loadings)
	disguise := func(_, j int, v float64) float64 { return 5 + float64(1+j%4)*(v+0.3*random.NormFloat64()) }
	dense(p).Apply(disguise, dense(p))
	for i := range p.Y {
		p.Y[i] = 3 + math.Sqrt(share)*factors.At(i, 0) + math.Sqrt(1-share)*random.NormFloat64()
	}
	return p
}

func subset(p Problem, keep func(row int) bool) Problem {
	var x, covariates, y []float64
	for row := range p.Y {
		if keep(row) {
			x, y = append(x, p.X.RawRowView(row)...), append(y, p.Y[row])
			if p.Covariates != nil {
				covariates = append(covariates, p.Covariates.RawRowView(row)...)
			}
		}
	}
	part := Problem{X: mat.NewDense(len(y), len(x)/len(y), x), Y: y, Scale: p.Scale}
	if covariates != nil {
		part.Covariates = mat.NewDense(len(y), len(covariates)/len(y), covariates)
	}
	return part
}

// textbook solves the normal equations with gonum, and returns a predictor of
// rows of covariates followed by predictors.
func textbook(p Problem, penalty float64) func(covariates, x []float64) float64 {
	rows, predictors := p.X.Dims()
	fixed := 1 + p.numCovariates()
	design := mat.NewDense(rows, fixed+predictors, nil)
	for i := range rows {
		design.SetRow(i, slices.Concat([]float64{1}, covariatesOf(p, i), p.X.RawRowView(i)))
	}
	var normal mat.Dense
	normal.Mul(design.T(), design)
	for j := range predictors {
		scale := stat.StdDev(mat.Col(nil, j, dense(p)), nil)
		if p.Scale != nil {
			scale = p.Scale[j]
		}
		normal.Set(fixed+j, fixed+j, normal.At(fixed+j, fixed+j)+penalty*float64(rows-1)*scale*scale)
	}
	var right, solution mat.VecDense
	right.MulVec(design.T(), mat.NewVecDense(rows, p.Y))
	if err := solution.SolveVec(&normal, &right); err != nil {
		panic(err)
	}
	return func(covariates, x []float64) float64 {
		return floats.Dot(solution.RawVector().Data, slices.Concat([]float64{1}, covariates, x))
	}
}

// fitted solves all rows at one penalty.
func fitted(p Problem, penalty float64) Model {
	s, all := testkit.Must(newTable(p)).solver(), Folds{K: 1, Of: [][]int{make([]int, len(p.Y))}}.splits(0, 1)
	s.prepare(all)
	return s.fit(all[0], penalty)
}

func dense(p Problem) *mat.Dense {
	x, _ := p.X.(*mat.Dense)
	return x
}

func predict(m Model, x []float64) float64 { return m.Intercept + floats.Dot(m.Slopes, x) }

func covariatesOf(p Problem, row int) []float64 {
	if p.Covariates == nil {
		return nil
	}
	return p.Covariates.RawRowView(row)
}

// shapes covers the moments, the stored Gram matrix, and the product in two steps.
var shapes = [][2]int{{120, 15}, {60, 150}, {200, 90}}

func eachShape(t *testing.T, test func(t *testing.T, rows, predictors int)) {
	for _, shape := range shapes {
		t.Run(fmt.Sprint(shape), func(t *testing.T) { test(t, shape[0], shape[1]) })
	}
}

func TestAgreesWithNormalEquations(t *testing.T) {
	eachShape(t, func(t *testing.T, rows, predictors int) {
		for variant := range 3 {
			p := simulate(rows, predictors, 0.7, 1)
			if variant >= 1 {
				p.Covariates = dense(simulate(rows, 2, 0, 1))
			}
			if variant == 2 {
				p.Scale = slices.Repeat([]float64{2}, predictors)
			}
			folds, tolerance := testkit.Must(NewFolds(rows, nil, 1, 1)), 1e-8
			v, whole := testkit.Must(Validate(p, folds)), p
			if predictors > fewPredictors {
				if tolerance = 2e-3; p.Scale == nil {
					_, whole.Scale = ColumnMoments(p.X)
				}
			}
			paper := newValidation(p.Y, folds)
			for fold, held := range folds.splits(0, 1)[0].folds {
				train := subset(whole, func(row int) bool { return folds.Of[0][row] != fold })
				maxR := 0.0
				for j := range predictors {
					maxR = max(maxR, math.Abs(stat.Correlation(mat.Col(nil, j, dense(train)), train.Y, nil)))
				}
				ours, theirs := textbook(
					train,
					v.Penalties[0][fold],
				), textbook(
					train,
					paperPenalty(maxR, len(train.Y), predictors),
				)
				for _, row := range held {
					near(
						t,
						"held-out prediction",
						v.Predictions[0][row],
						ours(covariatesOf(p, row), p.X.RawRowView(row)),
						tolerance,
					)
					paper.Predictions[0][row] = theirs(covariatesOf(p, row), p.X.RawRowView(row))
				}
			}
			near(t, "the paper's R²", v.R2Paper, paper.meanFoldR2(), tolerance)
			var typical []float64
			if p.Covariates != nil {
				typical, _ = ColumnMoments(p.Covariates)
			}
			near(
				t,
				"final model",
				predict(v.Model, p.X.RawRowView(0)),
				textbook(p, v.Model.Penalty)(typical, p.X.RawRowView(0)),
				tolerance/10,
			)
		}
	})
}

func TestHeldOutRatingsReachNeitherPenaltyNorPrediction(t *testing.T) {
	eachShape(t, func(t *testing.T, rows, predictors int) {
		p, folds := simulate(rows, predictors, 0.5, 2), testkit.Must(NewFolds(rows, nil, 1, 2))
		before := testkit.Must(Validate(p, folds))
		for fold, held := range folds.splits(0, 1)[0].folds {
			changed := Problem{X: p.X, Y: slices.Clone(p.Y)}
			for _, row := range held {
				changed.Y[row] = 50 * dense(p).At(row, 3)
			}
			after := testkit.Must(Validate(changed, folds))
			near(t, "penalty", after.Penalties[0][fold], before.Penalties[0][fold], 0)
			for _, row := range held {
				near(t, "prediction", after.Predictions[0][row], before.Predictions[0][row], 1e-9)
			}
		}
	})
}

func TestShuffledRatingsExplainNothing(t *testing.T) {
	for _, predictors := range []int{15, 400} {
		p, folds := simulate(300, predictors, 0.6, 3), testkit.Must(NewFolds(300, nil, 2, 3))
		near(t, "R² before shuffling", testkit.Must(Validate(p, folds)).R2, 0.57, 0.08)
		random, mean := newRandom(3), 0.0
		for range 5 {
			random.Shuffle(len(p.Y), func(i, j int) { p.Y[i], p.Y[j] = p.Y[j], p.Y[i] })
			mean += testkit.Must(Validate(p, folds)).R2 / 5
		}
		near(t, "R² after", mean, -0.01, 0.015)
	}
}

// twins repeats each row of noise, so that a model can only memorise.
func twins(seed uint64) (Problem, []int) {
	base, groups := simulate(60, 200, 0, seed), make([]int, 180)
	p := Problem{X: mat.NewDense(180, 200, nil), Y: make([]float64, 180)}
	for row := range groups {
		groups[row] = row % 60
		dense(p).SetRow(row, base.X.RawRowView(row%60))
		p.Y[row] = base.Y[row%60]
	}
	return p, groups
}

func TestGroupsStopMemorising(t *testing.T) {
	p, groups := twins(4)
	apart, together := testkit.Must(
		Validate(p, testkit.Must(NewFolds(180, nil, 2, 4))),
	), testkit.Must(
		Validate(p, testkit.Must(NewFolds(180, groups, 2, 4))),
	)
	if apart.R2 < 0.8 || together.R2 > 0.05 {
		t.Errorf("R² is %.2f with twins apart and %.2f with them together", apart.R2, together.R2)
	}
	if apart, together := testkit.Must(
		PermutationP(p, nil, 4),
	), testkit.Must(
		PermutationP(p, groups, 4),
	); apart > 0.01 ||
		together < 0.05 {
		t.Errorf("p is %.3f with twins apart and %.3f with them together", apart, together)
	}
}

func TestFoldsKeepGroupsWholeAndEven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups := rapid.SliceOfN(rapid.IntRange(0, 40), MinRows, 200).Draw(t, "groups")
		members, seed := membersOf(len(groups), groups), rapid.Uint64().Draw(t, "seed")
		folds, err := NewFolds(len(groups), groups, 3, seed)
		if (err != nil) != (len(members) < 3) {
			t.Fatalf("%d groups: %v", len(members), err)
		} else if err != nil {
			return
		}
		for _, rows := range members {
			for _, row := range rows {
				near(t, "fold", float64(folds.Of[2][row]), float64(folds.Of[2][rows[0]]), 0)
			}
		}
		sizes := make([]float64, folds.K)
		for _, fold := range folds.Of[2] {
			sizes[fold]++
		}
		if largest := len(
			bySize(members)[0][0],
		); floats.Min(sizes) == 0 ||
			floats.Max(sizes)-floats.Min(sizes) > float64(largest) {
			t.Errorf("fold sizes %v, with groups of up to %d", sizes, largest)
		}
		if fewer := testkit.Must(NewFolds(len(groups), groups, 2, seed)); !slices.Equal(fewer.Of[1], folds.Of[1]) {
			t.Error("fewer repeats are not the first of more")
		}
	})
}

func TestDegeneratePredictorsAreHarmless(t *testing.T) {
	eachShape(t, func(t *testing.T, rows, predictors int) {
		p, folds := simulate(rows, predictors, 0.7, 5), testkit.Must(NewFolds(rows, nil, 1, 5))
		clean := testkit.Must(Validate(p, folds))
		p.Covariates = mat.NewDense(rows, 2, nil)
		for row := range rows {
			dense(p).Set(row, 0, 0.1)
			dense(p).Set(row, 1, dense(p).At(row, 2))
			p.Covariates.Set(row, 0, 7)
		}
		p.Covariates.Set(0, 1, 1) // a level that one training set lacks
		v := testkit.Must(Validate(p, folds))
		near(t, "R²", v.R2, clean.R2, 0.05)
		near(t, "a constant's slope", v.Model.Slopes[0], 0, 0)
		dense(p).Zero()
		near(t, "R² of constants", testkit.Must(Validate(p, folds)).R2, -0.03, 0.04)
	})
}

func TestRefusesWhatCannotBeFitted(t *testing.T) {
	for cause, spoil := range map[string]func(p *Problem){
		"equal":  func(p *Problem) { clear(p.Y) },
		"finite": func(p *Problem) { dense(*p).Set(3, 1, math.NaN()) },
		"rows":   func(p *Problem) { p.Y = p.Y[1:] },
		"few":    func(p *Problem) { p.Covariates = mat.NewDense(20, 18, nil) },
	} {
		p := simulate(20, 3, 0.5, 6)
		spoil(&p)
		if _, err := Validate(
			p,
			testkit.Must(NewFolds(20, nil, 1, 1)),
		); err == nil ||
			!strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func BenchmarkValidateWide(b *testing.B) {
	for _, shape := range [][2]int{{500, 4224}, {5500, 4224}} {
		b.Run(fmt.Sprint(shape), func(b *testing.B) {
			p := simulate(shape[0], shape[1], 0.7, 1)
			for b.Loop() {
				testkit.Must(Validate(p, testkit.Must(NewFolds(shape[0], nil, 5, 1))))
			}
		})
	}
}
