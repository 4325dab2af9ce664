package vgg

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/network"
	"beholder/internal/photo"
)

func randomWeights(s Shape, random *rand.Rand) Weights {
	w := Weights{make([]float32, s.Channels*s.FanIn()), make([]float32, s.Channels)}
	for _, values := range [][]float32{w.Kernel, w.Bias} {
		for i := range values {
			values[i] = (random.Float32() - 0.5) * float32(math.Sqrt(24/float64(s.FanIn())))
		}
	}
	return w
}

// hostile are the patterns that push Winograd's sums furthest.
var hostile = map[string]func(x, y, colour int) uint8{
	"checkerboard": func(x, y, _ int) uint8 { return uint8((x + y) % 2 * 255) },
	"stripes":      func(x, _, colour int) uint8 { return uint8((x/2 + colour) % 2 * 255) },
	"magenta":      func(_, _, colour int) uint8 { return uint8((colour + 1) % 2 * 255) },
	"noise": func(x, y, colour int) uint8 {
		return uint8(rand.NewPCG(uint64(x), uint64(3*y+colour)).Uint64() % 2 * 255)
	},
}

// direct is the definition of one rectified output of a convolution.
func direct(s Shape, w Weights, in []float32, x, y, channel int) float64 {
	sum := float64(w.Bias[channel])
	for i, weight := range w.Kernel[channel*s.FanIn():][:s.FanIn()] {
		if u, v := x+i%3-1, y+i/3%3-1; min(u, v) >= 0 && max(u, v) < s.Side {
			sum += float64(weight) * float64(in[(v*s.Side+u)*s.Inputs+i/9])
		}
	}
	return max(0, sum)
}

func pooled(l network.Layer) []float32 {
	if !Shapes[l.Index].Pooled {
		return slices.Clone(l.Values)
	}
	out := make([]float32, l.Len()/4)
	for i, v := range l.Values {
		x, y := i/l.Channels%l.Side, i/l.Channels/l.Side
		at := (y/2*l.Side/2+x/2)*l.Channels + i%l.Channels
		out[at] = max(out[at], v)
	}
	return out
}

func TestConvolutionsFollowTheirDefinitionOnHostilePatterns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	float, integer := NewModel(Caffe), NewModel(Caffe)
	var weights []Weights
	layers, patterns := NumConv, hostile
	if testing.Short() { // as under an emulator, where the whole test takes many minutes
		layers, patterns = 3, map[string]func(x, y, colour int) uint8{"noise": hostile["noise"]}
	}
	for _, s := range Shapes[:layers] {
		w := randomWeights(s, random)
		weights = append(weights, w)
		float.Append(w)
		integer.AppendInt16(w.Filters(s), w.Bias)
	}
	for model, tolerance := range map[*Model]float64{float: 1e-5, integer: 2e-3} {
		runner := model.NewNetwork()
		for name, pattern := range patterns {
			var pixels photo.Input
			in := make([]float32, len(pixels))
			for i := range pixels {
				pixels[i] = pattern(i/3%photo.Side, i/3/photo.Side, i%3)
				in[i/3*3+2-i%3] = float32(pixels[i]) - []float32{123.68, 116.779, 103.939}[i%3]
			}
			runner.Start(&pixels)
			for range layers {
				l := runner.Next()
				largest, random := float64(slices.Max(l.Values)), rand.New(rand.NewPCG(3, 4))
				place := func() int { return min(l.Side-1, max(0, random.IntN(l.Side*3/2)-l.Side/4)) } // often an edge
				for range 300 {
					x, y, channel := place(), place(), random.IntN(l.Channels)
					got := l.Values[(y*l.Side+x)*l.Channels+channel]
					want := direct(Shapes[l.Index], weights[l.Index], in, x, y, channel)
					if !(math.Abs(float64(got)-want) <= tolerance*largest) {
						t.Fatalf("%s, %s at (%d, %d, %d): got %g, want %g within %g",
							name, l.Name, x, y, channel, got, want, tolerance*largest)
					}
				}
				in = pooled(l)
			}
		}
	}
}
