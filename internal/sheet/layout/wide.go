package layout

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/names"
)

// findWide returns the row that names the most images as its titles, with neighbours such as Qualtrics's import codes.
func (t *Table) findWide(rows []int, isGiven bool) (h header, evidence int) {
	end := len(t.Origins) - 1
	var named []*grid.Column
	for _, row := range rows {
		// Ratings repeat, or have fractions.
		numbers := cell.Filter(t.Row(row), cell.IsNumber)
		isFraction := func(text string) bool { return !cell.IsDigits(cell.Identifier(text)) }
		if !isGiven && (len(cell.Distinct(numbers)) < len(numbers) || slices.ContainsFunc(numbers, isFraction)) {
			continue
		}
		// Under a title is an answer, and not another name or a JSON object.
		columns, titles := cell.Filter(t.Columns, func(c *grid.Column) bool {
			return end == 0 || !t.isName(c.Cell(end)) && !strings.HasPrefix(c.Cell(end), "{")
		}), []string(nil)
		for _, c := range columns {
			titles = append(titles, c.Cell(row))
		}
		// Numbers along the top may as well be raters, or the points of a scale.
		s := t.MatchAll(cell.Distinct(titles))
		isUnproven := s.Numbers && (s.Images < 4 || 2*s.Images <= len(t.Paths) ||
			cell.ImageTitle(t.Columns[0].Cell(row)))
		if s.Evidence > evidence && s.Images > 1 && !isUnproven {
			h, evidence = header{row, row, row + 1}, s.Evidence
			named = cell.Filter(columns, func(c *grid.Column) bool { return s.Fits(c.Cell(row)) })
		}
	}
	return h.widened(t.Table, func(row int) bool { return t.describes(named, row) }), evidence
}

// describes tells a row of questions or codes from one of answers, which come again in other rows if they are words.
func (t *Table) describes(columns []*grid.Column, row int) bool {
	scale, words := t.Options.Scale(), map[string]bool{}
	for _, c := range columns {
		text := c.Cell(row)
		if words[text] = true; !cell.IsWord(text) || cell.IsCode(text) || scale.Has(text) {
			return false
		}
	}
	for later := row + 1; later < min(row+topRows, len(t.Origins)); later++ {
		again := cell.Filter(columns, func(c *grid.Column) bool {
			return words[c.Cell(later)] && !t.isName(c.Cell(later))
		})
		// In files that were pasted together the whole header comes again.
		if again != nil && !slices.Equal(t.Row(row), t.Row(later)) {
			return false
		}
	}
	return true
}

// answerColumn is a column of one image, which may be absent.
type answerColumn struct {
	*grid.Column
	names.Found
	image string // the same for all the columns of an image
}

// melt turns a table with columns for each image into one with a row for each of its rows and each
// image, and a column for each question. Later stages then know only that layout.
func (t *Table) melt() (*Table, error) {
	titles := cell.Distinct(grid.Titles(t.Columns))
	matches := t.MatchAll(titles)
	find, err := matches.Resolve(true)
	if err != nil {
		return nil, t.Errorf("%w", err)
	}
	// A title that is written as the images' own are, unlike Q1 or Age, is that of an absent image.
	isLikeName := names.Like(cell.Filter(titles, matches.Fits))
	var labels []*grid.Column
	var answers []answerColumn
	for _, c := range t.Columns {
		if f := find(c.Title); f.Image != names.None {
			answers = append(answers, answerColumn{c, f, fmt.Sprint(f.Image)})
		} else if f.Near != names.None || isLikeName(c.Title) {
			answers = append(answers, answerColumn{c, f, "?" + c.Title})
		} else {
			labels = append(labels, c)
		}
	}
	wide, rowOf := t.Table, []int(nil)
	t.Table = &grid.Table{Name: wide.Name}
	showings := t.addQuestions(answers)
	image := t.Add("image")
	for row, origin := range wide.Origins {
		if first := wide.Columns[0].Cell(row); cell.SummaryLabel(first) || cell.IsWord(first) &&
			len(wide.Row(row)) == 1 {
			continue // a row of means, or a remark
		}
		for _, showing := range showings {
			for question, c := range showing {
				if t.Set(question, len(rowOf), c.Cell(row)); c.Code(row) != 0 && image.Code(len(rowOf)) == 0 {
					t.Set(image, len(rowOf), c.Title)
				}
			}
			if image.Code(len(rowOf)) != 0 {
				t.Origins, rowOf = append(t.Origins, origin), append(rowOf, row)
			}
		}
		if err := t.CheckSize(); err != nil {
			return nil, err
		}
	}
	t.RowName = wide.AddOrigins("row", t.Place)
	for _, c := range append(labels, t.RowName) {
		*c, t.Columns = *c.At(rowOf), append(t.Columns, c)
	}
	t.Namings = []*Naming{{Column: image, Matches: matches, Of: grid.Map(image, find)}}
	return t, nil
}

// addQuestions adds a column for each question, and says which columns fill them at each showing of an image.
func (t *Table) addQuestions(answers []answerColumn) (showings []map[*grid.Column]*grid.Column) {
	named := cell.Filter(answers, func(c answerColumn) bool { return c.Image != names.None })
	questionOf, columnOf, showingsOf := questions(named), map[string]*grid.Column{}, map[string][]int{}
	for _, c := range answers {
		title := cmp.Or(questionOf(c), "rating")
		if c.Image == names.None { // it is put down to the first question, so that the image is reported
			title = cmp.Or(questionOf(named[0]), "rating")
		}
		if columnOf[title] == nil {
			columnOf[title] = t.Add(title)
		}
		free := cell.Filter(showingsOf[c.image], func(i int) bool { return showings[i][columnOf[title]] == nil })
		if free == nil {
			free, showings = []int{len(showings)}, append(showings, map[*grid.Column]*grid.Column{})
			showingsOf[c.image] = append(showingsOf[c.image], free[0])
		}
		showings[free[0]][columnOf[title]] = c.Column
	}
	t.Questions = slices.Clone(t.Columns)
	return showings
}

// loopNumber is what Qualtrics puts before a question's code in each turn of a loop.
var loopNumber, anyNumber = regexp.MustCompile(`^\d+_`), regexp.MustCompile(`\d+`)

// questions returns what tells a column from its image's other columns, and is shared among the images:
// the rest of its title, or else an alias. With one column an image, that is only a rest that all share.
func questions(columns []answerColumn) func(answerColumn) string {
	labellers := []func(answerColumn) string{
		func(c answerColumn) string { return c.Rest },
		func(c answerColumn) string { return anyNumber.ReplaceAllString(c.Rest, "#") },
	}
	for row := range columns[0].Aliases {
		labellers = append(labellers, func(c answerColumn) string {
			if row >= len(c.Aliases) {
				return ""
			}
			return loopNumber.ReplaceAllString(c.Aliases[row], "")
		})
	}
	best := func(answerColumn) string { return "" }
	for i, label := range labellers {
		last, levels, tellsApart := map[int]string{}, map[string]bool{}, false
		for _, c := range columns {
			earlier, seen := last[c.Image]
			tellsApart = tellsApart || seen && earlier != label(c)
			last[c.Image], levels[label(c)] = label(c), true
		}
		if tellsApart && 2*len(levels) <= len(columns) {
			return label
		} else if i == 0 && (tellsApart || len(levels) == 1) {
			best = label
		}
	}
	return best
}
