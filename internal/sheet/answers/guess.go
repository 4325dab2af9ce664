package answers

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/sheet/option"
)

func isAnswer(text string) bool { return cell.IsAnswer(text) || cell.IsCode(text) }

// isOwnText tells an answer from a JSON object, whose fields have columns of their own.
func isOwnText(text string) bool { return text[0] != '{' && !strings.HasPrefix(text, "[{") }

// free returns the columns that nothing else uses.
func (a *Answers) free() []*grid.Column {
	if a.Sheet.Questions != nil {
		return a.Sheet.Questions
	}
	isTaken := map[string]bool{}
	for _, name := range a.Options.NotRatings {
		isTaken[cell.PlainTitle(name)] = name != ""
	}
	return cell.Filter(a.Others(), func(c *grid.Column) bool {
		return !a.Sheet.IsFromFile(c) && !isTaken[cell.PlainTitle(c.Title)]
	})
}

// plausible returns the columns of numbers that nothing marks as other than ratings.
func (a *Answers) plausible(named []int) []*grid.Column {
	free := cell.Filter(a.free(), func(c *grid.Column) bool {
		isCounter := len(named) >= 12 && len(a.Sheet.Columns) > 2 && c.CountsRows(named)
		return !c.Is(cell.IsBookkeeping) && !isCounter
	})
	if listed := a.withLevels(free); listed != nil {
		return listed
	}
	isNumeric := func(c *grid.Column) bool {
		return c.Mostly(named, func(text string) bool { return cell.IsNumber(text) || cell.IsFormula(text) })
	}
	needsNumbers := a.Sheet.Questions == nil && slices.ContainsFunc(free, isNumeric)
	return cell.Filter(free, func(c *grid.Column) bool {
		// An answer that is in words still stands in the way of guessing another column.
		return isNumeric(c) || c.Is(cell.AnswerTitle) && c.Mostly(named, isOwnText) ||
			(!needsNumbers || c.Is(cell.NumberedRater)) && c.Mostly(named, isAnswer) ||
			!needsNumbers && !a.Sheet.Untitled && c.Is(cell.NumberedRater)
	})
}

// withLevels keeps the columns that hold any of the words or keys that the options list.
func (a *Answers) withLevels(columns []*grid.Column) []*grid.Column {
	return cell.Filter(columns, func(c *grid.Column) bool {
		return slices.ContainsFunc(c.Texts, func(text string) bool { return !cell.IsNumber(text) && a.scale.Has(text) })
	})
}

func (a *Answers) guessColumns(named, rows []int) error {
	t, free, plausible := a.Sheet, a.free(), a.plausible(named)
	isQuestion := func(c *grid.Column) bool {
		return c.Parent != "" || c.Is(func(title string) bool { return !cell.NumberedRater(title) })
	}
	called, counts := grid.Distinct(grid.Titled(free, cell.RatingTitle), named), grid.Titled(free, cell.CountTitle)
	switch {
	case len(t.Questions) == 1:
		plausible = t.Questions
	case len(called) == 1 && t.Questions == nil && called[0].Mostly(named, isOwnText):
		// Words under that title may be the question, beside a column of answers.
		if called[0].Mostly(named, isAnswer) {
			plausible = nil
		}
		plausible = append(grid.Titled(plausible, cell.AnswerTitle), called[0])
	case len(counts) > 2 && len(grid.Titled(plausible, cell.CountTitle)) == len(plausible):
		a.takeSeveral(rows, counts, true)
		return nil
	case len(plausible) > 1 && a.Rater == nil && !slices.ContainsFunc(plausible, isQuestion):
		areCounts, err := a.areCounts(plausible, named)
		a.takeSeveral(rows, plausible, areCounts)
		return err
	case grid.Titled(plausible, cell.AnswerTitle) == nil:
		// The answers may be in trials of their own, after those that show the images.
		for _, c := range free {
			if (c.Is(cell.AnswerTitle) || c.Is(cell.RatingTitle) || cell.AnswerTitle(c.Parent)) &&
				!slices.Contains(plausible, c) && !c.Is(cell.IsBookkeeping) &&
				2*len(c.Where(rows, isAnswer)) > a.Namings[0].Images {
				plausible, named = append(plausible, c), rows
			}
		}
	}
	// What never varies, or does so only from rater to rater, says nothing of the images.
	groups := [][]int{named}
	if a.Rater != nil && 2*len(a.Rater.All(named)) < len(named) {
		groups = a.Rater.Groups(named)
	}
	varying := cell.Filter(plausible, func(c *grid.Column) bool { return c.Varying(groups, false) > 0 })
	if varying != nil || len(groups) > 1 && grid.Titled(plausible, cell.RatingTitle) == nil && t.Questions == nil {
		plausible = varying
	}
	switch plausible = grid.Distinct(plausible, named); {
	case len(plausible) > 1:
		return a.askWhich(plausible, named, groups)
	case len(plausible) == 1:
		a.takeQuestion(rows, plausible[0])
	case len(free) == 1 && !free[0].Is(cell.CounterTitle) && !free[0].Mostly(named, cell.IsNumber):
		a.takeQuestion(rows, free[0]) // so that the error quotes a cell
	default:
		varying = cell.Filter(free, func(c *grid.Column) bool { return c.Varying(groups, false) > 0 })
		return advice.With(t.Errorf("none of the columns %s looks like ratings", cell.List(grid.Titles(t.Columns)...)),
			a.choose(slices.Concat(a.inWords(named, groups), varying), named))
	}
	return nil
}

// areCounts tells columns 1, 2, 3 that count the votes for 1, 2 and 3 from those that are raters.
func (a *Answers) areCounts(columns []*grid.Column, rows []int) (bool, error) {
	const fewestPoints, mostPoints, fewestImages = 3, 11, 5
	points, last := a.pointsOf(columns), len(columns)-1
	if len(columns) < fewestPoints || len(columns) > mostPoints || points[0] > 1 ||
		points[last]-points[0] != float64(last) ||
		len(grid.Titled(columns, cell.PointTitle)) < len(columns) {
		return false, nil
	}
	values, totals, means := make([][]float64, len(columns)), make([]float64, len(rows)), []float64(nil)
	for i, c := range columns {
		for _, row := range rows {
			value, _ := cell.Number(c.Cell(row))
			values[i] = append(values[i], value)
		}
		floats.Add(totals, values[i])
		means = append(means, stat.Mean(values[i], nil))
	}
	all := slices.Concat(values...)
	hasFractions := slices.ContainsFunc(all, func(value float64) bool { return value != math.Round(value) })
	// Shares of the votes, rounded, add up to nearly the same in each row.
	isSameTotal := len(rows) >= fewestImages && slices.Min(totals) >= 0.98*slices.Max(totals)
	// Raters use much the same part of the scale, and agree; votes for its two ends exclude each other.
	agree := slices.Max(means) < 2*slices.Min(means) && stat.Correlation(values[0], values[last], nil) > 0
	if least := slices.Min(all); least >= 0 && isSameTotal && slices.Min(means) < slices.Max(means) {
		return true, nil
	} else if least < 0 || hasFractions || least > 0 && slices.Max(all) <= mostPoints || agree {
		return false, nil
	}
	cause := a.Sheet.Errorf("the columns %s could be raters, or could count the votes for each point of a scale",
		cell.List(grid.Titles(columns)...))
	return false, advice.With(cause, option.Remedy("read them as counts", option.Counts, "all"),
		option.Remedy("as raters", option.RaterColumns, "all"))
}

// FewestPoints is how many different numbers make answers look like ratings, and not like a flag or a key.
const FewestPoints = 5

// choose puts first the columns that are titled as answers, and hold a scale or the sides of a choice.
func (a *Answers) choose(columns []*grid.Column, rows []int) advice.Remedy {
	titled := cell.Filter(columns, func(c *grid.Column) bool { return c.Is(cell.AnswerTitle) || c.Is(cell.TraitLabel) })
	fits := func(c *grid.Column) bool {
		values := c.Values(rows, 2*FewestPoints)
		if len(a.Options.Pair) > 0 {
			return 1 < len(values) && len(values) < FewestPoints
		}
		return len(cell.Filter(values, isAnswer)) >= FewestPoints && !c.Is(cell.IsBookkeeping)
	}
	ranked := cell.Distinct(slices.Concat(cell.Filter(titled, fits), titled, cell.Filter(columns, fits), columns))
	return option.Choose("choose one", option.Rating, a.Sheet.Table, ranked, rows)
}

// inWords returns the columns that could hold answers in words: a few, which vary for a rater and for an image.
func (a *Answers) inWords(rows []int, byRater [][]int) []*grid.Column {
	const mostWords = 11
	byImage := a.Namings[0].Groups(rows)
	return cell.Filter(grid.Holding(a.free(), rows, cell.IsWord), func(c *grid.Column) bool {
		return len(c.Values(rows, mostWords)) <= mostWords && 2*c.Varying(byRater, false) > len(byRater) &&
			c.Varying(byImage, false) > 0 && !c.Is(cell.StageTitle) && !c.Is(cell.QuestionTitle)
	})
}

// askWhich offers to take the columns as raters only if nothing else could tell the raters apart.
func (a *Answers) askWhich(columns []*grid.Column, named []int, byRater [][]int) error {
	t, titles := a.Sheet, cell.List(grid.Titles(columns)...)
	words := a.inWords(named, byRater)
	remedies := []advice.Remedy{a.choose(slices.Concat(columns, words), named)}
	if words != nil {
		remedies[0].Action += " (answers in words need their levels too)"
	}
	if t.Questions != nil {
		return advice.With(t.Errorf("each image has columns for several questions: %s", titles), remedies...)
	} else if numbered := grid.Titled(columns, cell.NumberedRater); a.Rater == nil && len(numbered) > 2 {
		remedies = append(remedies, option.Remedy("if the numbered ones are raters, say so", option.RaterColumns,
			t.NameOf(numbered[0])+":"+t.NameOf(numbered[len(numbered)-1])))
	} else if a.Rater == nil && len(named) < 2*a.Namings[0].Images &&
		grid.Titled(columns, cell.AnswerTitle) == nil && grid.Titled(columns, cell.TraitLabel) == nil {
		remedies = append(remedies, option.Remedy("if each is a rater, say so", option.RaterColumns, "all"))
	}
	if numbered := grid.Titles(columns); !t.Untitled && layout.DifferInNumber(numbered) {
		remedies = append(remedies, option.Remedy("if they are one question asked again, average them", option.Rating,
			strings.Join(numbered, ",")))
	}
	if t.Untitled {
		remedies = append(remedies,
			option.Remedy("if some count votes, give the first and last, as in 3:12,", option.Counts, ""),
			option.Remedy("if a row holds titles, give its number", option.TitlesRow, ""))
	}
	return advice.With(t.Errorf("the ratings could be in any of the columns %s", titles), remedies...)
}
