// Package design holds what a study takes from a table of trials besides the
// ratings: covariates, groups to compare, and images that are not independent.
// It fits the slopes that allow for them.
package design

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/stats/ridge"
	"beholder/internal/trial"
)

// Design is some rated images. Every column has a value for each.
type Design struct {
	Trials  *trial.Table
	Ratings []float64 // each image's mean, or its score from choices
	// Clusters gives the images that are not independent, and so share a fold, one number. It may be nil.
	Clusters []int
	// Pictures gives the copies of one picture one number. It is nil if there are none.
	Pictures []int
	// Covariates are the columns that enter every model, and Terms names them.
	Covariates [][]float64
	Terms      []string
	// Groups are those to compare, if any, and Divided is what they divide: images, raters or ratings.
	Groups  []Group
	Divided string

	panelColumns int // the last of Covariates
}

// Of returns the design of some trials, with nothing to allow for yet.
func Of(trials *trial.Table) Design { return Design{Trials: trials, Ratings: trials.Scores()} }

// AddCovariates makes every model hold some more columns.
func (d *Design) AddCovariates(covariates ...sheet.Regressor) error {
	for _, c := range covariates {
		switch {
		case slices.Equal(c.Values, d.Ratings):
			return fmt.Errorf("the covariate %q is the rating itself", c.Name)
		case !Varies(c.Values):
			return fmt.Errorf("the covariate %q is the same for every image", c.Name)
		}
		d.Covariates, d.Terms = append(slices.Clip(d.Covariates), c.Values), append(slices.Clip(d.Terms), c.Name)
	}
	return nil
}

// KeepTogether puts the copies of each picture in one cluster. If the clusters all show the
// same pictures, as sessions do, none could then be held out: it sets them aside, and says so.
func (d *Design) KeepTogether(sets copies.Sets) (clustersSetAside bool) {
	labels := d.Clusters
	d.Clusters = sets.Merge(len(d.Ratings), labels)
	if len(sets) > 0 {
		d.Pictures = sets.Merge(len(d.Ratings), d.Pictures)
	}
	if _, err := d.Folds(1, 0); err != nil && sets.Cross(labels) {
		d.Clusters, clustersSetAside = d.Pictures, true
	}
	return clustersSetAside
}

// Folds deals the images into folds that keep each cluster whole.
func (d Design) Folds(repeats int, seed uint64) (ridge.Folds, error) {
	return ridge.NewFoldsWithCopies(len(d.Ratings), d.Pictures, d.Clusters, repeats, seed)
}

// Independent counts the clusters, or the images if there are none.
func (d Design) Independent() int { return d.distinct(d.Clusters) }

// DistinctPictures counts the images, with copies counted once.
func (d Design) DistinctPictures() int { return d.distinct(d.Pictures) }

func (d Design) distinct(numbers []int) int {
	if numbers == nil {
		return len(d.Ratings)
	}
	return len(slices.Compact(slices.Sorted(slices.Values(numbers))))
}

// Baseline validates the covariates alone. It is nil if there are none.
func (d Design) Baseline(folds ridge.Folds) (*ridge.Validation, error) {
	if len(d.Covariates) == 0 {
		return nil, nil
	}
	return ridge.ValidateLine(make([]float64, len(d.Ratings)), d.Ratings, Matrix(d.Covariates), folds)
}

// Problem is the regression of the ratings on some predictors, beside the covariates.
func (d Design) Problem(x *mat.Dense) ridge.Problem {
	return ridge.Problem{X: x, Y: d.Ratings, Covariates: Matrix(d.Covariates)}
}
