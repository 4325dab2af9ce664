package fitting

import (
	"cmp"
	"fmt"

	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/stats"
	"beholder/internal/stats/ridge"
)

// byCopies is what the folds are said to be grouped by when no column is.
const byCopies = "near-duplicates"

// split keeps together both the copies of a picture and the images that share a label, and tells the result how.
func (s *Set) split(r *sheet.Ratings, names []string, result *Result) (folds ridge.Folds, err error) {
	labels, err := s.options.labelGroups(r)
	if err != nil {
		return folds, err
	}
	images, predictors := s.predictors.Dims()
	sets, column, cv := copies.InFingerprints(s.prints).WithSources(r.Images), s.options.Group, &result.Model.CV
	pictures, note := sets.Merge(images, nil), sets.Note(names)
	distinct := len(stats.Partition(pictures))
	if distinct < ridge.MinRows {
		const few = "the images show only %d different pictures, and a model takes at least %d. %s"
		return folds, fmt.Errorf(few, distinct, ridge.MinRows, note)
	}
	if cv.GroupedBy = cmp.Or(column, byCopies); note != "" {
		result.Notes = []string{note}
	}
	deal := func(groups []int) (ridge.Folds, error) {
		return ridge.NewFoldsWithCopies(images, pictures, groups, ridge.FitRepeats(images, predictors), s.options.Seed)
	}
	if folds, err = deal(sets.Merge(images, labels)); err != nil && sets.Cross(labels) {
		folds, err = deal(pictures)
		cv.GroupedBy, result.Notes = byCopies, append(result.Notes, copies.CrossNote(column))
	}
	if err != nil {
		const linked = "copies link the groups of %q, which cannot be held out apart; give copies one label. %s"
		return folds, fmt.Errorf(linked, column, note)
	}
	cv.R2PaperChance = 1 / (float64(distinct)/float64(folds.K) - 1)
	return folds, nil
}
