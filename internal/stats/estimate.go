package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Estimate is a value with its 95% interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Less returns the difference from an independent estimate.
func (e Estimate) Less(other Estimate) Estimate {
	value, margin := e.Value-other.Value, math.Hypot(e.High-e.Low, other.High-other.Low)/2
	return Estimate{value, value - margin, value + margin}
}

// Times multiplies an estimate by a positive factor.
func (e Estimate) Times(factor float64) Estimate {
	return Estimate{factor * e.Value, factor * e.Low, factor * e.High}
}

// MeanOf estimates the mean of two or more independent draws.
func MeanOf(draws []float64) Estimate {
	n := float64(len(draws))
	mean, sd := stat.MeanStdDev(draws, nil)
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * sd / math.Sqrt(n)
	return Estimate{mean, mean - margin, mean + margin}
}

// Bootstrapped gives a value the percentile interval of its resampled values.
// A resample on which the statistic is undefined is left out.
func Bootstrapped(value float64, resampled []float64) Estimate {
	ends := Quantiles(slices.DeleteFunc(slices.Clone(resampled), math.IsNaN), 0.025, 0.975)
	return Estimate{value, ends[0], ends[1]}
}

// Quantiles returns, for each share, the least value that has that share of the values at or below it.
func Quantiles(values []float64, shares ...float64) (found []float64) {
	sorted := slices.Sorted(slices.Values(values))
	for _, share := range shares {
		found = append(found, stat.Quantile(share, stat.Empirical, sorted, nil))
	}
	return found
}

// Resample draws as many items as there are, with replacement.
func Resample[T any](rng *rand.Rand, items []T) []T {
	sample := make([]T, len(items))
	for i := range sample {
		sample[i] = items[rng.IntN(len(items))]
	}
	return sample
}

// Bootstrap estimates each value that measure returns, with an interval from
// resampling the items.
func Bootstrap[T any](rng *rand.Rand, items []T, resamples int, measure func([]T) []float64) []Estimate {
	values := measure(items)
	resampled := make([][]float64, len(values))
	for range resamples {
		for i, v := range measure(Resample(rng, items)) {
			resampled[i] = append(resampled[i], v)
		}
	}
	estimates := make([]Estimate, len(values))
	for i, v := range values {
		estimates[i] = Bootstrapped(v, resampled[i])
	}
	return estimates
}
