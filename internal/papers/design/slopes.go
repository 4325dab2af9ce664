package design

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/stats"
	"beholder/internal/stats/groups"
)

// Slopes regresses the ratings on each predictor beside the covariates, in rating points for one standard
// deviation. The errors hold however the ratings' spread varies, and allow for the clusters. A slope is nil
// if the covariates determine its predictor, or are too many.
func (d Design) Slopes(predictors ...[]float64) (slopes []*stats.Coefficient) {
	var means []groups.Rating
	for image, value := range d.Ratings {
		means = append(means, groups.Rating{Image: image, Rater: groups.Unknown, Value: value})
	}
	for _, c := range d.Regress(means, predictors) {
		slopes = append(slopes, c.Slopes[0])
	}
	return slopes
}

// Regress fits some ratings of the design's images to each predictor in turn. One standard deviation is that of the
// whole set, so that all slopes have one unit.
func (d Design) Regress(ratings []groups.Rating, predictors [][]float64) []groups.Comparison {
	var scores [][]float64
	for _, x := range predictors {
		scores = append(scores, Standardised(x))
	}
	return groups.Design{Ratings: ratings, Covariates: d.Covariates, Clusters: d.Clusters}.CompareEach(scores)
}

// Coefficients gives each of Terms its effect, in rating points for one unit,
// beside the other covariates and the given predictors.
func (d Design) Coefficients(beside ...[]float64) []*stats.Coefficient {
	columns, effects := d.Covariates, make([]*stats.Coefficient, len(d.Terms))
	for j, x := range columns {
		d.Covariates = slices.Concat(columns[:j], columns[j+1:], beside)
		if e := d.Slopes(x)[0]; e != nil {
			perUnit := 1 / stat.StdDev(x, nil)
			e.Estimate, e.StdError, effects[j] = e.Times(perUnit), e.StdError*perUnit, e
		}
	}
	return effects
}

// Compare tests whether each predictor's slope differs between the groups. It uses single ratings if there are
// any, unless a few raters judged all the groups of images; the tests then hold for other raters too.
func (d Design) Compare(predictors [][]float64) (comparisons []groups.Comparison, ratersAreRandom bool) {
	raterOf := Places(d.Trials.Raters)
	ratersAreRandom = len(raterOf) > 0 && !d.Trials.IsChoice() &&
		(d.Divided != ByImages || len(raterOf) >= groups.MinRaters)
	var ratings []groups.Rating
	for i, g := range d.Groups {
		add := func(picture, rater int, value float64) {
			ratings = append(ratings, groups.Rating{Image: g.Rows[picture], Rater: rater, Group: i, Value: value})
		}
		if ratersAreRandom {
			for _, t := range g.Merged() {
				add(t.Picture, raterOf[g.Raters[t.Rater]], t.Answer)
			}
		} else {
			for picture, score := range g.Scores() {
				add(picture, groups.Unknown, score)
			}
		}
	}
	return d.Regress(ratings, predictors), ratersAreRandom
}
