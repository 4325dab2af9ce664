package sheet

import (
	"slices"

	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/sheet/names"
)

// Table is a header and the rows below it, for sheets that are not about images.
type Table struct {
	File   string // for messages
	Header []string
	Rows   []Row // only Files.Table lists them
	cells  *grid.Table
}

// Row is a row that is not empty.
type Row struct {
	Line  int // as a spreadsheet or editor counts them
	index int
	cells *grid.Table
}

// Cell returns a cell's text.
func (r Row) Cell(column int) string { return r.cells.Columns[column].Cell(r.index) }

func tableOf(t *layout.Table) *Table {
	return &Table{File: t.Name, Header: grid.Titles(t.Columns), cells: t.Table}
}

func (files Files) titles(o Options) (*layout.Table, error) {
	return layout.Read(files, names.New(nil, "", func() []string { return nil }), o)
}

// Table reads any sheet that has a header, without regard to images. Of the options it obeys Worksheet and TitlesRow.
func (files Files) Table(o Options) (*Table, error) {
	read, err := files.titles(o)
	if err != nil {
		return nil, err
	}
	t := tableOf(read)
	for row, origin := range read.Origins {
		t.Rows = append(t.Rows, Row{origin.Line, row, read.Table})
	}
	return t, nil
}

// Column finds a column by its name, in any letter case.
func (t *Table) Column(name string) (int, error) {
	c, err := t.cells.Column(name)
	return slices.Index(t.cells.Columns, c), err
}

// Number returns a cell's number, or NaN if the value is missing.
func (t *Table) Number(row Row, column int) (float64, error) {
	return t.cells.Number(t.cells.Columns[column], row.index)
}
