package pack

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
)

func normalLevels(seed uint64, rows, cols int, spread float64) kernel.Dense[int8] {
	random, levels := rand.New(rand.NewPCG(seed, 0)), kernel.Shaped(make([]int8, rows*cols), rows, cols)
	for i := range levels.Data {
		levels.Data[i] = int8(min(127, max(-127, math.Round(spread*random.NormFloat64()))))
	}
	return levels
}

var firstLevels = normalLevels(1, 64, 27, 20)

func firstLayer() *Filters {
	random := rand.New(rand.NewPCG(1, 1))
	return &Filters{
		Bias: normals(random, 64), Steps: normals(random, 64), Patterns: kernel.Shaped(normals(random, 81), Taps, Taps),
		Runs:   []uint16{2, 7},
		Levels: []*Levels{Compress(firstLevels.Block(0, 0, 64, 6)), Compress(firstLevels.Block(0, 6, 64, 21))},
	}
}

func TestRowsDecodeToWhatWasEncoded(t *testing.T) {
	for _, spread := range []float64{0, 0.2, 0.5, 4, 90} {
		levels := normalLevels(7, 40, 500, spread)
		code := trainCode(levels)
		var phrases kernel.Phrases
		r := &reader{rest: kernel.As[byte](code.dictionary())}
		if readPhrases(r, &phrases); r.damaged || len(r.rest) > 0 {
			t.Fatalf("spread %g: the dictionary does not read back", spread)
		}
		rapid.Check(t, func(t *rapid.T) {
			start := rapid.IntRange(0, len(levels.Data)-300).Draw(t, "start")
			row := levels.Data[start:][:rapid.IntRange(1, 300).Draw(t, "length")]
			got := new(rowBuffer)
			phrases.Expand(got[:], code.appendRow(nil, row))
			if !slices.Equal(got[:len(row)], row) {
				t.Fatalf("got %v, want %v", got[:len(row)], row)
			}
		})
	}
}

func TestCodeComesNearTheEntropy(t *testing.T) {
	const spread = 4
	levels := normalLevels(1, 60, 4608, spread)
	code, size := trainCode(levels), 0
	for i := range levels.Rows {
		size += len(code.appendRow(nil, levels.Row(i)))
	}
	entropy := math.Log2(spread * math.Sqrt(2*math.Pi*math.E))
	if bits := 8 * float64(size) / float64(len(levels.Data)); bits > 1.08*entropy {
		t.Errorf("%.3f bits a level, for an entropy of %.3f", bits, entropy)
	}
}

func TestShardHoldsItsFilters(t *testing.T) {
	f := firstLayer()
	l, err := parse(zoo.VGG16, f.Encode(), 0)
	if err != nil || !slices.Equal(l.(*Filters).Bias, f.Bias) {
		t.Fatalf("error %v, or other biases", err)
	}
	for channel, step := range f.Steps {
		got := make([]float32, 27)
		l.(*Filters).Write(channel, got)
		for i := range got {
			tap, input, want := i/3, i%3, float32(0)
			for pattern, weight := range f.Patterns.Row(tap) {
				want += step * weight * float32(firstLevels.Row(channel)[3*pattern+input])
			}
			if math.Abs(float64(got[i]-want)) > 1e-3 {
				t.Fatalf("channel %d, weight %d: %g, want %g", channel, i, got[i], want)
			}
		}
	}
}

func TestDamagedPacksNameTheCause(t *testing.T) {
	good := firstLayer().Encode()
	changed := func(at int, to byte) []byte { shard := bytes.Clone(good); shard[at] = to; return shard }
	for want, c := range map[string]struct {
		listed, stored []byte
		version        int
	}{
		"manifest.json: the pack has format version 3": {good, good, 3},
		".bin: the pack has format version 9":          {changed(8, 9), changed(8, 9), 1},
		".bin: the file is damaged":                    {good, changed(len(good)-1, ^good[len(good)-1]), 1},
		".bin: the shard is cut short":                 {good[:len(good)-1], good[:len(good)-1], 1},
		".bin: the shard holds layer 4, but layer 1":   {changed(10, 3), changed(10, 3), 1},
		".bin: not a shard":                            {[]byte("<html>"), []byte("<html>"), 1},
	} {
		manifest := Manifest{Version: c.version, Preprocess: vgg.Torch}
		dir := fstest.MapFS{manifest.Add(c.listed): {Data: c.stored}}
		data, _ := json.Marshal(manifest)
		dir[ManifestName] = &fstest.MapFile{Data: data}
		if _, err := Load(dir, zoo.VGG16); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzAppend(f *testing.F) {
	f.Add(firstLayer().Encode())
	f.Fuzz(func(t *testing.T, shard []byte) {
		model := vgg.NewModel(vgg.Torch)
		if err := Append(model, shard); (err == nil) != (model.Len() == 1) {
			t.Fatalf("error %v, and %d layers", err, model.Len())
		}
	})
}
