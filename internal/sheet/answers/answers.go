// Package answers is the third stage of reading a sheet: it finds a table's answers and
// who gave them, and lists them as trials. It stops if any would be lost on the way.
package answers

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/sheet/option"
	"beholder/internal/trial"
)

// Answers are trials that have not been checked yet. Their Pictures are all the images, rated or not.
type Answers struct {
	trial.Table
	Sheet     *layout.Table
	Options   option.Options
	Rows      []int // of each trial
	Namings   []*layout.Naming
	Columns   []*grid.Column // that hold the answers
	Rater     *grid.Column   // or nil
	Source    string         // where the answers are, in words
	Unmatched []string       // names that have answers, and no image
	// Unreadable is the error of the first answer that is not a number, and stands as NaN. It waits
	// until the checks have looked for other kinds of trial, which often hold words.
	Unreadable error
	option.Notes

	scale    option.Scale
	decoded  []*grid.Column // Columns, with numbers for their codes
	byColumn bool           // each of Columns is a rater
	points   []float64      // if Columns count votes, the rating that each counts
}

// Read finds the answers in some of a table's rows.
func Read(t *layout.Table, rows []int, rater *grid.Column, o option.Options) (*Answers, error) {
	a := &Answers{Pictures: t.Paths, Sheet: t, Rater: rater, Namings: t.Chosen(rows), Options: o, scale: o.Scale()}
	read := a.readRatings
	if min(len(o.Rating)+len(o.Pair), 1)+min(len(o.RaterColumns), 1)+min(len(o.Counts), 1) > 1 {
		return nil, errors.New("the answers are in one column, in the raters' columns or in counts: say one")
	} else if len(o.Pair) > 0 {
		read = a.readChoices
	}
	if err := read(rows); err != nil {
		return nil, err
	}
	return a, a.checkNoneLost(rows)
}

// Others returns the columns that hold neither answers, nor their pictures or raters.
func (a *Answers) Others() []*grid.Column {
	isUsed := map[*grid.Column]bool{a.Rater: true, a.Sheet.RowName: true}
	for _, c := range slices.Concat(a.Columns, a.Sheet.Questions) {
		isUsed[c] = true
	}
	for _, n := range a.Namings {
		isUsed[n.Column] = !n.IsCarried
	}
	return cell.Filter(a.Sheet.Columns, func(c *grid.Column) bool { return !isUsed[c] && !c.IsEmpty() })
}

// answered keeps the rows in which any of the answers' columns passes a test.
func (a *Answers) answered(rows []int, test func(string) bool) []int {
	passes := make([]bool, len(a.Sheet.Origins))
	for _, c := range a.decoded {
		for _, row := range c.Where(rows, test) {
			passes[row] = true
		}
	}
	return cell.Filter(rows, func(row int) bool { return passes[row] })
}

func (a *Answers) readRatings(rows []int) error {
	t, err := a.Sheet, a.findColumns(rows)
	rated := a.answered(rows, cell.IsAnswer)
	if len(layout.Named(t.Namings, rated)) > 0 {
		a.Namings = t.Chosen(rated)
	} else if carried := t.Carried(a.Namings[0]); len(carried.Named(rated)) > 1 {
		a.Namings = []*layout.Naming{carried}
		a.Warn("The rows that name an image have no rating, so each rating is given to the image in the rows " +
			"just before it.")
	} else {
		rated = rows
	}
	count := max(len(a.Columns), len(a.Namings))
	if min(len(a.Columns), len(a.Namings)) < 2 {
		err = cmp.Or(a.checkOnePicture(rated), err)
	} else if len(a.Namings) != len(a.Columns) {
		err = t.Errorf("%d columns of images cannot be paired with %d of ratings", len(a.Namings), len(a.Columns))
	}
	raters := a.newRaters()
	for i := 0; i < count && err == nil; i++ {
		c, n := a.decoded[i%len(a.Columns)], a.Namings[i%len(a.Namings)]
		if err = n.Err; a.Columns[i%len(a.Columns)] == n.Column && !n.IsCarried {
			return t.Errorf("column %q holds the images' names, so it cannot hold their ratings", c.Title)
		}
		named := n.Named(rows)
		for _, row := range c.Where(named, cell.IsGiven) {
			one := trial.Trial{Picture: n.Image(row), Other: trial.None, Answer: a.number(c, row, named), Votes: 1}
			if a.points != nil && !math.IsNaN(one.Answer) {
				one.Answer, one.Votes = a.points[i], one.Answer
			}
			if one.Rater = raters(row, one.Picture, c); one.Votes < 0 {
				return t.Origins[row].Errorf("%v is not a count of votes (column %q)", one.Votes, c.Title)
			} else if one.Votes > 0 {
				a.Trials, a.Rows = append(a.Trials, one), append(a.Rows, row)
			}
		}
		if len(a.Trials) > grid.MostRows {
			return t.Errorf("%w", grid.ErrTooLarge)
		}
	}
	return err
}

// checkOnePicture refuses rows with two pictures, unless the answers are too fine for a choice and the second is
// set aside.
func (a *Answers) checkOnePicture(rows []int) error {
	const mostSides = 3 // with a tie
	t, own := a.Sheet, a.Namings[0]
	isFine := len(a.Columns) > 1 || len(a.Columns) == 1 && len(a.decoded[0].Values(own.Named(rows), 9)) > mostSides
	other := t.Partner(own, rows, func(n *layout.Naming) bool {
		isAside := t.Asked != nil || n.Numbers || 5*n.Images < 4*own.Images
		return t.IsLabel(n.Column) || slices.Contains(a.Columns, n.Column) && n.Numbers ||
			!slices.Contains(a.Namings, n) && isAside && isFine
	})
	if other == nil {
		return nil
	}
	remedies := []advice.Remedy{t.AsPair(own.Column, other.Column), option.Choose("if only one was rated, choose it",
		option.ImageColumn, t.Table, []*grid.Column{own.Column, other.Column}, rows)}
	if t.Asked != nil {
		remedies[1] = option.Remedy("if the answer is about one alone, average over the other", option.Repeats,
			t.NameOf(other.Column))
	} else if isFine {
		slices.Reverse(remedies)
	}
	if pattern, trials := t.Batch(own); trials > 0 {
		// Two pictures with a number each may as well be the sides of a choice.
		at := len(remedies)
		if trials > 2 || !slices.ContainsFunc(a.free(), func(c *grid.Column) bool {
			return len(c.Values(rows, 2)) == 2
		}) {
			at = 0
		}
		remedies = slices.Insert(remedies, at,
			option.Remedy("if each has an answer of its own, read them all", option.ImageColumn, pattern))
	}
	cause := t.Errorf("the columns %q and %q both name images, so each row shows a pair or more", own.Title,
		other.Title)
	return advice.With(cause, remedies...)
}
