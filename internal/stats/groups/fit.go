package groups

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/stats"
)

// regress returns the basis of the covariates' columns and x. The slope of any ratings is their dot product with
// weights, which is nil if x adds nothing.
func regress(x []float64, covariates [][]float64) (basis stats.Basis, weights []float64) {
	basis = stats.Intercept(len(x))
	for _, column := range covariates {
		basis.Add(column)
	}
	if length := basis.Add(x); length > 0 {
		weights = floats.ScaleTo(make([]float64, len(x)), 1/length, basis[len(basis)-1])
	}
	return basis, weights
}

// Line is a least-squares regression with the textbook error, which takes every rating to be equally predictable.
type Line struct {
	stats.Coefficient         // per standard deviation of the predictor
	R2                float64 // in sample; with covariates, the share of what they leave
}

// FitLine regresses y on x and the covariates' columns. A predictor that is constant, or that the covariates
// determine, has no slope and P = 1.
func FitLine(x, y []float64, covariates [][]float64) Line {
	basis, weights := regress(x, covariates)
	left, whole := floats.Norm(basis.Residuals(y), 2), floats.Norm(basis[:len(basis)-1].Residuals(y), 2)
	if weights == nil || len(basis) >= len(y) || whole <= stats.Negligible*floats.Norm(y, 2) {
		return Line{P: 1}
	}
	floats.Scale(stat.StdDev(x, nil), weights)
	freedom, explained := float64(len(y)-len(basis)), floats.Dot(basis[len(basis)-1], y)/whole
	stdError := floats.Norm(weights, 2) * left / math.Sqrt(freedom)
	return Line{stats.NewCoefficient(floats.Dot(weights, y), stdError, freedom), explained * explained}
}

// fit is each group's slope on one predictor, and how much of that slope's error each rating carries.
type fit struct {
	*sample
	slopes []float64
	// A rating carries some error through its image's mean, and some through its own departure from that mean.
	ofImage, ofRater []share
}

// share is a part of a slope's error, and of the sum of its squared weights.
type share struct{ error, weight float64 }

// fitGroup reports whether a group can have a slope.
func (f *fit) fitGroup(index int, x []float64) bool {
	g := f.groups[index]
	if len(g.images) < MinImages || len(g.clusters) < MinClusters || 0 < g.raters && g.raters < MinRaters {
		return false
	}
	basis, weights := regress(stats.Pick(x, g.images), stats.PickEach(f.Covariates, g.images))
	if weights == nil || len(basis) > len(g.images)/2 {
		return false
	}
	f.slopes[index] = floats.Dot(weights, g.means)
	residuals := basis.Residuals(g.means)
	for _, cluster := range g.clusters {
		inflation := leverageFactor(stats.Pick(weights, cluster), stats.PickEach(basis, cluster))
		for _, image := range cluster {
			n := float64(len(g.ratings[image]))
			weight := weights[image] / n
			for _, i := range g.ratings[image] {
				departure := residuals[image] // from the group's line, if nobody else rated the image
				if n > 1 {
					departure = (f.values[i] - g.means[image]) * math.Sqrt(n/(n-1))
				}
				f.ofImage[i] = share{weight * residuals[image] * inflation, weight * weights[image]}
				f.ofRater[i] = share{weight * departure, weight * weight}
			}
		}
	}
	return true
}

// leverageFactor makes up for the part of a cluster's error that the fit has absorbed.
func leverageFactor(weights []float64, basis [][]float64) float64 {
	left := 1.0
	for _, direction := range basis {
		left -= math.Pow(floats.Dot(weights, direction), 2) / floats.Dot(weights, weights)
	}
	if left > stats.Negligible {
		return 1 / left
	}
	return 1
}
