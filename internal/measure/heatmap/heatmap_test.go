package heatmap

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/publish/colour"
)

func TestScalesIgnoreOutliersAndSpanAllMaps(t *testing.T) {
	ramp := make([]float32, 1000)
	for i := range ramp {
		ramp[i] = float32(i - 800)
	}
	ramp[0], ramp[999] = -1e9, 1e9
	if got, want := LocalScale(ramp[:500], ramp[500:]), (Scale{-790, 189, false}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := InfluenceScale(ramp), (Scale{-790, 790, true}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	spot := make([]float32, 1000)
	spot[3] = 2
	if got := LocalScale(spot); got.Max != 2 {
		t.Errorf("a lone spot is lost in %v", got)
	}
}

func TestScalesEndWhereASortPutsThePercentiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, side := range []int{1, 7, 14, 56, 100} {
		values := make([]float32, side*side)
		for i := range values {
			values[i] = float32(math.Round(100 * random.NormFloat64()))
		}
		sorted, clipped := slices.Sorted(slices.Values(values)), len(values)/100
		got, want := LocalScale(values), Scale{sorted[clipped], sorted[len(sorted)-1-clipped], false}
		if got != want {
			t.Errorf("side %d: got %v, want %v", side, got, want)
		}
	}
}

func colourOf(s Scale, value float32) color.NRGBA {
	var place [1]uint8
	s.indices(place[:], []float32{value})
	return s.palette()[place[0]]
}

func TestEachValueHasItsColour(t *testing.T) {
	values := []float32{-1, 1, 5, float32(math.NaN())}
	for i, step := range []int{0, 128, 255, 0} {
		if got := colourOf(Scale{Min: 0, Max: 2}, values[i]); got != colour.Sequential()[step] {
			t.Errorf("position %d is %v", i, got)
		}
	}
	if got := colourOf(InfluenceScale([]float32{0, 0}), 0); got != colour.Diverging()[128] {
		t.Errorf("a blank map is %v", got)
	}
}

func TestAPNGShowsEachPositionAsASquare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side, zoom := rapid.IntRange(1, 20).Draw(t, "side"), rapid.IntRange(1, 16).Draw(t, "zoom")
		values := rapid.SliceOfN(rapid.Float32Range(-2, 2), side*side, side*side).Draw(t, "values")
		scale, width := Scale{-1, 1, rapid.Bool().Draw(t, "diverging")}, side*zoom
		picture, err := png.Decode(bytes.NewReader(scale.PNG(values, side, zoom)))
		if err != nil || picture.Bounds().Dx() != width || picture.Bounds().Dy() != width {
			t.Fatalf("no picture of %d pixels: %v", width, err)
		}
		for i := range width * width {
			x, y := i%width, i/width
			if color.NRGBAModel.Convert(picture.At(x, y)) != colourOf(scale, values[y/zoom*side+x/zoom]) {
				t.Fatalf("pixel %d, %d has the wrong colour", x, y)
			}
		}
	})
}
