package analysis_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/sparsity"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint/checkpointtest"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/internal/testkit"
	"beholder/weights"
)

// eachGoldenLayer runs the samples that tools/golden/layers.py ran through onnxruntime with some weights.
func eachGoldenLayer(t *testing.T, weights string, model network.Model, check func(analysis.Layer, testkit.Row)) {
	t.Helper()
	analyzer := analysis.New(model, analysis.Options{Maps: true})
	rows := slices.DeleteFunc(testkit.ReadCSV(t, "testdata/metrics.csv"),
		func(row testkit.Row) bool { return row["weights"] != weights })
	if len(rows) == 0 {
		t.Fatalf("no values for the %s weights", weights)
	}
	for image := range slices.Chunk(rows, vgg.NumLayers) {
		file := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "web/samples", image[0]["image"])))
		for i, layer := range analyzer.Analyze(testkit.Must(photo.Decode(file)).Input(photo.Bicubic)) {
			check(layer, image[i])
		}
	}
}

// A value near 0 may fall on either side of it, which moves a share of 4,096 neurons by 2.4e-4.
var tolerances = map[string]struct{ absolute, relative float64 }{
	"gini": {absolute: 5e-6}, "treves_rolls": {absolute: 5e-6}, "hoyer": {absolute: 5e-6},
	"zeros": {absolute: 3e-4}, "mean": {relative: 2e-5}, "kurtosis": {relative: 1e-3},
}

func wantMetrics(t *testing.T, layer analysis.Layer, want testkit.Row) {
	t.Helper()
	for i, name := range sparsity.MetricNames {
		got, value, within := layer.Values()[i], want.Float(t, name), tolerances[name]
		if !(math.Abs(got-value) <= within.absolute+within.relative*math.Abs(value)) {
			t.Errorf("%s, %s of %s: got %v, want %v", want["image"], name, want["layer"], got, value)
		}
	}
}

// scrambled is the twin of the function in layers.py.
func scrambled(count, seed int, span float64) []float32 {
	values := make([]float32, count)
	for i := range values {
		bits := (uint32(i) + uint32(seed)<<27) * 2654435761
		bits = (bits ^ bits>>15) * 2246822519
		values[i] = (float32(bits>>8) - 1<<23) * float32(span/(1<<24))
	}
	return values
}

func syntheticModel() *vgg.Model {
	model := vgg.NewModel(vgg.Torch)
	for i, shape := range vgg.Shapes {
		model.Append(vgg.Weights{
			Kernel: scrambled(shape.Channels*shape.FanIn(), 2*i, math.Sqrt(24/float64(shape.FanIn()))),
			Bias:   scrambled(shape.Channels, 2*i+1, 0.2),
		})
	}
	return model
}

// This needs no download, so it guards the float32 network in any clone.
func TestSyntheticWeightsMatchOnnxruntime(t *testing.T) {
	eachGoldenLayer(t, "synthetic", syntheticModel(), func(layer analysis.Layer, want testkit.Row) {
		wantMetrics(t, layer, want)
		if layer.Name != "conv5_3" {
			return
		}
		largest := float64(slices.Max(layer.Influence))
		for i, row := range testkit.ReadCSV(t, "testdata/synthetic-conv5_3-maps.csv") {
			local := math.Abs(float64(layer.Local[i]) - row.Float(t, "local"))
			influence := math.Abs(float64(layer.Influence[i])-row.Float(t, "influence")) / largest
			if !(local <= 2e-5 && influence <= 0.003) {
				t.Errorf("position %d is off by %.1e and by %.1e of the largest influence", i, local, influence)
			}
		}
	})
}

func TestFullWeightsMatchOnnxruntimeOnTheSamples(t *testing.T) {
	model := vgg.NewModel(vgg.Torch)
	model.Append(checkpointtest.Full(t)...)
	eachGoldenLayer(t, "full", model, func(layer analysis.Layer, want testkit.Row) { wantMetrics(t, layer, want) })
}

// The yardstick is how much the samples differ from one another.
func TestThePackStaysNearOnnxruntimeOnTheSamples(t *testing.T) {
	model, err := pack.Load(weights.Pack(), zoo.VGG16)
	if err != nil {
		t.Fatal(err)
	}
	got, want := map[string][]float64{}, map[string][]float64{}
	eachGoldenLayer(t, "full", model, func(layer analysis.Layer, row testkit.Row) {
		got[layer.Name] = append(got[layer.Name], layer.Gini)
		want[layer.Name] = append(want[layer.Name], row.Float(t, "gini"))
	})
	for name, ginis := range want {
		rms := floats.Distance(got[name], ginis, 2) / math.Sqrt(float64(len(ginis)))
		share := rms / stat.StdDev(ginis, nil)
		if !(share <= 0.15) {
			t.Errorf("%s is off by %.2f of the samples' spread", name, share)
		}
	}
}
