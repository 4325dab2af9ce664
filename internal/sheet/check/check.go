// Package check is the last stage of reading a sheet. It looks at the trials, whatever layout they came
// from, for numbers that are no ratings and for ratings that must not be averaged together.
package check

import (
	"cmp"
	"slices"

	"beholder/internal/sheet/answers"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/stats"
)

// Settled is what the user has said about the columns. Filtered have a condition on them. Accepted may tell
// the answers apart: their values were chosen, are to be averaged, or are what the analysis compares.
type Settled struct{ Filtered, Accepted []*grid.Column }

type checker struct {
	*answers.Answers
	Settled
	all []int // the trials
	// The trials that would be averaged into one picture's score, and into one rater's answer about it.
	// Trials that an accepted column tells apart are in different groups, and no group has just one.
	pictures, repeats [][]int
}

// Trials takes out those that are summaries of others, adds warnings, and refuses what is in doubt.
func Trials(a *answers.Answers, s Settled) error {
	c := &checker{Answers: a, Settled: s}
	c.dropSummaries()
	c.all = stats.Indices(len(a.Trials))
	c.pictures = c.splitBy(split(a.ByPicture(), func(i int) int { return a.Trials[i].Other }), s.Accepted...)
	c.repeats = split(c.pictures, func(i int) int { return a.Trials[i].Rater })
	if err := cmp.Or(c.checkFractions(), c.checkLabels(), c.checkRowsAreRaters(), a.Unreadable); err != nil {
		return err
	} else if c.warnOfRaters(); a.IsChoice() {
		return nil
	}
	return cmp.Or(c.checkValues(), c.checkOneScale(), c.compareLevels())
}

func (c *checker) place(trial int) string { return c.Sheet.Place(c.Sheet.Origins[c.Rows[trial]]) }

// split divides each group by a key, and keeps the parts that have several trials.
func split(groups [][]int, key func(trial int) int) (parts [][]int) {
	for _, group := range groups {
		group = slices.Clone(group)
		slices.SortFunc(group, func(a, b int) int { return cmp.Or(key(a)-key(b), a-b) })
		for start, end := 0, 0; start < len(group); start = end {
			for end < len(group) && key(group[end]) == key(group[start]) {
				end++
			}
			if end-start > 1 {
				parts = append(parts, group[start:end])
			}
		}
	}
	return parts
}

func (c *checker) splitBy(groups [][]int, columns ...*grid.Column) [][]int {
	for _, column := range columns {
		groups = split(groups, column.At(c.Rows).Code)
	}
	return groups
}

// dropSummaries leaves out a row, column or file that was worked out from the raters. Its label may be in any
// language, or missing, so the numbers decide.
func (c *checker) dropSummaries() {
	if c.IsChoice() {
		return
	}
	units := c.ByRater()
	if c.Sheet.RowName != nil {
		units = c.splitBy([][]int{slices.Concat(units...)}, c.Sheet.RowName)
	}
	kept, dropped := stats.Indices(len(c.Trials)), []string(nil)
	for _, unit := range c.Summaries(units) {
		dropped = append(dropped, c.Raters[c.Trials[unit[0]].Rater])
		for _, i := range unit {
			kept[i] = -1
		}
	}
	if kept = slices.DeleteFunc(kept, func(i int) bool { return i < 0 }); dropped != nil {
		c.Trials, c.Rows = stats.Pick(c.Trials, kept), stats.Pick(c.Rows, kept)
		c.Note("%s", cell.Counted("Rows, columns or files that hold the means, sums or spreads of others, and "+
			"are left out", dropped))
	}
}

// warnOfRaters points out repeats, one identifier in several files, and people who seem not to have finished.
func (c *checker) warnOfRaters() {
	var repeated []string
	for _, group := range c.repeats {
		if c.Rows[group[0]] != c.Rows[group[len(group)-1]] && !c.IsChoice() {
			repeated = append(repeated, c.Pictures[c.Trials[group[0]].Picture])
		}
	}
	if repeated = cell.ShortNames(cell.Distinct(repeated), c.Pictures); repeated != nil && c.Raters != nil {
		c.Note("%s", cell.Counted("Images that a rater rated more than once, for which that rater's mean is used",
			repeated))
	} else if repeated != nil {
		c.Note("%s No column says who gave each rating, so their agreement is not measured.",
			cell.Counted("Images with several rows, which are averaged", repeated))
	}
	byRater, ratersWith, usual := c.ByRater(), map[int]int{}, 0
	for _, own := range byRater {
		if ratersWith[len(own)]++; ratersWith[len(own)] > ratersWith[usual] {
			usual = len(own)
		}
	}
	inSeveral := cell.Filter(byRater, func(own []int) bool {
		return c.Sheet.File != nil && len(c.Sheet.File.All(stats.Pick(c.Rows, own))) > 1
	})
	unfinished := cell.Filter(byRater, func(own []int) bool { return len(own) > 0 && 4*len(own) < 3*usual })
	// Notes end up in reports, so they say where and not who.
	if inSeveral != nil {
		c.Warn("Raters who are in several files, and count as one person each: %d, such as the one in %s.",
			len(inSeveral), c.place(inSeveral[0][0]))
	}
	if unfinished != nil && 2*ratersWith[usual] > len(byRater) {
		c.Warn("Raters who gave far fewer than the usual %d answers, and still count: %d, such as the one in %s.",
			usual, len(unfinished), c.place(unfinished[0][0]))
	}
}
