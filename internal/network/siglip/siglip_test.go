package siglip_test

import (
	"hash/crc32"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint/checkpointtest"
	"beholder/internal/network/pack"
	"beholder/internal/network/siglip"
	"beholder/internal/photo"
	"beholder/internal/testkit"
	"beholder/weights"
)

func sample(t testing.TB, name string) *photo.Input {
	data := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "web/samples", name)))
	return testkit.Must(photo.Decode(data)).Input(photo.Bicubic)
}

// sortedErrors compares a model with transformers, as a share of the largest value of each part of each block.
// tools/golden/blocks.py made the table, in which that value comes first.
func sortedErrors(t *testing.T, model network.Model) (errors []float64) {
	runner := model.NewRunner()
	var layer network.Layer
	var image, part string
	var largest float64
	for _, row := range testkit.ReadCSV(t, "testdata/blocks.csv") {
		if row["image"] != image {
			image = row["image"]
			runner.Start(sample(t, image))
		}
		if row["layer"] != layer.Name {
			layer = runner.Next()
		}
		want := row.Float(t, "value")
		if row["part"] != part {
			part, largest = row["part"], math.Abs(want)
		}
		got := map[string][]float32{"values": layer.Values, "output": layer.Output}[part][int(row.Float(t, "index"))]
		errors = append(errors, math.Abs(float64(got)-want)/largest)
	}
	if layer.Index != siglip.NumBlocks-1 {
		t.Fatalf("the table ends at %s", layer.Name)
	}
	slices.Sort(errors)
	return errors
}

func TestFullPrecisionMatchesTransformers(t *testing.T) {
	if worst := slices.Max(sortedErrors(t, siglip.NewModel(checkpointtest.SigLIP(t)))); !(worst <= 1e-4) {
		t.Errorf("the worst error is %.2g of a block's largest value", worst)
	}
}

func shipped() network.Model { return testkit.Must(pack.Load(weights.SigLIP(), siglip.Architecture)) }

func TestPackStaysNearTransformers(t *testing.T) {
	errors := sortedErrors(t, shipped())
	if usual := errors[len(errors)*9/10]; !(usual <= 0.06) { // 0.044 is measured
		t.Errorf("nine errors in ten are within %.2g of a block's largest value", usual)
	}
}

// The first block has every kind of step. Its digest is what AVX-512, AVX2, NEON, wasm and plain Go all gave.
func TestPackIsTheSameOnEveryMachine(t *testing.T) {
	shard := testkit.Must(fs.ReadFile(weights.SigLIP(), testkit.Must(fs.Glob(weights.SigLIP(), "01-*"))[0]))
	var in photo.Input
	for i, random := 0, rand.New(rand.NewPCG(1, 2)); i < len(in); i++ {
		in[i] = uint8(i/700 + random.IntN(20))
	}
	model := new(siglip.Model)
	if err := pack.Append(model, shard); err != nil {
		t.Fatal(err)
	}
	runner := model.NewRunner()
	runner.Start(&in)
	if got := crc32.ChecksumIEEE(kernel.As[byte](runner.Next().Output)); got != 0xcdec7968 {
		t.Errorf("the first block's digest is %#x", got)
	}
}

func benchmark(b *testing.B, model network.Model) {
	runner, in := model.NewRunner(), sample(b, "cat.jpg")
	run := func() {
		runner.Start(in)
		for range model.Len() {
			runner.Next()
		}
	}
	for run(); b.Loop(); {
		run()
	}
}

func BenchmarkPack(b *testing.B) { benchmark(b, shipped()) }
func BenchmarkFull(b *testing.B) { benchmark(b, siglip.NewModel(checkpointtest.SigLIP(b))) }
