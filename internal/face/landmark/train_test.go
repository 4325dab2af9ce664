package landmark

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo"
	"beholder/internal/testkit"
)

// At full rank the fit is ridge regression, which gonum solves here from its definition.
func TestRegressIsRidgeRegression(t *testing.T) {
	const rows, inputs, outputs, penalty = 700, 90, 3, 0.3
	random := rand.New(rand.NewPCG(1, 2))
	features, targets := kernel.Zeros(rows, inputs), kernel.Zeros(rows, outputs)
	for i := range rows {
		for j := range inputs {
			features.Row(i)[j] = float32(2 + random.NormFloat64())
			targets.Row(i)[j%outputs] += features.Row(i)[j] * float32(j%7-3) / 10
		}
	}
	fitted, err := regress(features, targets, outputs, penalty)
	if err != nil {
		t.Fatal(err)
	}

	x := mat.NewDense(rows, inputs, kernel.Converted[float64](features).Data)
	y := mat.NewDense(rows, outputs, kernel.Converted[float64](targets).Data)
	xMean, yMean := kernel.ColumnMeans(features), kernel.ColumnMeans(targets)
	x.Apply(func(_, j int, v float64) float64 { return v - float64(xMean[j]) }, x)
	var gram, cross, weights, want mat.Dense
	gram.Mul(x.T(), x)
	cross.Mul(x.T(), y)
	ridge := penalty * gram.Trace() / inputs
	for i := range inputs {
		gram.Set(i, i, gram.At(i, i)+ridge)
	}
	if err := weights.Solve(&gram, &cross); err != nil {
		t.Fatal(err)
	}
	want.Mul(x, &weights)
	for i := range rows {
		for j, got := range fitted.predict(features.Row(i)) {
			// The targets' spread is 1.1; rounding the weights costs a hundredth of it.
			if expected := want.At(i, j) + float64(yMean[j]); math.Abs(float64(got)-expected) > 0.05 {
				t.Fatalf("row %d, output %d: got %v, want %v", i, j, got, expected)
			}
		}
	}
}

func scutExamples(t *testing.T, count int) []Example {
	var examples []Example
	for _, row := range testkit.Table(t, "data/scut-fbp5500/landmarks.csv")[:count] {
		picture, err := photo.Decode(testkit.Read(t, "data/scut-fbp5500/images/"+row["image"]))
		if err != nil {
			t.Fatal(err)
		}
		points := make(Shape, Points)
		for i := range points {
			points[i] = Point{X: row.Float(t, fmt.Sprint("x", i+1)), Y: row.Float(t, fmt.Sprint("y", i+1))}
		}
		example, err := NewExample(picture, points)
		if err != nil {
			t.Fatal(err)
		}
		examples = append(examples, example)
	}
	return examples
}

func TestOneStageBringsUnseenFacesCloser(t *testing.T) {
	examples := scutExamples(t, 80)
	if _, err := Train(examples[:5], nil); err == nil || !strings.Contains(err.Error(), "at least 20 faces") {
		t.Errorf("training on five faces: %v", err)
	}
	m, training, err := meanModel(examples[:60])
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var attempts []attempt
	for _, example := range training {
		attempts = append(attempts, m.attempts(example, random)...)
	}
	if err := m.trainStage(0, attempts); err != nil {
		t.Fatal(err)
	}
	f, before, after := &fitter{Model: m}, 0.0, 0.0
	for _, example := range examples[60:] {
		start := m.misplace(example.points, random)
		before += start.Distance(example.points)
		after += f.fit(example.image, start, 1).Distance(example.points)
	}
	if !(after < 0.6*before) {
		t.Errorf("the error went from %.0f to %.0f", before, after)
	}
}
