package analysis_test

import (
	"math"
	"strings"
	"testing"

	"beholder/internal/measure/analysis"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint/checkpointtest"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/internal/testkit"
	"beholder/weights"
)

func packModel(t testing.TB) network.Model {
	t.Helper()
	model, err := pack.Load(weights.Pack(), zoo.VGG16)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func fullModel(t testing.TB) network.Model {
	t.Helper()
	model := vgg.NewModel(vgg.Torch)
	model.Append(checkpointtest.Full(t)...)
	return model
}

func input(t testing.TB, path string) *photo.Input {
	t.Helper()
	picture, err := photo.Decode(testkit.Read(t, path))
	if err != nil {
		t.Fatal(err)
	}
	return picture.Input(photo.Bicubic)
}

func TestPackIsSmallEnough(t *testing.T) {
	manifest, _, err := pack.Identify(weights.Pack(), zoo.VGG16)
	if err != nil {
		t.Fatal(err)
	}
	total := 0
	for i, shard := range manifest.Shards {
		if total += shard.Bytes; total > 18e6 || i < vgg.NumConv && total > 7e6 {
			t.Errorf("%d bytes up to %s", total, shard.Layer)
		}
	}
}

// None of the golden photos calibrated the pack.
func TestPackStaysNearFullPrecision(t *testing.T) {
	full, quantized := analysis.New(fullModel(t), analysis.Options{}), analysis.New(packModel(t), analysis.Options{})
	photos := testkit.Table(t, "golden/vgg/photos.csv")
	for _, spread := range testkit.Table(t, "golden/vgg/spread.csv") {
		var squares [vgg.NumLayers]float64
		count, set := 0, spread["set"]
		for _, row := range photos {
			if !strings.Contains(row["image"], "/"+set+"/") {
				continue
			}
			in := input(t, row["image"])
			want := full.Analyze(in)
			for i, got := range quantized.Analyze(in) {
				squares[i] += math.Pow((got.Gini-want[i].Gini)/spread.Float(t, "gini_"+got.Name), 2)
			}
			count++
		}
		limit, errors := 0.15, make([]float64, len(squares))
		if set == "london" {
			limit = 0.25
		}
		for i, sum := range squares {
			if errors[i] = math.Sqrt(sum / float64(count)); !(errors[i] <= limit) {
				t.Errorf("%s, %s: the rms error is %.3f of the spread", set, vgg.Shapes[i].Name, errors[i])
			}
		}
		t.Logf("%s, %d photos: %.3f", set, count, errors)
	}
}

func BenchmarkAnalyze(b *testing.B) {
	for name, c := range map[string]struct {
		model func(testing.TB) network.Model
		maps  bool
	}{"full": {fullModel, false}, "pack": {packModel, false}, "maps": {packModel, true}} {
		b.Run(name, func(b *testing.B) {
			analyzer, in := analysis.New(
				c.model(b),
				analysis.Options{Maps: c.maps},
			), input(
				b,
				"golden/vgg/bicubic-png-rgb.png",
			)
			analyzer.Analyze(in)
			for b.Loop() {
				analyzer.Analyze(in)
			}
		})
	}
}
