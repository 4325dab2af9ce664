package photo

import (
	"math"

	"beholder/internal/compute/kernel"
)

// A Filter says how to make so many samples from so many others. Each of ours is Pillow's, to the bit.
type Filter func(from, to int) []window

// A window is the run of samples that makes one resized sample.
type window struct {
	first   int
	weights []int32
}

const wholeWeight = 1 << kernel.WeightBits

var (
	// Cubic is BICUBIC: Keys' cubic with a = -0.5.
	Cubic = curve(2, func(x float64) float64 {
		if x < 1 {
			return (1.5*x-2.5)*x*x + 1
		}
		return (((x-5)*x+8)*x - 4) * -0.5
	})
	// Lanczos is LANCZOS.
	Lanczos = curve(3, func(x float64) float64 { return sinc(x) * sinc(x/3) })
)

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// curve weighs the samples within reach by their distance. It is widened when shrinking, and renormalised at the edges.
func curve(reach float64, weight func(distance float64) float64) Filter {
	return func(from, to int) []window {
		scale := float64(from) / float64(to)
		width := max(scale, 1)
		// The conversions forbid a fused multiply-add, which rounds differently.
		radius, windows := float64(reach*width), make([]window, to)
		for i := range windows {
			centre := float64((float64(i) + 0.5) * scale)
			first, end := max(int(centre-radius+0.5), 0), min(int(centre+radius+0.5), from)
			exact, sum := make([]float64, end-first), 0.0
			for j := range exact {
				if distance := math.Abs((float64(first+j) - centre + 0.5) * (1 / width)); distance < reach {
					exact[j] = weight(distance)
				}
				sum += exact[j]
			}
			windows[i] = window{first, make([]int32, len(exact))}
			for j, share := range exact {
				windows[i].weights[j] = int32(math.Round(share / sum * wholeWeight))
			}
		}
		return windows
	}
}

// nearest is NEAREST. It keeps a running sum as Pillow does: its rounding
// errors decide the samples that fall on a border between pixels.
func nearest(from, to int) []window {
	windows, step := make([]window, to), float64(from)/float64(to)
	position := float64(step * 0.5)
	for i := range windows {
		windows[i] = window{min(int(position), from-1), []int32{wholeWeight}}
		position += step
	}
	return windows
}
