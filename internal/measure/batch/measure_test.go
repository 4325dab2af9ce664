package batch

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
)

// firstLayer is a model of conv1_1 alone, with random weights.
var firstLayer = sync.OnceValues(func() (network.Model, error) {
	weights := vgg.Weights{Kernel: make([]float32, 64*27), Bias: make([]float32, 64)}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range weights.Kernel {
		weights.Kernel[i] = float32(random.NormFloat64())
	}
	model := vgg.NewModel(vgg.Torch)
	model.Append(weights)
	return model, nil
})

func newEngine(cacheDir string) *Engine {
	return &Engine{
		Origin:       provenance.Origin{Preprocess: vgg.Torch, Resize: photo.Bicubic},
		Architecture: vgg.Architecture, Layers: vgg.Architecture.Layers[:1], Preprocess: vgg.Torch,
		WeightsDigest: "first", Model: firstLayer, Jobs: 2, CacheDir: cacheDir,
	}
}

// noiseImages saves n different images, the same ones at every call.
func noiseImages(t *testing.T, n int) []string {
	t.Helper()
	dir, paths := t.TempDir(), make([]string, n)
	for i := range paths {
		img := image.NewGray(image.Rect(0, 0, 20, 20))
		_, _ = rand.NewChaCha8([32]byte{byte(i)}).Read(img.Pix)
		var file bytes.Buffer
		paths[i] = filepath.Join(dir, fmt.Sprint(i, ".png"))
		if err := errors.Join(png.Encode(&file, img), os.WriteFile(paths[i], file.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func measureAll(t *testing.T, e *Engine, paths []string, options Options) []Result {
	t.Helper()
	results := slices.Collect(e.Measure(paths, options))
	for _, result := range results {
		if result.Err != nil {
			t.Fatal(result.Err)
		}
	}
	return results
}

func TestCacheAnswersByContentWithoutTheModel(t *testing.T) {
	engine := newEngine(t.TempDir())
	first := measureAll(t, engine, noiseImages(t, 3), Options{})
	again := newEngine(engine.CacheDir)
	again.Model = func() (network.Model, error) { return nil, errors.New("the model was loaded") }
	for i, result := range measureAll(t, again, noiseImages(t, 3), Options{}) {
		if first[i].Cached || !result.Cached || !reflect.DeepEqual(result.Layers, first[i].Layers) {
			t.Errorf("image %d did not come back from the cache as it went in", i)
		}
	}
	if first[0].Layers[0].Gini == first[1].Layers[0].Gini {
		t.Error("two images share a result")
	}
}

func TestEverySettingHasItsOwnEntries(t *testing.T) {
	dir, paths := t.TempDir(), noiseImages(t, 1)
	whole := measureAll(t, newEngine(dir), paths, Options{})[0]
	for name, change := range map[string]func(*Engine){
		"weights":    func(e *Engine) { e.WeightsDigest = "other" },
		"resize":     func(e *Engine) { e.Origin.Resize = photo.Nearest },
		"preprocess": func(e *Engine) { e.Preprocess = vgg.Caffe },
		"no cache":   func(e *Engine) { e.CacheDir = "" },
	} {
		engine := newEngine(dir)
		change(engine)
		if measureAll(t, engine, paths, Options{})[0].Cached {
			t.Errorf("%s: answered from another setting's entry", name)
		}
	}
	corner := &Crop{
		"corner",
		func(p *photo.Picture) (*photo.Picture, error) { return p.Crop(image.Rect(0, 0, 5, 5)), nil },
	}
	got := measureAll(t, newEngine(dir), paths, Options{Crop: corner})[0]
	if got.Layers[0].Gini == whole.Layers[0].Gini {
		t.Error("a crop got the whole picture's result")
	}
}

func TestDamagedEntriesAreMeasuredAgain(t *testing.T) {
	engine, paths := newEngine(t.TempDir()), noiseImages(t, 1)
	want := measureAll(t, engine, paths, Options{})[0]
	path := store{dir: engine.SettingsDir()}.path(want.Digest)
	whole, _ := os.ReadFile(path)
	flipped := slices.Clone(whole)
	flipped[3] ^= 1
	for _, damaged := range [][]byte{nil, make([]byte, 4), whole[:len(whole)/2], flipped, make([]byte, len(whole))} {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := measureAll(t, engine, paths, Options{})[0]; got.Cached ||
			!reflect.DeepEqual(got.Layers, want.Layers) {
			t.Errorf("a damaged entry of %d bytes was trusted", len(damaged))
		}
	}
}

func TestUnwritableCacheWarnsOnce(t *testing.T) {
	paths := noiseImages(t, 3)
	engine, warnings := newEngine(paths[0]), 0 // a file where the folder should be
	engine.Warn = func(error) { warnings++ }
	if measureAll(t, engine, paths, Options{}); warnings != 1 {
		t.Errorf("%d warnings", warnings)
	}
}

func TestBadFilesStopNothingButBadWeightsDo(t *testing.T) {
	paths := noiseImages(t, 4)
	if err := errors.Join(atomicfile.WriteFile(paths[0], nil), os.Remove(paths[2])); err != nil {
		t.Fatal(err)
	}
	engine := newEngine("")
	for i, result := range slices.Collect(engine.Measure(paths, Options{})) {
		if failed := result.Err != nil; failed != (i%2 == 0) ||
			failed && !strings.HasPrefix(result.Err.Error(), paths[i]+": ") {
			t.Errorf("image %d: %v", i, result.Err)
		}
	}
	engine.Model = func() (network.Model, error) { return nil, errors.New("damaged") }
	got := slices.Collect(engine.Measure(paths[1:], Options{}))
	if len(got) != 1 || !errors.Is(got[0].Err, ErrWeights) {
		t.Errorf("got %v", got)
	}
}

func TestDecodingWaitsForMemory(t *testing.T) {
	path := noiseImages(t, 1)[0]
	if !decoding.TryAcquire(decodeBudget) { // as a museum scan would
		t.Fatal("an earlier image kept its share")
	}
	decoded := make(chan error, 1)
	go func() { decoded <- Use(path, func(*photo.Picture) error { return nil }) }()
	select {
	case err := <-decoded:
		t.Fatalf("decoded beside an image that has the whole budget (%v)", err)
	case <-time.After(50 * time.Millisecond):
	}
	decoding.Release(decodeBudget)
	if err := <-decoded; err != nil {
		t.Error(err)
	}
}

func FuzzDecodeEntry(f *testing.F) {
	fields := layout(metricsLayout)
	f.Add([]byte{})
	f.Add(fields.encode(emptyLayers(vgg.Architecture.Layers[:1], false)))
	f.Fuzz(func(t *testing.T, data []byte) {
		layers := emptyLayers(vgg.Architecture.Layers[:1], false)
		if fields.decode(data, layers) && !bytes.HasPrefix(data, fields.encode(layers)) {
			t.Error("an entry changed on its way through")
		}
	})
}
