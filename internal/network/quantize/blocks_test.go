package quantize

import (
	"math"
	"math/rand/v2"
	"testing"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/siglip"
	"beholder/internal/testkit"
)

const fewInputs, fewOutputs = 128, 64

// patchesOf returns a photo's inputs, whose neighbours correlate 0.95 about a mean of 3.
func patchesOf(random *rand.Rand) kernel.Matrix {
	patches := kernel.Transposed(smooth(random, fewInputs, siglip.Patches))
	for i := range patches.Data {
		patches.Data[i] += 3
	}
	return patches
}

func gaussian(random *rand.Rand, rows, cols int) kernel.Matrix {
	return kernel.Shaped(smooth(random, 1, rows*cols).Data, rows, cols)
}

func through(m siglip.Map, src kernel.Matrix) kernel.Matrix {
	dst := kernel.Zeros(src.Rows, len(m.Bias))
	m.Weights.Mul(dst, src)
	for i := range dst.Rows {
		kernel.Axpy(dst.Row(i), m.Bias, 1)
	}
	return dst
}

func distance(a, b kernel.Matrix) float64 {
	difference := cloned(a)
	kernel.Axpy(difference.Data, b.Data, -1)
	return math.Sqrt(float64(meanSquare(difference.Data)))
}

func recording(weights kernel.Matrix) (exact, recorded siglip.Map, inputs *stepInputs) {
	exact = siglip.Map{Weights: kernel.PackT(weights), Bias: make([]float32, fewOutputs)}
	inputs = &stepInputs{weights: exact.Weights, within: kernel.Zeros(fewInputs, fewInputs)}
	return exact, siglip.Map{Weights: inputs, Bias: exact.Bias}, inputs
}

// With feedback, theory gives each weight an error variance of (1 - 0.95²) / 12 squared steps. The inputs' mean,
// ten times what is new in each, must add none.
func TestAQuantizedMapReachesTheTheoreticalErrorOnNewInputs(t *testing.T) {
	const coarseness = 0.5
	random := rand.New(rand.NewPCG(1, 2))
	weights := gaussian(random, fewOutputs, fewInputs)
	exact, recorded, inputs := recording(weights)
	for range 30 {
		through(recorded, patchesOf(random))
	}
	m := testkit.Must(quantizeMap(weights, make([]float32, fewOutputs), inputs, []float64{coarseness}))
	fresh := patchesOf(random)
	want := coarseness * overallCoarseness * math.Sqrt((1+(fewInputs-1)*(1-0.95*0.95))/12)
	if got := distance(through(m.Unpacked(), fresh), through(exact, fresh)); math.Abs(got/want-1) > 0.15 {
		t.Errorf("the error is %.3f, want %.3f", got, want)
	}
}

func TestAPlantedDriftIsTakenOutAndNoiseIsLeft(t *testing.T) {
	for _, planted := range []bool{true, false} {
		random := rand.New(rand.NewPCG(1, 2))
		truth, _, _ := recording(gaussian(random, fewOutputs, fewInputs))
		weights, bias := kernel.Zeros(fewOutputs, fewInputs), make([]float32, fewOutputs)
		_, recorded, inputs := recording(weights)
		d := &drift{hidden: inputs, within: kernel.Zeros(fewOutputs, fewInputs)}
		for range 30 {
			patches, full := patchesOf(random), gaussian(random, siglip.Patches, fewOutputs)
			if planted {
				full = through(truth, patches)
			}
			d.add(full, through(recorded, patches))
		}
		if err := d.correct(weights, bias); err != nil {
			t.Fatal(err)
		}
		fresh, want, size := patchesOf(random), kernel.Zeros(siglip.Patches, fewOutputs), 1.0
		if planted {
			want, size = through(truth, fresh), math.Sqrt(fewInputs)
		}
		corrected := siglip.Map{Weights: kernel.PackT(weights), Bias: bias}
		if left := distance(through(corrected, fresh), want); left > size/4 {
			t.Errorf("planted %t: %.2f is left of %.2f", planted, left, size)
		}
	}
}
