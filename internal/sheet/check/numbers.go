package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/option"
	"beholder/internal/trial"
)

// Codes refuses numbers that seem to stand for no answer, unless the options say that there are none, and returns
// the place of the first. Those in known are real.
func Codes(values []float64, o option.Options, known ...float64) (int, error) {
	suspects, low, high := trial.SuspectCodes(values, known)
	if suspects == nil || o.IsMissing("none") {
		return -1, nil
	}
	var texts []string
	for _, code := range suspects {
		texts = append(texts, strconv.FormatFloat(code, 'f', -1, 64))
	}
	cause := fmt.Errorf("%s looks like a code for no answer", texts[0])
	if low < high {
		cause = fmt.Errorf("%w, as the other values run from %.4g to %.4g", cause, low, high)
	}
	return slices.Index(values, suspects[0]), advice.With(cause, o.AlsoMissing("skip it", texts...),
		o.AlsoMissing("keep it", "none"))
}

func (c *checker) checkValues() error {
	values := make([]float64, len(c.Trials))
	for i, one := range c.Trials {
		values[i] = one.Answer
	}
	if i, err := Codes(values, c.Options); err != nil {
		return c.Sheet.Origins[c.Rows[i]].Errorf("%w", err)
	} else if i, low, high := trial.FarOut(values); i >= 0 {
		c.Warn("In %s, %v counts as a rating, though most run from %.4g to %.4g.", c.place(i), values[i], low, high)
	}
	return nil
}

func (c *checker) checkOneScale() error {
	short, long := c.TwoScales()
	if short == nil {
		return nil
	}
	name, remedies := "rater", []advice.Remedy(nil)
	if c.Rater != nil {
		fewer := slices.MinFunc([][]string{short, long}, func(a, b []string) int { return len(a) - len(b) })
		name = c.Sheet.NameOf(c.Rater)
		remedies = append(remedies, c.Without("or leave out the smaller group", c.Rater, fewer...))
	}
	if slices.ContainsFunc(c.Options.Repeats, func(given string) bool { return strings.EqualFold(given, name) }) {
		c.Warn("Some raters stay within %d while others reach %d or more, and all are averaged.", trial.ShortTop,
			trial.LongTop)
		return nil
	}
	cause := c.Sheet.Errorf("raters seem to have used two scales, one that ends by %d (%s) and one that reaches %d or "+
		"more (%s); convert the ratings to one scale", trial.ShortTop, cell.List(short...), trial.LongTop,
		cell.List(long...))
	return advice.With(cause, append(remedies,
		option.Remedy("if it is one scale, average over the raters", option.Repeats, name))...)
}

// checkFractions refuses a file of means of only some raters. That cannot be proved, but it stands out among files
// of whole numbers.
func (c *checker) checkFractions() error {
	file := c.Sheet.File
	if file == nil || c.Raters == nil || slices.Contains(c.Accepted, file) {
		return nil
	}
	fractional, whole := []string(nil), 0
	for _, own := range c.splitBy([][]int{c.all}, file) {
		finer := func(step float64) int {
			return len(cell.Filter(own, func(i int) bool { return math.Abs(math.Mod(c.Trials[i].Answer, step)) > 0 }))
		}
		if 3*finer(0.5) >= len(own) { // a rater may give half points
			fractional = append(fractional, file.Cell(c.Rows[own[0]]))
		} else if finer(1) == 0 {
			whole++
		}
	}
	if fractional == nil || whole <= max(2, len(fractional)) {
		return nil
	}
	cause := c.Sheet.Errorf("%d files hold whole numbers, so the fractions in %s may be means, and not a rater's",
		whole, cell.List(fractional...))
	return advice.With(cause, c.Without("leave them out", file, fractional...),
		option.Remedy("if they are ratings, keep them", option.Repeats, file.Title))
}

// compareLevels refuses numbered blocks whose ratings show that they asked different
// questions, and points out groups of raters with opposite tastes, which may be the finding.
func (c *checker) compareLevels() error {
	const mostLevels = 8
	byRater := c.ByRater()
	for l := range c.labels {
		levels := cell.Filter(l.levels, func(level string) bool { return cell.Key(level) != "" })
		if c.Raters == nil || len(levels) > mostLevels || l.of == c.Sheet.File {
			continue
		}
		isOfRater := l.Varying(byRater, false) == 0
		for i := 1; i < len(levels) && !isOfRater && l.Is(cell.RepeatTitle); i++ {
			if r, differ := trial.Reordered(c.paired(l, levels[0], levels[i])); differ {
				cause := c.Sheet.Errorf("the images' ratings with %q and %q in column %q agree at only r = %.2f, "+
					"so they may answer different questions", levels[0], levels[i], l.Title, r)
				return advice.With(cause, c.Only("keep one kind", l.of, levels[0]), c.average(l))
			}
		}
		if isOfRater {
			c.warnOfOpposites(l, levels)
		}
	}
	return nil
}

// paired returns the answers that a rater gave about one image at each of two levels.
func (c *checker) paired(l label, first, second string) (before, after *trial.Table) {
	var was, is []int
	for _, group := range c.repeats {
		at := func(level string) int { return slices.IndexFunc(group, func(i int) bool { return l.Cell(i) == level }) }
		if i, j := at(first), at(second); i >= 0 && j >= 0 {
			was, is = append(was, group[i]), append(is, group[j])
		}
	}
	return c.With(was), c.With(is)
}

func (c *checker) warnOfOpposites(l label, levels []string) {
	var groups []*trial.Table
	for i, level := range levels {
		groups = append(groups, c.With(l.Where(c.all, func(text string) bool { return text == level })))
		for j := range i {
			if r, areOpposed := trial.Opposed(groups[j], groups[i]); areOpposed {
				c.Warn("Raters with %q and %q in column %q rank the images in opposite ways (r = %.2f), so their mean "+
					"describes neither. They differ in taste, or were asked different questions.", levels[j], level,
					l.Title, r)
				return
			}
		}
	}
}
