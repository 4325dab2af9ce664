package answers

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/sheet/option"
)

// take makes columns those of the answers, and decodes them.
func (a *Answers) take(source string, rows []int, columns ...*grid.Column) {
	a.Columns, a.Source, a.Question = columns, source, "rating"
	skipped := 0
	for _, c := range columns {
		a.decoded = append(a.decoded, a.decode(c, rows))
		skipped += len(c.Where(rows, func(text string) bool {
			return cell.IsGiven(text) && a.Options.IsMissing(text) && !a.scale.Has(text)
		}))
	}
	if skipped > 0 {
		a.Note("Codes for no answer, which are skipped: %d.", skipped)
	}
}

// decode empties the cells that stand for no answer, and writes numbers for words, keys and codes.
func (a *Answers) decode(c *grid.Column, rows []int) *grid.Column {
	unlessMissing := func(text string) string {
		if a.Options.IsMissing(text) && !a.scale.Has(text) {
			return ""
		}
		return text
	}
	c = c.Recoded(unlessMissing)
	if c.Is(cell.KeyCodeTitle) && c.Mostly(rows, func(text string) bool { return len(cell.Identifier(text)) > 1 }) {
		a.Note("The answers are the codes of keys, as jsPsych saved them until 6.3: 49 is read as 1, and so on.")
		c = c.Recoded(digitOfKey).Recoded(unlessMissing)
	}
	if len(a.Options.Levels) > 0 {
		return a.decodeLevels(c, rows)
	} else if c.Mostly(rows, cell.IsCode) {
		a.Warn("The answers are codes, and are read as their numbers: A3 as 3. Do they follow the scale?")
		return c.Recoded(cell.WithoutCode)
	}
	return c
}

// digitOfKey reads the codes of the top row's keys, and of the number pad's.
func digitOfKey(text string) string {
	const zeroKey, zeroOnPad = 48, 96
	key, isNumber := cell.Number(text)
	if !isNumber {
		return text
	} else if key < zeroKey || key > zeroOnPad+9 || math.Mod(key, zeroKey) > 9 {
		return "key " + text
	}
	return fmt.Sprint(math.Mod(key, zeroKey))
}

// couldBeAnswer also takes the marks for a gap that, among words, may be a point of the scale.
func couldBeAnswer(text string) bool {
	return cell.IsGiven(text) || strings.EqualFold(text, "none") || text == "-" || text == "--"
}

func (a *Answers) decodeLevels(c *grid.Column, rows []int) *grid.Column {
	unlisted := c.Where(layout.Named(a.Sheet.Namings, rows), func(text string) bool {
		// A place in the list and a number that is not in it are not on one scale.
		isInDoubt := a.scale.IsOrder && cell.IsAnswer(text) ||
			cell.IsMissing(text) && couldBeAnswer(text) && len(a.Options.Pair) == 0
		return isInDoubt && !a.scale.Has(text)
	})
	if unlisted != nil {
		cause := a.Sheet.Origins[unlisted[0]].Errorf("%s (column %q) is not among the levels",
			cell.List(c.Cell(unlisted[0])), c.Title)
		a.Unreadable = advice.With(cause,
			option.Remedy("list every answer, or write each word as WORD=NUMBER,", option.Levels, ""),
			a.Options.AlsoMissing("skip those that are not listed", c.All(unlisted)...))
	}
	return c.Recoded(func(text string) string { return cmp.Or(a.scale.Number(text), text) })
}

// number returns a row's answer, or NaN if it is unreadable.
func (a *Answers) number(c *grid.Column, row int, rows []int) float64 {
	value, err := a.Sheet.Number(c, row)
	if err != nil {
		const action = "list the answers from the lowest to the highest, or as WORD=NUMBER,"
		a.keepUnreadable(err, action, c, row, rows, func(text string) bool {
			return cell.IsWord(text) && !cell.IsDate(text)
		})
		return math.NaN()
	}
	return value
}

// keepUnreadable keeps the first such error, with the ways to read or to skip a column's odd cells.
func (a *Answers) keepUnreadable(err error, how string, c *grid.Column, row int, rows []int, isOdd func(string) bool) {
	if a.Unreadable != nil {
		return
	} else if a.Unreadable = err; !isOdd(c.Cell(row)) {
		return
	}
	odd := cell.Filter(c.Values(rows, 1000), isOdd)
	remedies := []advice.Remedy{
		a.Options.AlsoMissing("if it stands for no answer, skip it", odd...),
		option.Remedy(how, option.Levels, ""),
	}
	if c.Mostly(rows, isOdd) || strings.Contains(strings.Join(odd, ""), `"`) {
		err = fmt.Errorf("%w; the answers are %s", err, cell.List(cell.Filter(c.Levels(rows, 1000), couldBeAnswer)...))
		remedies = []advice.Remedy{remedies[1], option.Remedy("skip any that are no answer", option.Missing, "")}
	}
	a.Unreadable = advice.With(err, remedies...)
}
