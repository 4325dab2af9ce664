package grid

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/stats"
)

// Table is columns of cells, with no empty rows. It is a bare grid until the columns are given their titles.
type Table struct {
	Name     string  // of its files, for messages
	Source   *Source // of a grid
	Columns  []*Column
	Origins  []Origin // one for each row
	Untitled bool     // the titles are made up
	size     int      // in cells
}

// Origin is where a row stands, with its line as a spreadsheet or editor counts them.
type Origin struct {
	*Source
	Line int
}

// Source is one reading of a file.
type Source struct {
	File, Short, Worksheet string
	Separator              rune // 0 unless the file is separated text
	HiddenRows             int
	decimalComma           bool
}

// Errorf starts an error with the file and the row.
func (o Origin) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s, row %d: %w", o.File, o.Line, fmt.Errorf(format, args...))
}

// Errorf starts an error with the table's name.
func (t *Table) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", t.Name, fmt.Errorf(format, args...))
}

// Rows lists every row.
func (t *Table) Rows() []int { return stats.Indices(len(t.Origins)) }

// Row returns a row's cells, up to the last that is not empty.
func (t *Table) Row(row int) []string {
	cells, width := make([]string, len(t.Columns)), 0
	for i, c := range t.Columns {
		if cells[i] = c.Cell(row); cells[i] != "" {
			width = i + 1
		}
	}
	return cells[:width]
}

// Add appends an empty column.
func (t *Table) Add(title string, aliases ...string) *Column {
	t.Columns = append(t.Columns, &Column{Title: title, Aliases: aliases, Texts: []string{""}})
	return t.Columns[len(t.Columns)-1]
}

// Set fills an empty cell. It does nothing once the table is too large, which CheckSize reports.
func (t *Table) Set(c *Column, row int, text string) {
	if text != "" && t.size <= mostCells {
		t.size += c.set(row, text)
	}
}

// CheckSize refuses a table that is past the limits.
func (t *Table) CheckSize() error {
	if t.size > mostCells || len(t.Origins) > MostRows || len(t.Columns) > mostColumns {
		return t.Errorf("%w", ErrTooLarge)
	}
	return nil
}

// Slice returns a run of a grid's rows as a source of its own, without copying the cells.
func (t *Table) Slice(from, to int) *Table {
	part := &Table{Name: t.Name, Source: new(*t.Source), Origins: slices.Clone(t.Origins[from:to]), size: t.size}
	for i := range part.Origins {
		part.Origins[i].Source = part.Source
	}
	for _, c := range t.Columns {
		codes := c.codes[min(from, len(c.codes)):min(to, len(c.codes))]
		part.Columns = append(part.Columns, &Column{Texts: c.Texts, codes: codes})
	}
	return part
}

// Stack puts tables one below another, with their columns matched by title.
func Stack(name string, tables []*Table) (*Table, error) {
	if len(tables) == 1 {
		return tables[0], nil
	}
	all, targets := &Table{Name: name, Source: tables[0].Source, Untitled: tables[0].Untitled}, map[string][]*Column{}
	for _, t := range tables {
		seen := map[string]int{}
		for _, c := range t.Columns {
			title := strings.ToLower(c.Title)
			if seen[title]++; seen[title] > len(targets[title]) {
				targets[title] = append(targets[title], all.Add(c.Title, c.Aliases...))
				all.Columns[len(all.Columns)-1].Parent = c.Parent
			}
			for row, target := 0, targets[title][seen[title]-1]; row < len(c.codes); row++ {
				all.Set(target, len(all.Origins)+row, c.Cell(row))
			}
		}
		all.Origins = append(all.Origins, t.Origins...)
	}
	return all, all.CheckSize()
}

// AddOrigins makes a column of each row's origin, under a title that the table does not have.
func (t *Table) AddOrigins(title string, of func(Origin) string, aliases ...string) *Column {
	for slices.ContainsFunc(t.Columns, func(c *Column) bool { return strings.EqualFold(c.Title, title) }) {
		title += "_file"
	}
	c := t.Add(title, aliases...)
	for row, origin := range t.Origins {
		t.Set(c, row, of(origin))
	}
	return c
}

// Titles lists the titles of some columns.
func Titles(columns []*Column) (titles []string) {
	for _, c := range columns {
		titles = append(titles, c.Title)
	}
	return titles
}

// Titled keeps the columns whose title, or an alias, passes a test.
func Titled(columns []*Column, test func(string) bool) []*Column {
	return cell.Filter(columns, func(c *Column) bool { return c.Is(test) })
}

// Holding keeps the columns whose values in some rows mostly pass a test.
func Holding(columns []*Column, rows []int, test func(string) bool) []*Column {
	return cell.Filter(columns, func(c *Column) bool { return c.Mostly(rows, test) })
}
