package empirical

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"beholder/internal/stats"
)

// wilson returns a proportion with Wilson's score interval.
func wilson(share, n float64) stats.Estimate {
	const z = 1.959964
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return stats.Estimate{Value: share, Low: centre - margin, High: centre + margin}
}

// pair is two parents, by their places among the members.
type pair struct{ a, b int }

func (p pair) unordered() pair { return pair{min(p.a, p.b), max(p.a, p.b)} }

// meanOverPairs estimates the mean of one value for each pair. Values that share
// a parent are not independent, so the variance is clustered by both parents
// (Aronow, Samii & Assenova 2015). A lone value has no interval.
func meanOverPairs(pairs []pair, values []float64) stats.Estimate {
	mean, n := stat.Mean(values, nil), float64(len(values))
	byFace, byPair := map[int]float64{}, map[pair]float64{}
	var independent, clustered float64
	// add keeps the sum of the squares of the clusters' totals, in a fixed order.
	add := func(total, residual float64) float64 { return residual * (2*total + residual) }
	for i, p := range pairs {
		residual, both := values[i]-mean, p.unordered()
		independent += residual * residual
		clustered += add(byFace[p.a], residual) + add(byFace[p.b], residual) - add(byPair[both], residual)
		byFace[p.a] += residual
		byFace[p.b] += residual
		byPair[both] += residual
	}
	clusters := float64(max(2, scarcerParents(pairs)))
	variance := max(independent, clustered) / (n * n) * clusters / (clusters - 1)
	margin := distuv.StudentsT{Sigma: 1, Nu: clusters - 1}.Quantile(0.975) * math.Sqrt(variance)
	return stats.Estimate{Value: mean, Low: mean - margin, High: mean + margin}
}

// scarcerParents counts the different faces on the side of the pairs that has fewer.
func scarcerParents(pairs []pair) int {
	first, second := map[int]bool{}, map[int]bool{}
	for _, p := range pairs {
		first[p.a], second[p.b] = true, true
	}
	return min(len(first), len(second))
}

// correlationOverPairs is meanOverPairs for Pearson's r, through each value's
// influence on it, with the interval formed on Fisher's scale.
func correlationOverPairs(pairs []pair, x, y []float64) stats.Estimate {
	r := stat.Correlation(x, y, nil)
	if math.Abs(r) >= 1 {
		return stats.Estimate{Value: r, Low: r, High: r}
	}
	meanX, sdX := stat.PopMeanStdDev(x, nil)
	meanY, sdY := stat.PopMeanStdDev(y, nil)
	influence := make([]float64, len(x))
	for i := range x {
		u, v := (x[i]-meanX)/sdX, (y[i]-meanY)/sdY
		influence[i] = math.Atanh(r) + (u*v-r*(u*u+v*v)/2)/(1-r*r)
	}
	z := meanOverPairs(pairs, influence)
	return stats.Estimate{Value: r, Low: math.Tanh(z.Low), High: math.Tanh(z.High)}
}
