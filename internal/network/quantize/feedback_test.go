package quantize

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
)

// smooth returns a column for each sample, in which neighbours correlate 0.95.
func smooth(random *rand.Rand, inputs, samples int) kernel.Matrix {
	m := kernel.Shaped(make([]float32, inputs*samples), inputs, samples)
	for i := range m.Data {
		if m.Data[i] = float32(random.NormFloat64()); i >= samples {
			m.Data[i] = 0.95*m.Data[i-samples] + 0.312*m.Data[i]
		}
	}
	return m
}

// For such inputs theory gives an error variance of 1/12 a weight with plain
// rounding, and (1 - 0.95²) times that with feedback.
func TestFeedbackReachesTheTheoreticalErrorOnNewInputs(t *testing.T) {
	const inputs, outputs, samples = 150, 64, 3000
	random := rand.New(rand.NewPCG(1, 2))
	moments := kernel.Shaped(make([]float32, inputs*inputs), inputs, inputs)
	kernel.GramAdd(moments, smooth(random, inputs, samples))
	f, err := newFeedback(moments, 0.001)
	if err != nil {
		t.Fatal(err)
	}
	weights := kernel.Shaped(make([]float32, inputs*outputs), inputs, outputs)
	for i := range weights.Data {
		weights.Data[i] = float32(10 * random.NormFloat64())
	}
	original := slices.Clone(weights.Data)
	levels := f.round(weights)
	for i := range original {
		if level := levels.Row(i % outputs)[i/outputs]; weights.Data[i] != original[i]-float32(level) {
			t.Fatalf("weight %d: %g is not the error of rounding %g to %d", i, weights.Data[i], original[i], level)
		}
	}
	errors := kernel.Shaped(make([]float32, outputs*samples), outputs, samples)
	kernel.MulAdd(errors, kernel.Transposed(weights), smooth(random, inputs, samples))
	got := float64(kernel.Dot(errors.Data, errors.Data)) / (outputs * samples)
	if want := (1 + (inputs-1)*(1-0.95*0.95)) / 12; math.Abs(got/want-1) > 0.15 {
		t.Errorf("the outputs' error has variance %g, want %g", got, want)
	}
}

func TestFirstLayerKeepsItsWeightsInThePacksOrder(t *testing.T) {
	w := vgg.Weights{Kernel: smooth(rand.New(rand.NewPCG(3, 4)), 1, 64*27).Data, Bias: make([]float32, 64)}
	layer, err := quantizeFilters(0, w, new(calibration).patchMoments(0))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range w.Kernel {
		out, colour, tap := i/27, i/9%3, i%9
		filter := make([]float32, 27)
		layer.Write(out, filter)
		got := filter[3*tap+colour]
		if math.Abs(float64(got-want)) > 1.5*float64(layer.Steps[out]) {
			t.Fatalf("weight %d is %g, want %g", i, got, want)
		}
	}
	if err := pack.Append(vgg.NewModel(vgg.Torch), layer.Encode()); err != nil {
		t.Error(err)
	}
}

func TestPatternsRebuildTheFiltersResponses(t *testing.T) {
	const index, samples = 4, 3000
	random, s := rand.New(rand.NewPCG(5, 6)), vgg.Shapes[index]
	filters := kernel.Transposed(smooth(random, s.FanIn(), s.Channels))
	w := vgg.Weights{Kernel: filters.Data, Bias: make([]float32, s.Channels)}
	moments := kernel.Zeros(s.FanIn(), s.FanIn())
	kernel.GramAdd(moments, smooth(random, s.FanIn(), samples))
	layer, err := quantizeFilters(index, w, kernel.Symmetrised(moments))
	if err != nil {
		t.Fatal(err)
	}
	want, got := kernel.Zeros(s.Channels, s.FanIn()), kernel.Zeros(s.Channels, s.FanIn())
	for channel := range layer.Steps {
		w.Filters(s)(channel, want.Row(channel))
		layer.Write(channel, got.Row(channel))
	}
	kernel.Axpy(got.Data, want.Data, -1)
	unseen, errors := smooth(random, s.FanIn(), 100), kernel.Zeros(s.Channels, 100)
	kernel.MulAdd(errors, got, unseen)
	// Plain rounding of these weights, whose variance is 1, would leave step² / 12 for each.
	if plain := coarseness[index] * coarseness[index] / 12 * float64(
		s.FanIn(),
	); !(float64(meanSquare(errors.Data)) < plain/2) {
		t.Errorf("the squared error is %g, and plain rounding's %g", meanSquare(errors.Data), plain)
	}
}
