package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/stats"
)

// topRows is how far down the titles are looked for.
const topRows = 50

// header is the row of titles, at, among the rows of codes, questions or units from first up to end.
// If end is 0 there are no titles.
type header struct{ first, at, end int }

// isJSON tells a grid whose first row is the keys of JSON.
func isJSON(g *grid.Table) bool { return g.Origins[0].Line == 0 }

// titleRows returns the rows that may hold the titles, and whether that leaves no choice.
func (t *Table) titleRows() (rows []int, isGiven bool, err error) {
	line, err := strconv.Atoi(t.Options.TitlesRow)
	switch at := slices.IndexFunc(t.Origins, func(o grid.Origin) bool { return o.Line >= line }); {
	case isJSON(t.Table):
		return []int{0}, true, nil
	case t.Options.TitlesRow == "":
		return stats.Indices(min(len(t.Origins), topRows)), false, nil
	case err == nil && line == 0:
		return nil, true, nil
	case err != nil || at < 0 || t.Origins[at].Line != line:
		return nil, true, t.Errorf("row %s is empty, or no row, so it cannot hold the titles", t.Options.TitlesRow)
	default:
		return []int{at}, true, nil
	}
}

// findTitles takes the row above the data that has the most different words, unless another has
// the titles that the options name. A row of titles has words where the data have numbers.
func (t *Table) findTitles(rows []int, isGiven bool) (h header) {
	numeric := grid.Holding(t.Columns, t.Rows()[len(t.Origins)/2:], cell.IsAnswer)
	isOverNumbers := func(row int) bool {
		words := cell.Filter(numeric, func(c *grid.Column) bool { return cell.IsWord(c.Cell(row)) })
		return 2*len(words) >= len(numeric)
	}
	has := func(row int, test func(string) bool) bool {
		return row < len(t.Origins) && slices.ContainsFunc(t.Row(row), test)
	}
	asked := slices.Concat([]string{t.Options.ImageColumn, t.Options.Rating, t.Options.Rater}, t.Options.Pair)
	isAsked := func(title string) bool {
		return title != "" && slices.ContainsFunc(asked, func(name string) bool {
			return strings.EqualFold(name, title)
		})
	}
	best := 0
	for _, row := range rows {
		words, score := cell.Filter(cell.Distinct(t.Row(row)), isTitle), 0
		telling := min(len(cell.Filter(words, cell.ImageTitle)), 1) + 100*len(cell.Filter(words, isAsked))
		hasBlankCorner := row == 0 && t.Columns[0].Code(0) == 0 && numeric != nil
		if isGiven || telling > 0 || isOverNumbers(row) || hasBlankCorner {
			score = 1 + len(words) + telling
		}
		// The data start at the first name, unless a picture merely happens to be called like a title.
		isData := score <= best || numeric == nil && telling == 0 || has(row, cell.HasExtension)
		if !isGiven && isData && has(row, t.isName) {
			break
		}
		// Of equals, the one just above the data is no heading.
		if score > best || score == best && score > 0 && numeric != nil && has(row+1, t.isName) {
			h, best = header{row, row, row + 1}, score
		}
	}
	h = h.widened(t.Table, func(row int) bool {
		return numeric != nil && len(t.Row(row)) > 1 && isOverNumbers(row) && !has(row, cell.IsNumber) &&
			!has(row, t.isName)
	})
	// A row of names says more than one of codes, such as R001 and R002.
	variety := func(row int) int {
		words := strings.Join(cell.Filter(t.Row(row), isTitle), "\x00")
		return len(cell.Distinct(strings.Split(anyNumber.ReplaceAllString(words, ""), "\x00")))
	}
	for row := h.first; row < h.end && !isGiven && !has(h.at, isAsked); row++ {
		if variety(row) > variety(h.at) {
			h.at = row
		}
	}
	return h
}

func isTitle(text string) bool { return cell.IsWord(text) && text[0] != '{' }

func (t *Table) isName(text string) bool { return cell.HasExtension(text) || t.Names(text) }

// widened takes in the neighbouring rows that belong to the header. The last row is data in any case.
func (h header) widened(g *grid.Table, belongs func(row int) bool) header {
	for h.end > 0 && h.first > 0 && belongs(h.first-1) {
		h.first--
	}
	for h.end > 0 && h.end < min(len(g.Origins)-1, h.at+topRows) && belongs(h.end) {
		h.end++
	}
	return h
}

// entitle gives the columns of a run of rows their titles, and the header's other rows as aliases.
// These are added to a title that is blank or not unique.
func (h header) entitle(g, t *grid.Table) *grid.Table {
	titles, uses := g.Row(h.at), map[string]int{}
	// R's write.table gives the row numbers no title at all.
	if len(titles)+1 == len(t.Columns) && t.Columns[0].CountsRows(t.Rows()) &&
		(!cell.ImageTitle(titles[0]) || !t.Columns[1].Mostly(t.Rows(), cell.IsNumber)) {
		titles = slices.Insert(titles, 0, "")
	}
	titles = append(titles, make([]string, len(t.Columns)-len(titles))...)
	for i, c := range t.Columns {
		for row := h.first; row < h.end && h.end-h.first > 1; row++ {
			c.Aliases = append(c.Aliases, g.Columns[i].Cell(row))
		}
		// A title that spans several columns is written in the first. So is an image's name over its questions.
		if titles[i] == "" && i > 0 && h.first == h.at && strings.Join(c.Aliases, "") != "" {
			titles[i], c.Aliases[0] = titles[i-1], titles[i-1]
		}
		uses[titles[i]]++
	}
	for i, c := range t.Columns {
		if c.Title = titles[i]; h.end == 0 {
			c.Title, t.Untitled = fmt.Sprint("column ", i+1), true
		} else if c.Aliases != nil && (c.Title == "" || uses[c.Title] > 1) {
			c.Title = strings.Join(strings.Fields(strings.Join(cell.Distinct(c.Aliases), " ")), " ")
		}
	}
	return t
}

// table cuts the rows below a header wherever it comes again, as it does in files that
// were pasted together, and not always with its columns in the same order.
func (h header) table(g *grid.Table) (*grid.Table, error) {
	var headerRows [][]string
	inHeader, titlesIn := map[string]bool{}, make([]int, len(g.Origins))
	for row := h.first; row < h.end; row++ {
		headerRows = append(headerRows, g.Row(row))
		for _, title := range g.Row(row) {
			inHeader[strings.ToLower(title)] = cell.IsWord(title)
		}
	}
	for _, c := range cell.Filter(g.Columns, func(c *grid.Column) bool { return !c.IsEmpty() }) {
		for _, row := range c.Where(g.Rows()[h.end:], func(text string) bool {
			return inHeader[strings.ToLower(text)]
		}) {
			titlesIn[row]++
		}
	}
	var parts []*grid.Table
	current, start := h, h.end
	for _, row := range cell.Filter(g.Rows(), func(row int) bool { return titlesIn[row] > 0 }) {
		cells, next := g.Row(row), header{row, row, row + 1}
		isData := func(text string) bool {
			return !inHeader[strings.ToLower(text)] && (cell.IsAnswer(text) || cell.HasExtension(text))
		}
		if slices.ContainsFunc(headerRows, func(other []string) bool { return slices.Equal(cells, other) }) {
			next = h
		} else if 2*titlesIn[row] < len(cells) || slices.ContainsFunc(cells, isData) ||
			titlesIn[row] == 1 && !slices.ContainsFunc(cells, cell.ImageTitle) {
			continue
		}
		parts, current, start = append(parts, current.entitle(g, g.Slice(start, row))), next, row+1
	}
	return grid.Stack(g.Name, append(parts, current.entitle(g, g.Slice(start, len(g.Origins)))))
}
