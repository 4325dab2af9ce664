package fitting

import (
	"math"
	"strconv"

	"beholder/internal/compute/kernel"
	"beholder/internal/measure/block"
	"beholder/internal/rating"
	"beholder/internal/stats/ridge"
)

func ofChannels(part block.Part) bool {
	return part.Block != block.Sparsity && part.Block != block.Classic
}

// store rounds the numbers of the channels, which are most of a file, far finer than they are known.
func store(m *rating.Model, fitted ridge.Model, mean, scale []float64) {
	m.Penalty, m.Slopes = fitted.Penalty, kernel.Convert[float32](fitted.Slopes)
	m.Means, m.Deviations = kernel.Convert[float32](mean), kernel.Convert[float32](scale)
	for first, part := range m.Parts() {
		for j := first; j < first+part.Count && ofChannels(part); j++ {
			m.Slopes[j], m.Deviations[j] = rounded(fitted.Slopes[j], 4), rounded(scale[j], 3)
			if scale[j] > 0 {
				steps := math.Pow10(3 - int(math.Log10(scale[j])))
				m.Means[j] = float32(math.Round(mean[j]*steps) / steps)
			}
		}
	}
}

// rounded keeps so many significant digits.
func rounded(value float64, digits int) float32 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 32)
	return float32(short)
}
