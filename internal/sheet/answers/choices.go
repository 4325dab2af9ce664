package answers

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/trial"
)

// A form is one way to write down a choice. Its side is 0 for the left picture, 1 for the right and -1 for neither.
type form struct {
	inWords string
	side    func(row int) int
	read    []int // the rows to which it gives a side
}

// formOf returns the form that reads the most of a column's answers.
func (a *Answers) formOf(c *grid.Column, rows []int) form {
	left, right := a.Namings[0], a.Namings[1]
	pairs := [][2]string{{"0", "1"}, {"1", "2"}, {"left", "right"}}
	if a.sideOf("left") == 1 {
		pairs[2] = [2]string{"right", "left"}
	}
	// A title such as chose_left asks a question, to which 1 says yes.
	if side := a.sideOf(c.Title); a.scale.IsOrder {
		pairs = pairs[1:2]
	} else if side == 0 {
		pairs = append(pairs[1:], [2]string{"1", "0"}, [2]string{"true", "false"})
	} else if side == 1 {
		pairs = append(pairs, [2]string{"false", "true"})
	}
	var forms []form
	for _, pair := range pairs {
		words := pair[:]
		if a.scale.IsOrder && len(a.Options.Levels) > 1 {
			words = a.Options.Levels
		}
		forms = append(forms, form{
			inWords: fmt.Sprintf("%q for %q and %q for %q", words[0], left.Title, words[1], right.Title),
			side: grid.Map(c, func(text string) int {
				return slices.Index([]string{cell.Key(pair[0]), cell.Key(pair[1])}, cell.Key(cell.Bare(text)))
			}),
		})
	}
	chosen, squeezed := a.Sheet.Naming(c), func(text string) string {
		return strings.ReplaceAll(cell.PlainTitle(text), " ", "")
	}
	forms = append(forms, form{inWords: "the title of the chosen picture's column",
		side: grid.Map(c, func(text string) int {
			ends := func(n *layout.Naming) bool {
				return cell.IsWord(text) && strings.HasSuffix(squeezed(n.Title), squeezed(text))
			}
			if ends(left) == ends(right) {
				return -1
			}
			return slices.IndexFunc(a.Namings, ends)
		})})
	forms = append(forms, form{inWords: "the chosen picture's name", side: func(row int) int {
		return slices.Index([]int{left.Image(row), right.Image(row)}, chosen.Image(row))
	}})
	for i, f := range forms {
		forms[i].read = cell.Filter(rows, func(row int) bool { return c.Code(row) != 0 && f.side(row) >= 0 })
	}
	return slices.MaxFunc(forms, func(a, b form) int { return len(a.read) - len(b.read) })
}

// titleWord leaves digits out, since response1 need not be about image1.
var titleWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

// sideOf returns the one side that a title speaks of, by a word of its column's title or else by its place, or -1.
func (a *Answers) sideOf(title string) int {
	words := func(text string) []string {
		return strings.Fields(strings.ToLower(strings.Join(titleWord.FindAllString(text, -1), " ")))
	}
	for _, sides := range [][2]string{{a.Namings[0].Title, a.Namings[1].Title}, {"left first", "right second"}} {
		named := cell.Filter([]int{0, 1}, func(side int) bool {
			return slices.ContainsFunc(words(title), func(word string) bool {
				return slices.Contains(words(sides[side]), word) && !slices.Contains(words(sides[1-side]), word)
			})
		})
		if len(named) == 1 {
			return named[0]
		} else if named != nil {
			break
		}
	}
	return -1
}

// findChoice finds the column of the answers: the one that gives a side.
func (a *Answers) findChoice(rows []int) ([]*grid.Column, error) {
	if a.Options.Rating != "" {
		return a.asked(rows, rows)
	}
	free := cell.Filter(grid.Distinct(a.free(), rows), func(c *grid.Column) bool { return len(c.Values(rows, 3)) > 0 })
	found := cell.Filter(free, func(c *grid.Column) bool {
		return c.Is(cell.AnswerTitle) || len(c.Values(rows, 3)) > 1 &&
			(!c.Is(cell.IsBookkeeping) || !c.Mostly(rows, cell.IsNumber)) &&
			5*len(a.formOf(c, rows).read) > 3*len(c.Where(rows, cell.IsGiven))
	})
	if listed := a.withLevels(free); listed != nil {
		found = listed
	}
	// A second column may as well hold the side of the correct picture.
	if len(found) == 1 {
		return found, nil
	} else if found == nil {
		found = free
	}
	return nil, advice.With(a.Sheet.Errorf("it is not clear which column holds the choice"), a.choose(found, rows))
}

func (a *Answers) readChoices(rows []int) error {
	t := a.Sheet
	if len(a.Namings) != 2 || a.Namings[0].Column == a.Namings[1].Column {
		return fmt.Errorf("a pair is two different columns, LEFT,RIGHT, and not %s", cell.List(a.Options.Pair...))
	}
	left, right := a.Namings[0], a.Namings[1]
	shown := left.Named(right.Named(rows))
	found, err := a.findChoice(shown)
	if err = cmp.Or(left.Err, right.Err, err); err != nil {
		return err
	}
	a.takeQuestion(shown, found[0])
	c := a.decoded[0]
	shown = c.Where(shown, cell.IsGiven)
	if values := c.Values(shown, 2); len(values) == 1 && cell.Key(values[0]) == "1" && !a.scale.IsOrder {
		return t.Errorf("every answer in column %q is 1, which could be either picture", c.Title)
	}
	f, raters := a.formOf(c, shown), a.newRaters()
	a.Source += ", with " + f.inWords
	choices := cell.Filter(shown, func(row int) bool { return left.Image(row) != right.Image(row) })
	for _, row := range choices {
		one := trial.Trial{Picture: left.Image(row), Other: right.Image(row), Answer: math.NaN(), Votes: 1}
		if f.side(row) < 0 && a.Unreadable == nil {
			read := c.All(f.read)
			err := t.Origins[row].Errorf("%s (column %q) is neither picture", cell.List(c.Cell(row)), c.Title)
			a.keepUnreadable(err, "give the answer that stands for the first picture, and then that for the second,", c,
				row, shown, func(text string) bool { return !slices.Contains(read, text) && !cell.HasExtension(text) })
		}
		if one.Rater = raters(row, one.Picture, c); f.side(row) >= 0 {
			one.Answer = float64(1 - f.side(row))
		}
		a.Trials, a.Rows = append(a.Trials, one), append(a.Rows, row)
	}
	if len(choices) < len(shown) {
		a.Note("Choices between a picture and itself, which are skipped: %d.", len(shown)-len(choices))
	}
	return nil
}
