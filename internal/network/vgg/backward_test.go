package vgg

import (
	"math"
	"math/rand/v2"
	"testing"

	"beholder/internal/photo"
)

// The quantity is a weighted sum of a layer, so it is linear between the kinks
// of ReLUs and pooling. Even a small step crosses a few, which bounds the agreement.
func TestBackwardMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	lasts := []int{0, 1, 2, 6, 12}
	if testing.Short() {
		lasts = lasts[:3]
	}
	float, integer := NewModel(Caffe), NewModel(Caffe)
	for _, s := range Shapes[:lasts[len(lasts)-1]+1] {
		w := randomWeights(s, random)
		float.Append(w)
		integer.AppendInt16(w.Filters(s), w.Bias)
	}
	float.LayOut() // while its levels are the true ones
	// Pixels take every third level, whose neighbours the float model sees only a step away.
	const step = 1.0 / 128
	var pixels photo.Input
	for i := range pixels {
		pixels[i] = uint8(1 + 3*random.IntN(85))
		levels := &float.levels[i%3]
		levels[pixels[i]-1], levels[pixels[i]+1] = levels[pixels[i]]-step, levels[pixels[i]]+step
	}
	weight := func(i int) float32 { return float32(i*7919%17) - 8 }
	exact, gradient := float.NewNetwork(), new(Gradient)
	for network, tolerance := range map[*Network]float64{exact: 3e-3, integer.NewNetwork(): 2e-2} {
		for _, last := range lasts {
			layer := network.Trace(&pixels, last)
			for i := range layer.Values {
				layer.Values[i] = weight(i)
			}
			network.Backward(gradient)
			// A step along the gradient's signs gains all that it predicts only if those are right.
			predicted, gained := 0.0, 0.0
			for _, direction := range []float64{-1, 1} {
				moved := pixels
				for i, slope := range gradient {
					moved[i] += uint8(int8(direction * math.Copysign(1, float64(slope))))
					predicted += step * math.Abs(float64(slope))
				}
				for i, x := range exact.Trace(&moved, last).Values {
					gained += direction * float64(x) * float64(weight(i))
				}
			}
			if !(math.Abs(gained/predicted-1) <= tolerance) {
				t.Errorf("%s: the sum moved %.4f times as far as its gradient says", layer.Name, gained/predicted)
			}
		}
	}
}
