package answers

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/sheet/names"
	"beholder/internal/sheet/option"
	"beholder/internal/trial"
)

// checkNoneLost looks at the rows that have an answer and gave no trial. They are rightly
// passed over if they are of an absent image or of none, such as an instruction.
func (a *Answers) checkNoneLost(rows []int) error {
	t, test := a.Sheet, cell.IsAnswer
	if a.IsChoice() {
		test = cell.IsGiven
	}
	isUsed, isRated := make([]bool, len(t.Origins)), make([]bool, len(t.Paths))
	for i, one := range a.Trials {
		if isUsed[a.Rows[i]], isRated[one.Picture] = true, true; one.Other != trial.None {
			isRated[one.Other] = true
		}
	}
	unused := a.answered(slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return isUsed[row] }), test)
	for _, n := range a.Namings {
		lost := cell.Filter(unused, func(row int) bool {
			f := n.Of(row)
			return f.Near != names.None && (f.IsRival || !isRated[f.Near])
		})
		if lost != nil {
			cause := t.Origins[lost[0]].Errorf("%s has answers and may mean %s, but is written unlike the other "+
				"names; write it as it is on disk", cell.List(n.Cell(lost[0])), t.Paths[n.Of(lost[0]).Near])
			return advice.With(cause, a.Without("or, if it is another picture, leave it out", n.Column, n.All(lost)...))
		}
	}
	a.Unmatched = layout.Unmatched(a.Namings, unused)
	if len(a.Trials) == 0 {
		return cmp.Or(a.Unreadable, t.Errorf("every rating is missing from the rows that name an image (%s)", a.Source))
	}
	return cmp.Or(a.checkOtherNames(unused), a.checkOrphans(unused, isUsed), a.checkFiles(rows, unused))
}

// Without is the remedy of leaving out the rows with some values in a column, or with none.
func (a *Answers) Without(action string, c *grid.Column, values ...string) advice.Remedy {
	return option.Remedy(action, option.Where, a.Sheet.NameOf(c)+"!="+strings.Join(values, ","))
}

// Only is that of keeping just those.
func (a *Answers) Only(action string, c *grid.Column, values ...string) advice.Remedy {
	return option.Remedy(action, option.Where, a.Sheet.NameOf(c)+"="+strings.Join(values, ","))
}

// checkOtherNames refuses answers whose image is in another column, unless the column was asked for.
func (a *Answers) checkOtherNames(unused []int) error {
	t, own := a.Sheet, a.Namings[0]
	unused = cell.Filter(unused, func(row int) bool { return cell.IsMissing(own.Cell(row)) })
	for _, n := range t.Namings {
		if lost := n.Named(unused); t.Asked == nil && n.Images > 1 && !n.Numbers && len(lost) > 1 {
			cause := t.Errorf("some answers have their image in column %q, and %d in %q", own.Title, len(lost), n.Title)
			return advice.With(cause,
				option.Choose("choose one", option.ImageColumn, t.Table, []*grid.Column{own.Column, n.Column},
					t.Rows()),
				option.Remedy("use both", option.ImageColumn, t.NameOf(own.Column)+","+t.NameOf(n.Column)))
		}
	}
	return nil
}

// checkOrphans knows cells that were merged over an image's rows, which leave its name in the first only.
func (a *Answers) checkOrphans(unused []int, isUsed []bool) error {
	own := a.Namings[0]
	orphans := cell.Filter(unused, func(row int) bool { return row > 0 && isUsed[row-1] && own.Cell(row) == "" })
	if len(orphans) < 2 || len(cell.Distinct(a.Rows)) > own.Images {
		return nil
	}
	cause := a.Sheet.Origins[orphans[0]].Errorf("there is a rating but no name, as if cells had been merged; " +
		"write the name in every row")
	return advice.With(cause, a.Without("or skip such rows", own.Column))
}

// checkFiles looks at each file, or pasted part of one, that gave no trial.
func (a *Answers) checkFiles(rows, unused []int) error {
	t, own := a.Sheet, a.Namings[0]
	gave := map[*grid.Source]bool{}
	for _, row := range a.Rows {
		gave[t.Origins[row].Source] = true
	}
	isIdle := func(row int) bool { return !gave[t.Origins[row].Source] }
	idle := cell.Filter(rows, isIdle)
	if named := layout.Named(a.Namings, idle); named != nil && len(a.Columns) == 1 && !a.IsChoice() {
		usual := cell.Filter(rows, func(row int) bool { return !isIdle(row) })
		for _, c := range a.plausible(named) {
			if first := c.Where(named, isAnswer); first != nil && len(c.Values(usual, 2)) == 0 &&
				len(c.Values(named, 3)) > 1 {
				cause := t.Origins[first[0]].Errorf("the header here has %q and no %q, unlike that of %s", c.Title,
					a.Columns[0].Title, t.Origins[a.Rows[0]].File)
				return advice.With(cause, option.Remedy("if both hold the ratings, say so", option.Rating,
					t.NameOf(a.Columns[0])+","+t.NameOf(c)),
					a.Without("leave out the rows without it", a.Columns[0]))
			}
		}
	}
	if idle == nil || t.File == nil {
		return nil
	}
	// Someone who gave up at the consent form has an answer or two, and no name beside them.
	answers, isLikeName := map[string]int{}, names.Like(own.All(a.Rows))
	lost := t.File.Levels(cell.Filter(unused, func(row int) bool {
		answers[t.File.Cell(row)]++
		return isIdle(row) && (isLikeName(own.Cell(row)) || 2*answers[t.File.Cell(row)]*len(gave) > len(a.Trials))
	}), math.MaxInt)
	if lost != nil {
		cause := t.Errorf("the files %s have answers, but none for an image that is here", cell.List(lost...))
		return advice.With(cause, a.Without("if they are about other pictures, leave them out", t.File, lost...))
	}
	a.Warn("%s", cell.Counted("Files with no answer about an image, which are skipped", t.File.All(idle)))
	return nil
}
