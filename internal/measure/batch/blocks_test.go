package batch

import (
	"errors"
	"image"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/measure/block"
	"beholder/internal/network"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/publish/output"
	"beholder/weights"
)

func TestEachBlockRunsOnlyWhatItNeedsAndIsCached(t *testing.T) {
	engine, paths := newEngine(t.TempDir()), noiseImages(t, 1)
	model, err := pack.Load(weights.Pack(), zoo.VGG16)
	engine.Layers, engine.Model = vgg.Architecture.Layers, func() (network.Model, error) { return model, err }
	for _, step := range []struct {
		block          block.Name
		layers, values int
		cached         bool
	}{
		{block.Features, 13, 4224, false},
		{block.ChannelSparsity, 13, 4224, true},
		{block.Sparsity, 15, 15, false},
		{block.Grid, 8, 9216, false},
		{block.Sparsity, 15, 15, true}, // the grid's shorter run did not replace the entry
		{block.Classic, 0, 47, false},
	} {
		options := Options{Blocks: block.List{step.block}}
		got, again := measureAll(t, engine, paths, options)[0], measureAll(t, engine, paths, options)[0]
		row := options.Blocks.Row(got.Measures)
		if len(got.Layers) != step.layers || len(row) != step.values || got.Cached != step.cached {
			t.Errorf("%s: %d layers, %d values, cached %t", step.block, len(got.Layers), len(row), got.Cached)
		}
		if len(options.Blocks.Columns(engine.Layers)) != len(row) {
			t.Errorf("%s: the columns' names do not match the values", step.block)
		}
		if !again.Cached || !reflect.DeepEqual(again.Measures, got.Measures) {
			t.Errorf("%s did not come back from the cache as it went in", step.block)
		}
	}
}

func TestClassicNeedsNoWeightsAndEachSizeHasItsEntry(t *testing.T) {
	engine, paths := newEngine(t.TempDir()), noiseImages(t, 1)
	engine.Model = func() (network.Model, error) { return nil, errors.New("the model was loaded") }
	for i, side := range []int{0, 20, 10} { // the picture's own is 20
		got := measureAll(t, engine, paths, Options{Blocks: block.List{block.Classic}, LongSide: side})[0]
		if size := got.Classic[0].Number; got.Cached != (side == 20) || size != []float64{40, 40, 20}[i] {
			t.Errorf("long side %d: size %v, cached %t", side, size, got.Cached)
		}
	}
}

func TestCommonSize(t *testing.T) {
	for want, sides := range map[Sizes][]int{
		{1350, 1350, 1350}: {1350, 1350},
		{500, 800, 500}:    {800, 500},
		{1500, 2000, 1024}: {2000, 1500},
		{64, 700, 600}:     {64, 600, 700, 700, 700, 700, 700, 700, 700, 700}, // one thumbnail does not decide
	} {
		dir, paths := t.TempDir(), []string{"missing.png"}
		for i, side := range sides {
			paths = append(paths, filepath.Join(dir, strconv.Itoa(i)+".png"))
			strip := output.PNG(image.NewGray(image.Rect(0, 0, 2, side)))
			if err := atomicfile.WriteFile(paths[i+1], strip); err != nil {
				t.Fatal(err)
			}
		}
		if got := CommonSize(paths); got != want || (got.Note() == "") != (want.Least == want.Most) {
			t.Errorf("%v: got %+v, want %+v", sides, got, want)
		}
	}
}

func TestKeyIsTheNameAndContentHoweverTheFileIsReached(t *testing.T) {
	enterFolderWith(t, "a/caf\u00e9.jpg b/cafe\u0301.jpg") // each holds "x"
	absolute, _ := filepath.Abs("a/caf\u00e9.jpg")
	const want = "caf\u00e9.jpg@2d711642" // printf x | sha256sum
	if got := Keys([]string{absolute, "b/cafe\u0301.jpg", "gone"}); !reflect.DeepEqual(got, []string{want, want, ""}) {
		t.Errorf("got %q", got)
	}
}
