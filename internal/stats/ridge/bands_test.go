package ridge

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/testkit"
)

// twoBands has 3 predictors that carry half of the variance, and then 40 that carry none.
func twoBands(random *rand.Rand) Problem {
	const rows = 80
	p := Problem{X: mat.NewDense(rows, 43, nil), Y: make([]float64, rows)}
	dense(p).Apply(func(int, int, float64) float64 { return random.NormFloat64() }, dense(p))
	for i := range p.Y {
		p.Y[i] = dense(p).At(i, 0) + dense(p).At(i, 1) + dense(p).At(i, 2) + 1.73*random.NormFloat64()
	}
	return p
}

func TestAUselessBandCostsLittle(t *testing.T) {
	const sets = 10
	random, folds := rand.New(rand.NewPCG(1, 0)), testkit.Must(NewFolds(80, nil, 1, 1))
	var alone, pooled, banded float64
	for range sets {
		p := twoBands(random)
		first := Problem{X: mat.DenseCopyOf(dense(p).Slice(0, 80, 0, 3)), Y: p.Y}
		alone += testkit.Must(Validate(first, folds)).R2 / sets
		pooled += testkit.Must(Validate(p, folds)).R2 / sets
		banded += testkit.Must(HeldOut(p, folds, 3)).R2 / sets
	}
	if alone-pooled < 0.15 || alone-banded > 0.04 {
		t.Errorf("R² is %.3f alone, %.3f under one penalty, and %.3f in bands", alone, pooled, banded)
	}
}

func TestBandsAreChosenWithoutTheHeldOutRatings(t *testing.T) {
	p, folds := twoBands(rand.New(rand.NewPCG(2, 0))), testkit.Must(NewFolds(80, nil, 1, 1))
	before, held := testkit.Must(HeldOut(p, folds, 3)), folds.splits(0, 1)[0].folds[0]
	p.Y = slices.Clone(p.Y)
	for _, row := range held {
		p.Y[row] = 10 * dense(p).At(row, 20)
	}
	after := testkit.Must(HeldOut(p, folds, 3))
	for _, row := range held {
		near(t, "a held-out prediction", after.Predictions[0][row], before.Predictions[0][row], 1e-9)
	}
}
