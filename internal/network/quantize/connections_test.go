package quantize

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/pack"
)

func normal(random *rand.Rand, rows, cols int) kernel.Matrix {
	m := kernel.Zeros(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64())
	}
	return m
}

// relativeError codes weights, a row for each input, and returns the share of
// the outputs' energy that is error on each set of inputs.
func relativeError(t *testing.T, weights, samples kernel.Matrix, c coding, tests ...kernel.Matrix) (shares []float64) {
	t.Helper()
	bands, err := codeBands(cloned(weights), samples, c)
	if err != nil {
		t.Fatal(err)
	}
	layer, size := pack.Connections{Scales: slices.Repeat([]float32{1}, weights.Cols), Bands: bands}, 0
	for _, band := range bands {
		size += len(band.Codes)
	}
	if size > c.groups*weights.Cols {
		t.Errorf("%d bytes for %d groups", size, c.groups)
	}
	for _, inputs := range tests {
		want, got := kernel.Zeros(inputs.Rows, weights.Cols), kernel.Zeros(inputs.Rows, weights.Cols)
		kernel.MulAdd(want, inputs, weights)
		for i := range inputs.Rows {
			layer.Apply(got.Row(i), inputs.Row(i))
		}
		kernel.Axpy(got.Data, want.Data, -1)
		shares = append(shares, float64(meanSquare(got.Data)/meanSquare(want.Data)))
	}
	return shares
}

// Shannon's bound for normal weights of these variances is by reverse water-filling.
func TestCodesComeWithin3DecibelsOfTheBound(t *testing.T) {
	const inputs, groups = 2048, 256
	random := rand.New(rand.NewPCG(1, 2))
	weights, variances, total := normal(random, inputs, stripeNeurons), make([]float64, inputs), 0.0
	for i, rank := range random.Perm(inputs) {
		variances[i] = math.Exp(-float64(rank) / 400)
		total += variances[i]
		scale(weights.Row(i), float32(math.Sqrt(variances[i])))
	}
	bound := 0.0
	for water, bits := 1.0, 0.0; bits < 8*groups; water *= 0.99 {
		bound, bits = 0, 0
		for _, variance := range variances {
			bound, bits = bound+min(water, variance)/total, bits+max(0, math.Log2(variance/water)/2)
		}
	}
	sample, unseen := normal(random, 1, inputs), normal(random, 50, inputs)
	got := relativeError(t, weights, sample, coding{groups: groups, damping: 1}, unseen)[0]
	if !(got > bound && got < 2*bound) {
		t.Errorf("the error is %.4f, and the bound %.4f", got, bound)
	}
}

func TestErrorsCancelOnInputsLikeThePhotos(t *testing.T) {
	const inputs, themes = 1024, 20
	random := rand.New(rand.NewPCG(3, 4))
	directions := normal(random, themes, inputs)
	scale(directions.Data, float32(1/math.Sqrt(themes)))
	alike := func(count int) kernel.Matrix {
		m := kernel.Zeros(count, inputs)
		kernel.MulAdd(m, normal(random, count, themes), directions)
		return m
	}
	weights := normal(random, inputs, 2*stripeNeurons)
	samples, tests := alike(60), []kernel.Matrix{alike(50), normal(random, 50, inputs)}
	without := relativeError(t, weights, samples, coding{groups: 256, damping: 1e9}, tests...)
	with := relativeError(t, weights, samples, coding{groups: 256, damping: 1}, tests...)
	// In theory the price on other inputs is themes ln(inputs / themes) / inputs, or 8%.
	if !(with[0] < without[0]/10 && with[1] < 1.15*without[1]) {
		t.Errorf("on new inputs of the same kind and on others, the errors went from %.4f to %.4f", without, with)
	}
}

func TestTransformKeepsTheResponsesAndWhitensTheInputs(t *testing.T) {
	const inputs = pack.Channels * pack.Positions
	random := rand.New(rand.NewPCG(5, 6))
	weights, samples := kernel.Transposed(smooth(random, inputs, 24)), kernel.Transposed(smooth(random, inputs, 30))
	unseen, want, got := kernel.Transposed(smooth(random, inputs, 1)), kernel.Zeros(1, 24), kernel.Zeros(1, 24)
	kernel.MulAddT(want, unseen, weights)
	transform, err := transformInputs(weights, samples)
	if err != nil {
		t.Fatal(err)
	}
	z := kernel.Zeros(1, inputs)
	transform.Apply(z.Data, make([]float32, inputs), unseen.Data)
	kernel.MulAddT(got, z, weights)
	if kernel.Axpy(got.Data, want.Data, -1); !(meanSquare(got.Data) < 1e-8*meanSquare(want.Data)) {
		t.Errorf("the responses %v moved by %v", want.Data, got.Data)
	}
	if r := kernel.Dot(z.Data[1:], z.Data[:inputs-1]) / kernel.Dot(z.Data, z.Data); !(math.Abs(float64(r)) < 0.05) {
		t.Errorf("neighbours still correlate %.2f", r)
	}
}

func TestOnlyFewViewsChangeTheCoding(t *testing.T) {
	for name, c := range codings {
		few, many := c.forViews(2*leastPhotos), c.forViews(600)
		if many != c || few.groups <= c.groups || few.shrinkage <= c.shrinkage || few.shrinkage >= 1 {
			t.Errorf("%s: %+v became %+v for few views, and %+v for many", name, c, few, many)
		}
	}
}
