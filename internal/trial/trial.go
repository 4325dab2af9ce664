// Package trial is the table that stands between a sheet and every analysis: a
// row for each answer that somebody gave. It knows nothing of files or pixels.
package trial

import (
	"cmp"
	"slices"
	"strconv"

	"beholder/internal/stats"
)

// None stands for the second picture of a rating, and for a rater whom the sheet does not name.
const None = -1

// Trial is one answer. Its pictures and rater are places in a Table's lists.
type Trial struct {
	// Picture was rated or, in a choice, shown on the left of Other.
	Picture, Other int
	Rater          int
	// Answer is the rating. In a choice it is 1 if Picture was chosen, and 0 if Other was.
	Answer float64
	// Votes is 1, unless the sheet only counts those who gave the answer.
	Votes float64
}

// Table holds trials that are all ratings or all choices, in the sheet's order and with any repeats.
type Table struct {
	Question string   // the title of the answers, such as "beauty"
	Pictures []string // each is in some trial
	Raters   []string // nil unless the sheet says who gave each answer
	Trials   []Trial
	// Labels returns a column's text for each trial, or "" where it is missing. A column of
	// the pictures, such as one from a joined sheet, describes each trial's Picture.
	Labels func(column string) ([]string, error)
	// OtherLabels is Labels for each trial's Other. It is nil for ratings.
	OtherLabels func(column string) ([]string, error)
}

// IsChoice tells choices between two pictures from ratings of one.
func (t *Table) IsChoice() bool { return len(t.Trials) > 0 && t.Trials[0].Other != None }

// With returns the trials at some places, with the same pictures and raters and no labels.
func (t *Table) With(places []int) *Table {
	return &Table{Question: t.Question, Pictures: t.Pictures, Raters: t.Raters, Trials: stats.Pick(t.Trials, places)}
}

// Keep returns some of the trials. Pictures and raters that are left with none go; the others keep their order.
func (t *Table) Keep(keep func(trial int) bool) *Table {
	return t.keep(keep, make([]bool, len(t.Pictures)))
}

// KeepPictures returns these pictures, and the trials that show no others. That may leave one with no choice.
func (t *Table) KeepPictures(pictures []int) *Table {
	has := make([]bool, len(t.Pictures))
	for _, picture := range pictures {
		has[picture] = true
	}
	return t.keep(func(i int) bool {
		return has[t.Trials[i].Picture] && (!t.IsChoice() || has[t.Trials[i].Other])
	}, has)
}

func (t *Table) keep(keep func(trial int) bool, hasPicture []bool) *Table {
	kept, hasRater := make([]int, 0, len(t.Trials)), make([]bool, len(t.Raters))
	for i, one := range t.Trials {
		if !keep(i) {
			continue
		}
		if kept, hasPicture[one.Picture] = append(kept, i), true; one.Other != None {
			hasPicture[one.Other] = true
		}
		if one.Rater != None {
			hasRater[one.Rater] = true
		}
	}
	part := &Table{Question: t.Question, Labels: labelsAt(t.Labels, kept), OtherLabels: labelsAt(t.OtherLabels, kept)}
	var picture, rater map[int]int
	part.Pictures, picture = renumber(t.Pictures, hasPicture)
	part.Raters, rater = renumber(t.Raters, hasRater)
	part.Trials = stats.Pick(t.Trials, kept)
	for i := range part.Trials {
		one := &part.Trials[i]
		one.Picture, one.Other, one.Rater = picture[one.Picture], picture[one.Other], rater[one.Rater]
	}
	return part
}

func renumber(names []string, isKept []bool) (kept []string, places map[int]int) {
	places = map[int]int{None: None}
	for i, name := range names {
		if isKept[i] {
			places[i], kept = len(kept), append(kept, name)
		}
	}
	return kept, places
}

func labelsAt(labels func(string) ([]string, error), trials []int) func(string) ([]string, error) {
	if labels == nil {
		return nil
	}
	return func(column string) ([]string, error) {
		all, err := labels(column)
		if err != nil {
			return nil, err
		}
		return stats.Pick(all, trials), nil
	}
}

// Group is the trials that have one label.
type Group struct {
	Label string
	*Table
}

// Split divides the trials by a column, in the order of its labels. A trial whose label is missing
// is in no group, nor is a choice between pictures whose labels differ.
func (t *Table) Split(column string) ([]Group, error) {
	labels, err := t.Labels(column)
	others := labels
	if err == nil && t.OtherLabels != nil {
		others, err = t.OtherLabels(column)
	}
	if err != nil {
		return nil, err
	}
	levels := slices.Compact(slices.Sorted(slices.Values(labels)))
	slices.SortStableFunc(levels, func(a, b string) int {
		x, _ := strconv.ParseFloat(a, 64)
		y, _ := strconv.ParseFloat(b, 64)
		return cmp.Compare(x, y)
	})
	var groups []Group
	for _, level := range levels {
		part := t.Keep(func(i int) bool { return labels[i] == level && others[i] == level })
		if level != "" && len(part.Trials) > 0 {
			groups = append(groups, Group{level, part})
		}
	}
	return groups, nil
}
