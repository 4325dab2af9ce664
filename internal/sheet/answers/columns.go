package answers

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/sheet/option"
)

// findColumns finds the one column of ratings, or one for each rater, or for each point of the scale.
func (a *Answers) findColumns(rows []int) (err error) {
	t, o := a.Sheet, a.Options
	named, listed := layout.Named(t.Namings, rows), slices.Concat(o.RaterColumns, o.Counts)
	var columns []*grid.Column
	switch {
	case o.Rating != "":
		if columns, err = a.asked(named, rows); err == nil {
			a.takeQuestion(rows, columns...)
		}
		return err
	case len(listed) == 0:
		return a.guessColumns(named, rows)
	case !strings.EqualFold(listed[0], "all") || t.Called(listed[0]) != nil:
		columns, err = t.List(listed...)
	case len(o.Counts) > 0:
		columns = grid.Titled(grid.Holding(a.free(), named, cell.IsNumber), cell.HasDigit)
	default:
		columns = cell.Filter(a.plausible(named), func(c *grid.Column) bool {
			return !c.Is(cell.SummaryLabel) && !c.Is(cell.RatingTitle)
		})
	}
	if columns = cell.Distinct(columns); len(columns) < 2 {
		return cmp.Or(err, t.Errorf("%s must be two or more columns of numbers", cell.List(listed...)))
	}
	a.takeSeveral(rows, columns, len(o.Counts) > 0)
	return nil
}

func (a *Answers) takeQuestion(rows []int, columns ...*grid.Column) {
	switch titles := cell.List(grid.Titles(columns)...); len(a.Sheet.Questions) {
	case 0:
		a.take("column "+titles, rows, columns...)
		a.Question = cmp.Or(columns[0].Title, a.Question)
	case 1:
		a.take("one column an image", rows, columns...)
	default:
		a.take("one column an image, for "+titles, rows, columns...)
		a.Question = cmp.Or(a.Options.Rating, a.Question)
	}
}

// takeSeveral takes columns of raters, or of votes.
func (a *Answers) takeSeveral(rows []int, columns []*grid.Column, areCounts bool) {
	a.take("one column a rater", rows, columns...)
	if a.byColumn = !areCounts; areCounts {
		a.points = a.pointsOf(columns)
		a.Source = fmt.Sprintf("counts of the votes for %v to %v", a.points[0], a.points[len(columns)-1])
	}
}

var numeralInTitle = regexp.MustCompile(`^[-−]\d+([.,]\d+)?|\d+([.,]\d+)?`)

// pointsOf takes the points of the scale from the titles if each has its own, and else counts from 1.
func (a *Answers) pointsOf(columns []*grid.Column) (points []float64) {
	for _, c := range columns {
		if point, ok := cell.Number(numeralInTitle.FindString(c.Title)); ok && !a.Sheet.Untitled {
			points = append(points, point)
		}
	}
	if len(cell.Distinct(points)) < len(columns) {
		return floats.Span(make([]float64, len(columns)), 1, float64(len(columns)))
	}
	return points
}

// asked finds the columns that the options name, or a question by any part of it.
// If a column holds JSON objects, the answer is the one field that has numbers.
func (a *Answers) asked(named, rows []int) ([]*grid.Column, error) {
	t, name := a.Sheet, a.Options.Rating
	found, err := t.List(name)
	choices := t.Questions
	switch {
	case t.Questions != nil && (err != nil || !slices.Contains(t.Questions, found[0])):
		err = t.Errorf("%q is not one of the images' questions, or a part of just one", name)
		found = cell.Filter(t.Questions, func(q *grid.Column) bool {
			return strings.Contains(cell.PlainTitle(q.Title), cell.PlainTitle(name)) || name == "rating"
		})
	case err != nil && strings.Contains(name, layout.Slot):
		return nil, t.Errorf("no columns %q have the same numbers as those of the images; list both in order", name)
	case err != nil:
		choices = a.plausible(named)
	case len(found) > 1 || found[0].Mostly(rows, isAnswer):
		return found, nil
	default:
		choices = grid.Holding(cell.Filter(t.Columns, func(part *grid.Column) bool {
			return part.Parent != "" && strings.HasPrefix(part.Parent+".", found[0].Title+".") &&
				!part.Is(cell.IsBookkeeping)
		}), rows, isAnswer)
		if beside := grid.Holding(choices, named, isAnswer); beside != nil {
			choices = beside
		}
		if err = t.Errorf("column %q holds several answers", name); choices != nil {
			found = choices
		}
	}
	if len(found) == 1 {
		return found, nil
	}
	return nil, advice.With(err, option.Choose("choose one", option.Rating, t.Table, choices, rows))
}
