// Package groups tests whether a predictor's effect on ratings differs between
// groups, which may be kinds of image, kinds of rater or conditions.
//
// A group's effect is the least-squares slope of its images' mean ratings,
// allowing for how generous their raters are if not everyone rated everything.
// Images and raters are both taken as samples: the slopes' covariance is
// clustered both ways (Cameron, Gelbach & Miller 2011), with residuals corrected
// for leverage (HC3). Groups may therefore share images, raters or both, and
// unusual images may get more extreme ratings.
package groups

import (
	"beholder/internal/compute/parallel"
	"beholder/internal/stats"
)

// Rating is one rater's answer, or an image's mean if Rater is Unknown. Repeats must have been averaged.
type Rating struct {
	Image, Rater, Group int // each counts from 0
	Value               float64
}

// Unknown stands for the rater of a sheet that names none.
const Unknown = -1

// The least that a group needs for a slope.
const (
	MinImages   = 12
	MinClusters = 3
	MinRaters   = 3 // if the sheet names them
)

// FewRaters is the least that a group needs to join a test between two or more that have
// so many. A handful of raters would leave that test too few degrees of freedom to find anything.
const FewRaters = 10

// Design is a set of ratings, divided into up to 64 groups.
type Design struct {
	Ratings []Rating
	// Covariates are columns with a value for each image. Every group has its own coefficients.
	Covariates [][]float64
	// Clusters, if not nil, gives images that are not independent, such as copies, one number.
	Clusters []int
}

// Comparison is each group's effect, and a test of whether they are all equal.
type Comparison struct {
	// Slopes are in rating points for one unit of the predictor. One is nil if
	// its group has too few images or raters, or the predictor is constant there.
	Slopes []*stats.Coefficient `json:"slopes"`
	// Test is nil unless two groups have a slope.
	Test *Test `json:"test,omitempty"`
}

// Test compares some of the groups, which count from 0.
type Test struct {
	Groups []int `json:"groups"`
	stats.FTest
}

// CompareEach regresses each group's ratings on one predictor at a time. Each has a value for each image.
func (d Design) CompareEach(predictors [][]float64) []Comparison {
	s, comparisons := newSample(d), make([]Comparison, len(predictors))
	parallel.Each(len(predictors), func(i int) { comparisons[i] = s.compare(predictors[i]) })
	return comparisons
}

func (s *sample) compare(x []float64) Comparison {
	f := &fit{s, make([]float64, len(s.groups)), make([]share, len(s.Ratings)), make([]share, len(s.Ratings))}
	c := Comparison{Slopes: make([]*stats.Coefficient, len(s.groups))}
	var tested, ample []int
	for g, group := range s.groups {
		if f.fitGroup(g, x) {
			c.Slopes[g] = f.estimate(g)
		}
		if c.Slopes[g] == nil {
			continue
		}
		if tested = append(tested, g); group.raters >= FewRaters {
			ample = append(ample, g)
		}
	}
	if len(ample) > 1 {
		tested = ample
	}
	if len(tested) > 1 {
		c.Test = f.testEqual(tested)
	}
	return c
}
