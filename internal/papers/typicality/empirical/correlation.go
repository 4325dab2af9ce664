package empirical

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/stats"
)

// Correlation is Pearson's r with a bootstrap over faces. Faces that share a
// number in groups, which may be nil, are drawn together.
func Correlation(typicality, ratings []float64, groups []int, seed uint64) stats.Estimate {
	order := make([]int, len(typicality)) // so that the order of a sheet's rows changes nothing
	floats.Argsort(slices.Clone(typicality), order)
	if groups == nil {
		groups = stats.Indices(len(order))
	}
	drawn := stats.Gather(len(order), func(rank int) int { return groups[order[rank]] })
	typicality, ratings = stats.Pick(typicality, order), stats.Pick(ratings, order)
	return stats.Bootstrap(random(seed), drawn, resamples, func(sample [][]int) []float64 {
		faces := slices.Concat(sample...)
		return []float64{stat.Correlation(stats.Pick(typicality, faces), stats.Pick(ratings, faces), nil)}
	})[0]
}
