package fitting

import (
	"cmp"
	"fmt"

	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/stats/ridge"
)

// byCopies is what the folds are said to be grouped by when no column is.
const byCopies = "near-duplicates"

// A split is the folds of a fit, with what a reader should know of them.
type split struct {
	ridge.Folds
	pictures  int // that differ
	groupedBy string
	notes     []string
}

// split keeps together both the copies of a picture and the images that share a label.
func (s *Set) split(r *sheet.Ratings, names []string) (split, error) {
	labels, err := s.options.labelGroups(r)
	if err != nil {
		return split{}, err
	}
	images, predictors := s.predictors.Dims()
	sets, column := copies.InFingerprints(s.prints).WithSources(r.Images), s.options.Group
	made, note := split{pictures: sets.Pictures(images), groupedBy: cmp.Or(column, byCopies)}, sets.Note(names)
	if made.pictures < ridge.MinRows {
		const few = "the images show only %d different pictures, and a model takes at least %d. %s"
		return split{}, fmt.Errorf(few, made.pictures, ridge.MinRows, note)
	}
	if note != "" {
		made.notes = []string{note}
	}
	deal := func(labels []int) (ridge.Folds, error) {
		pictures, groups := sets.Merge(images, nil), sets.Merge(images, labels)
		return ridge.NewFoldsWithCopies(images, pictures, groups, ridge.FitRepeats(images, predictors), s.options.Seed)
	}
	if made.Folds, err = deal(labels); err != nil && sets.Cross(labels) {
		made.Folds, err = deal(nil)
		made.groupedBy, made.notes = byCopies, append(made.notes, copies.CrossNote(column))
	}
	if err != nil {
		const linked = "copies link the groups of %q, which cannot be held out apart; give copies one label. %s"
		return split{}, fmt.Errorf(linked, column, note)
	}
	return made, nil
}
