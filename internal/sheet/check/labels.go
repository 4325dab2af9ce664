package check

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/answers"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/option"
)

// mostKinds is the most values that a column of questions or kinds of trial is taken to have.
const mostKinds = 40

// label is a column with a row for each trial.
type label struct {
	*grid.Column
	of     *grid.Column // in the sheet
	levels []string
}

// labels yields the columns that vary, and that the user has not accepted. Titles that
// say most come first, so that a remedy names the column that a person would.
func (c *checker) labels(yield func(label) bool) {
	others := c.Others()
	columns := slices.Concat(grid.Titled(others, cell.QuestionTitle), grid.Titled(others, cell.StageTitle),
		cell.Filter(others, func(column *grid.Column) bool { return column != c.Sheet.File }), others)
	for _, column := range cell.Distinct(columns) {
		if !slices.Contains(c.Accepted, column) && !column.Is(cell.TimeTitle) {
			l := label{Column: column.At(c.Rows), of: column}
			if l.levels = l.Levels(c.all, mostKinds); len(l.levels) > 1 && !yield(l) {
				return
			}
		}
	}
}

// checkLabels refuses to average answers that a column shows to be of different kinds.
func (c *checker) checkLabels() error {
	isRepeated, filtered := false, c.splitBy([][]int{c.all}, c.Filtered...)
	for l := range c.labels {
		if err := cmp.Or(c.checkLoop(l), c.checkNoneAside(l, filtered)); err != nil {
			return err
		}
		isKind := len(l.levels) <= mostKinds
		others := cell.Filter(l.levels, func(level string) bool { return !cell.TraitLabel(level) })
		// A few comments may name a trait too.
		asks := l.Is(cell.QuestionTitle) || isKind && 2*len(others) <= len(l.levels) &&
			!slices.ContainsFunc(others, cell.IsMissing)
		isCounter := (l.Is(cell.RepeatTitle) || l.Is(cell.CounterTitle)) &&
			!slices.ContainsFunc(l.levels, func(level string) bool { return level != "" && !cell.RepeatLabel(level) })
		switch varying := l.Varying(c.repeats, true); {
		case isCounter:
			isRepeated = isRepeated || varying > 0
		case l.of == c.Sheet.File:
			// A few raters may have started again. If most have two files, those may be two tasks.
			if c.Raters != nil && !isRepeated && 4*varying > len(c.Trials) || len(c.Raters) == 1 && varying > 0 {
				return c.mixedError(l)
			}
		case asks && l.Varying(c.pictures, true) > 0, varying > 0 && isKind && c.tellsApart(l, varying):
			return c.mixedError(l)
		case isKind && l.Is(cell.StageTitle) && l.Varying(c.pictures, true) > 0:
			c.Warn("Answers with %s in column %q are averaged together.", cell.List(l.levels...), l.Title)
		}
	}
	return nil
}

// checkLoop refuses the trials of a practice loop, and those of two loops that show a rater the same images.
func (c *checker) checkLoop(l label) error {
	if !cell.LoopTitle(l.Title) {
		return nil
	}
	isSplit := func(trials []int) bool {
		return slices.ContainsFunc(trials, func(i int) bool { return (l.Code(i) == 0) != (l.Code(trials[0]) == 0) })
	}
	loop, _, _ := strings.CutLast(l.Title, ".")
	mixes := slices.ContainsFunc(c.repeats, isSplit) || cell.AsideLabel(loop) && isSplit(c.all)
	if !mixes || slices.ContainsFunc(c.Options.Repeats, cell.LoopTitle) {
		return nil
	}
	cause := c.Sheet.Errorf("some answers are from the loop %q and some are not, so they may be practice or "+
		"answer different questions", loop)
	return advice.With(cause, c.Only("leave that loop out", l.of), c.Without("keep only it", l.of), c.average(l))
}

// checkNoneAside refuses trials that a column marks as rejected, as practice or the like, unless a condition has
// kept just those.
func (c *checker) checkNoneAside(l label, filtered [][]int) error {
	aside := cell.Filter(l.levels, func(level string) bool {
		return l.Is(cell.AsideTitle) && cell.YesLabel(level) || l.Is(cell.StageTitle) &&
			(cell.AsideLabel(level) || l.Is(func(title string) bool { return cell.AsideLabel(title + " " + level) }))
	})
	if aside == nil || len(aside) == len(l.levels) || l.Varying(filtered, true) == 0 {
		return nil
	}
	return advice.With(c.Sheet.Errorf("some answers have %s in column %q", cell.List(aside...), l.Title),
		c.Without("leave them out", l.of, aside...), c.Only("keep them", l.of, l.All(c.all)...))
}

// tellsApart tells whether a column's few values set the repeats apart by design, unlike a
// reaction time, which has many, or a second answer, which is often the same twice.
func (c *checker) tellsApart(l label, varying int) bool {
	const fewestGroups = 5
	// A list or an object, such as a slider's positions, is a record of the answer.
	if 2*len(l.levels) > len(c.all) || strings.IndexAny(slices.Max(l.levels), "[{") == 0 {
		return false
	}
	isText := slices.ContainsFunc(l.levels, cell.IsWord)
	switch {
	case c.Raters == nil:
		// The rows may be raters, with their sex or age. Only a value for each row suggests questions.
		return isText && len(c.repeats) > 1 && split(c.repeats, l.Code) == nil
	case isText:
		return l.Is(cell.StageTitle) || 10*varying >= 9*len(c.repeats) && varying >= min(fewestGroups, len(c.Pictures))
	}
	largest := len(slices.MaxFunc(c.repeats, func(a, b []int) int { return len(a) - len(b) }))
	return varying == len(c.repeats) && varying >= fewestGroups && len(l.levels) <= largest
}

// mixedError offers the value whose trials look most like ratings: those with the most different numbers.
func (c *checker) mixedError(l label) error {
	levels, numbers := l.All(c.all), map[string][]float64{}
	for i, one := range c.Trials {
		if own := numbers[l.Cell(i)]; len(own) < answers.FewestPoints && !slices.Contains(own, one.Answer) &&
			!math.IsNaN(one.Answer) {
			numbers[l.Cell(i)] = append(own, one.Answer)
		}
	}
	best := slices.MaxFunc(levels, func(a, b string) int { return len(numbers[a]) - len(numbers[b]) })
	remedies := []advice.Remedy{c.Only("keep one kind", l.of, best)}
	// Kinds that only other raters met may be the groups of one task, which keeping one kind would lose.
	var rivals []string
	for _, own := range c.ByRater() {
		if met := l.All(own); slices.Contains(met, best) {
			rivals = append(rivals, cell.Filter(met, func(level string) bool { return level != best })...)
		}
	}
	if rivals = cell.Distinct(rivals); rivals != nil && len(rivals)+1 < len(levels) && !l.Is(cell.QuestionTitle) {
		remedies = append(remedies, c.Without("keep those of the other raters as well", l.of, rivals...))
	}
	if !l.Is(cell.QuestionTitle) && len(c.Raters) < 2 || l.of == c.Sheet.File {
		remedies = append(remedies, option.Remedy("if these are the raters, say so", option.Rater,
			c.Sheet.NameOf(l.of)))
	}
	if c.Unreadable == nil {
		remedies = append(remedies, c.average(l))
	}
	cause := c.Sheet.Errorf("column %q tells an image's answers apart (%s), so they may be to different questions",
		l.Title, cell.List(levels...))
	return advice.With(cause, remedies...)
}

func (c *checker) average(l label) advice.Remedy {
	return option.Remedy("if they are one question asked again, average them", option.Repeats, c.Sheet.NameOf(l.of))
}

// checkRowsAreRaters asks about several files that each have several rows, with one column an image.
func (c *checker) checkRowsAreRaters() error {
	t := c.Sheet
	if t.File == nil || c.Rater == nil || c.Rater != t.RowName || c.Options.Rater != "" ||
		len(t.File.All(c.Rows)) == len(c.Raters) {
		return nil
	}
	return advice.With(t.Errorf("the files have several rows, and no column says who gave each"),
		option.Remedy("if each file is one rater, say so", option.Rater, t.File.Title),
		option.Remedy("if each row is", option.Rater, t.RowName.Title))
}
