package grid

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"beholder/internal/sheet/cell"
)

// Column stores each different text once (but for measurements), and a code for it in each row. So a cell takes four
// bytes, and whatever is worked out from a text is worked out once.
type Column struct {
	Title   string
	Aliases []string // its cells in the other rows of a header of several, or its key in a JSON object
	Parent  string   // the title of the column that it was taken from
	Texts   []string // by code. The first is "", and some may be in no row

	codes  []int32 // up to the last cell that is not empty
	codeOf map[string]int32
	view   []int // if set, the place in codes of each row
}

// Code returns the place in Texts of a row's cell.
func (c *Column) Code(row int) int {
	if c.view != nil {
		row = c.view[row]
	}
	if row >= len(c.codes) {
		return 0
	}
	return int(c.codes[row])
}

// Cell returns a row's text.
func (c *Column) Cell(row int) string { return c.Texts[c.Code(row)] }

// IsEmpty tells cheaply that no row has any text.
func (c *Column) IsEmpty() bool { return len(c.codes) == 0 }

// At returns a column whose rows are these rows of c, without copying its cells.
func (c *Column) At(rows []int) *Column {
	viewed := *c
	if viewed.view = rows; c.view != nil {
		viewed.view = make([]int, len(rows))
		for i, row := range rows {
			viewed.view[i] = c.view[row]
		}
	}
	return &viewed
}

// Recoded returns a column with another text for each of c's.
func (c *Column) Recoded(recode func(text string) string) *Column {
	recoded := *c
	recoded.Texts = slices.Clone(c.Texts)
	for code := 1; code < len(c.Texts); code++ {
		recoded.Texts[code] = recode(c.Texts[code])
	}
	return &recoded
}

// Is tells whether the title, or an alias, passes a test.
func (c *Column) Is(test func(string) bool) bool {
	return test(c.Title) || slices.ContainsFunc(c.Aliases, func(alias string) bool {
		return alias != "" && test(alias)
	})
}

// Map returns a function of the rows that calls of once for each different text.
func Map[T any](c *Column, of func(text string) T) func(row int) T {
	values, known := make([]T, len(c.Texts)), make([]bool, len(c.Texts))
	return func(row int) T {
		code := c.Code(row)
		if !known[code] {
			values[code], known[code] = of(c.Texts[code]), true
		}
		return values[code]
	}
}

// Levels returns the different texts in some rows, in their order, and stops once it has more than most.
func (c *Column) Levels(rows []int, most int) (levels []string) {
	seen, last := map[int]bool{}, -1
	for i := 0; i < len(rows) && len(levels) <= min(most, len(c.Texts)-1); i++ {
		if code := c.Code(rows[i]); code != last && !seen[code] {
			levels, seen[code], last = append(levels, c.Texts[code]), true, code
		}
	}
	return levels
}

// All is Levels with no limit.
func (c *Column) All(rows []int) []string { return c.Levels(rows, len(c.Texts)) }

// Where keeps the rows whose text passes a test.
func (c *Column) Where(rows []int, test func(string) bool) []int {
	return cell.Filter(rows, Map(c, test))
}

// Values is Levels without the gaps.
func (c *Column) Values(rows []int, most int) []string {
	return slices.DeleteFunc(c.Levels(rows, most), cell.IsMissing)
}

// Mostly tells whether at least half of the values in some rows pass a test, so that a stray word among
// numbers is reported and does not hide the column. Of very many different values it tests the first.
func (c *Column) Mostly(rows []int, test func(string) bool) bool {
	const enough = 2000
	counts := make([]int32, len(c.Texts))
	for i := 0; i < len(rows) && !c.IsEmpty(); i++ {
		counts[c.Code(rows[i])]++
	}
	var passed, failed int32
	for code, tested := 1, 0; code < len(counts) && tested < enough; code++ {
		if counts[code] == 0 || cell.IsMissing(c.Texts[code]) {
			continue
		}
		if tested++; test(c.Texts[code]) {
			passed += counts[code]
		} else {
			failed += counts[code]
		}
	}
	return passed > 0 && passed >= failed
}

// Distinct keeps the first of the columns that say the same in some rows, as they are one column.
func Distinct(columns []*Column, rows []int) []*Column {
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	return cell.Filter(columns, func(c *Column) bool {
		hashOf, sum := Map(c, func(text string) uint64 { return maphash.String(seed, cell.Key(text)) }), uint64(0)
		for i := 0; i < len(rows) && len(columns) > 1; i++ {
			sum = maphash.Comparable(seed, sum^hashOf(rows[i]))
		}
		isNew := !seen[sum]
		seen[sum] = true
		return isNew
	})
}

// Groups divides rows by their text, and leaves out those that have none.
func (c *Column) Groups(rows []int) [][]int {
	groups := make([][]int, len(c.Texts))
	for _, row := range c.Where(rows, cell.IsGiven) {
		groups[c.Code(row)] = append(groups[c.Code(row)], row)
	}
	return groups
}

// Varying counts the groups of rows in which the column has more than one value. Gaps may count as one.
func (c *Column) Varying(groups [][]int, withGaps bool) (count int) {
	key := Map(c, cell.Key)
	for _, rows := range groups {
		first := -1
		for _, row := range rows {
			if !withGaps && key(row) == "" {
				continue
			} else if first < 0 {
				first = row
			}
			if c.Code(row) != c.Code(first) && key(row) != key(first) {
				count++
				break
			}
		}
	}
	return count
}

// CountsRows tells whether the column goes up by one from row to row.
func (c *Column) CountsRows(rows []int) bool {
	var first float64
	for i, row := range rows {
		n, ok := cell.Number(c.Cell(row))
		if i == 0 {
			first = n
		}
		if !ok || n != first+float64(i) {
			return false
		}
	}
	return len(rows) > 1
}

// set returns how many cells the column grew by. It copies the text, to let go of the line that it was cut from.
func (c *Column) set(row int, text string) (grown int) {
	// Measurements hardly ever come twice, and a dictionary of them all would take most of the time.
	const manyTexts, shortestMeasurement = 2000, 8
	isMeasurement := len(c.Texts) > max(manyTexts, row*3/4) && len(text) >= shortestMeasurement &&
		strings.Contains(text, ".") && !strings.ContainsFunc(text, unicode.IsLetter)
	code, known := c.codeOf[text]
	if !known {
		code, c.Texts = int32(len(c.Texts)), append(c.Texts, strings.Clone(text))
	}
	if !known && !isMeasurement {
		if c.codeOf == nil {
			c.codeOf = map[string]int32{}
		}
		c.codeOf[c.Texts[code]] = code
	}
	grown = max(0, row+1-len(c.codes))
	c.codes = append(c.codes, make([]int32, grown)...)
	c.codes[row] = code
	return grown
}
