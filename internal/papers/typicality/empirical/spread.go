package empirical

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/stats"
)

const resamples = 2000

// Histograms cover ±histogramReach standard deviations.
const histogramReach = 3.5

// Spread is how two categories lie along one axis, in standard deviations of
// all faces along it.
type Spread struct {
	Centres []float64    `json:"centres"` // of the histogram's bins
	Density [2][]float64 `json:"density"` // the two together have area 1, less what lies beyond the bins
	// Separation is d′, the second category's mean less the first's, in
	// standard deviations within a category. Two like Gaussians make two modes
	// when it is above 2.
	Separation stats.Estimate `json:"separation"`
}

func spreadOf(rng *rand.Rand, members [2][]int, position func(face int) float64) Spread {
	total := len(members[0]) + len(members[1])
	bins := min(42, 2*int(math.Sqrt(float64(total))))
	width := 2 * histogramReach / float64(bins)
	var s Spread
	for bin := range bins {
		s.Centres = append(s.Centres, (float64(bin)+0.5)*width-histogramReach)
	}
	var positions [2][]float64
	for k, faces := range members {
		s.Density[k] = make([]float64, bins)
		for _, face := range faces {
			x := position(face)
			positions[k] = append(positions[k], x)
			if bin := int(math.Floor((x + histogramReach) / width)); bin >= 0 && bin < bins {
				s.Density[k][bin] += 1 / (float64(total) * width)
			}
		}
	}
	resampled := make([]float64, resamples)
	for r := range resampled {
		resampled[r] = separation(stats.Resample(rng, positions[0]), stats.Resample(rng, positions[1]))
	}
	s.Separation = stats.Bootstrapped(separation(positions[0], positions[1]), resampled)
	return s
}

func separation(a, b []float64) float64 {
	meanA, varianceA := stat.MeanVariance(a, nil)
	meanB, varianceB := stat.MeanVariance(b, nil)
	return (meanB - meanA) / math.Sqrt((varianceA+varianceB)/2)
}
