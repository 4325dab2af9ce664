package report

import (
	"slices"
	"strings"

	"beholder/internal/stats"
)

// Tidy is a table of results, of which a file holds the numbers and the page shows some in words.
// It is filled a row at a time. Columns stand in the order in which they are first named.
type Tidy struct {
	values columns[any]
	texts  columns[string]
}

type columns[T any] struct {
	names []string
	rows  [][]T
}

// set fills the last row's cell, and leaves the other rows' empty if the column is new.
func (c *columns[T]) set(name string, value T) {
	if !slices.Contains(c.names, name) {
		c.names = append(c.names, name)
		for i := range c.rows {
			c.rows[i] = append(c.rows[i], *new(T))
		}
	}
	c.rows[len(c.rows)-1][slices.Index(c.names, name)] = value
}

// Row begins the next row.
func (t *Tidy) Row() *Tidy {
	t.values.rows = append(t.values.rows, make([]any, len(t.values.names)))
	t.texts.rows = append(t.texts.rows, make([]string, len(t.texts.names)))
	return t
}

// Put gives the file's row some values, as pairs of a column's name and its value.
// An Estimate's interval takes two more columns, whose names end in _low and _high.
func (t *Tidy) Put(pairs ...any) *Tidy {
	for pair := range slices.Chunk(pairs, 2) {
		name, _ := pair[0].(string)
		if e, isEstimate := pair[1].(stats.Estimate); isEstimate {
			t.Put(name, e.Value, name+"_low", e.Low, name+"_high", e.High)
		} else {
			t.values.set(name, pair[1])
		}
	}
	return t
}

// Show gives the page's row some cells, as pairs of a column's title and its text.
func (t *Tidy) Show(pairs ...string) *Tidy {
	for pair := range slices.Chunk(pairs, 2) {
		t.texts.set(pair[0], pair[1])
	}
	return t
}

// Table takes the rows that show anything. Later rows start another table, and go on in the same file.
func (t *Tidy) Table(caption string) Table {
	isBlank := func(row []string) bool { return strings.Join(row, "") == "" }
	table := Table{Caption: caption, Header: t.texts.names, Rows: slices.DeleteFunc(t.texts.rows, isBlank)}
	t.texts = columns[string]{}
	return table
}

// File offers the values as CSV.
func (t *Tidy) File(name, description string) Download {
	return CSV(name, description, t.values.names, t.values.rows)
}

// Behind makes the values a figure's CSV.
func (t *Tidy) Behind(f Figure) Figure {
	f.Header, f.Rows = t.values.names, t.values.rows
	return f
}
