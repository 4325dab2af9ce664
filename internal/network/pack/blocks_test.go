package pack

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/siglip"
	"beholder/internal/network/zoo"
	"beholder/internal/testkit"
	"beholder/weights"
)

func TestABlockRunsAlikeBeforeAndAfterItsShard(t *testing.T) {
	t.Parallel()
	random, block := rand.New(rand.NewPCG(1, 2)), Block{Index: 1}
	var uncoded [siglip.NumSteps]kernel.Product
	normal := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
		return values
	}
	for _, step := range siglip.Steps(1) {
		in, out, bands := step.Inputs(), step.Outputs(), 1
		if step == siglip.Project {
			bands = 3
		}
		m := Map{Shortened(normal(in)), Shortened(normal(in)), normal(out), normal(out), nil}
		var all []int8
		for range bands {
			levels := kernel.Shaped(make([]int8, in*out/bands), out/bands, in)
			for i := range levels.Data {
				levels.Data[i] = int8(random.Uint32())
			}
			m.Levels, all = append(m.Levels, Compress(levels)), append(all, levels.Data...)
		}
		block.Maps[step] = m
		uncoded[step] = kernel.PackInt8(m.Means, m.Factors, m.Steps, kernel.Shaped(all, out, in).Row)
	}
	shard := block.Encode()
	read := testkit.Must(parse(zoo.SigLIP, shard, 1)).(*Block).unpacked()
	for _, step := range siglip.Steps(1) {
		src, want := kernel.Shaped(normal(step.Inputs()), 1, step.Inputs()), block.Maps[step]
		products := kernel.Shaped(make([]float32, 2*step.Outputs()), 2, step.Outputs())
		uncoded[step].Mul(products.Block(0, 0, 1, products.Cols), src)
		read.Maps[step].Weights.Mul(products.Block(1, 0, 1, products.Cols), src)
		if !slices.Equal(products.Row(0), products.Row(1)) || !slices.Equal(read.Maps[step].Bias, want.Bias) {
			t.Errorf("step %d has changed", step)
		}
	}
	for _, damaged := range [][]byte{shard[:len(shard)-1], shard[:20], append(shard, 0)} {
		if _, err := parse(zoo.SigLIP, damaged, 1); err == nil {
			t.Errorf("a shard of %d bytes in place of %d was read", len(damaged), len(shard))
		}
	}
}

func TestADamagedPackOfSigLIPIsNamed(t *testing.T) {
	t.Parallel()
	manifest := testkit.Must(fs.ReadFile(weights.SigLIP(), ManifestName))
	first := testkit.Must(ReadManifest(manifest)).Shards[0].File
	for want, dir := range map[string]fs.FS{
		first + ": the file is missing":         fstest.MapFS{ManifestName: {Data: manifest}},
		first + ": the file is damaged":         fstest.MapFS{ManifestName: {Data: manifest}, first: {}},
		"of another network: VGG16, not SigLIP": weights.Pack(),
		"lists 1 shards, but SigLIP has 12": fstest.MapFS{
			ManifestName: {Data: []byte(`{"version": 2, "network": "siglip", "shards": [{}]}`)},
		},
	} {
		if _, err := Load(dir, zoo.SigLIP); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
