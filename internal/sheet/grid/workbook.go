package grid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/xlsx"
)

// EveryWorksheet in place of a name makes each worksheet a file of its own, such as one a rater.
const EveryWorksheet = "all"

// worksheets reads the worksheet of that name, or else all that are not hidden.
func worksheets(data []byte, name string) (readings []reading, err error) {
	book, err := xlsx.Open(data)
	if err != nil {
		return nil, fmt.Errorf("cannot read the workbook (%w); save it as .xlsx or CSV, or unpack a .zip", err)
	}
	tabs := cell.Filter(book.Worksheets, func(tab xlsx.Worksheet) bool { return strings.EqualFold(tab.Name, name) })
	if tabs == nil && (name == "" || name == EveryWorksheet) {
		tabs = cell.Filter(book.Worksheets, func(tab xlsx.Worksheet) bool { return !tab.Hidden })
	} else if tabs == nil {
		var names []string
		for _, tab := range book.Worksheets {
			names = append(names, tab.Name)
		}
		return nil, fmt.Errorf("there is no worksheet %q, only %s", name, cell.List(names...))
	}
	for _, tab := range tabs {
		readings = append(readings, func(g *Table) error {
			format, err := book.Cells(tab, g.put)
			if err != nil && !errors.Is(err, ErrTooLarge) {
				return fmt.Errorf("cannot read the worksheet %q (%w); save it again as .xlsx or CSV", tab.Name, err)
			}
			g.Source.Worksheet, g.Source.HiddenRows = tab.Name, format.HiddenRows
			for _, block := range format.Merged {
				g.fill(block)
			}
			return g.CheckSize()
		})
	}
	return readings, nil
}

// fill gives every cell of a merged block the value that it shows.
func (t *Table) fill(block xlsx.Range) {
	top, found := slices.BinarySearchFunc(t.Origins, block.Top, func(o Origin, line int) int {
		return cmp.Compare(o.Line, line)
	})
	if !found || block.Left >= len(t.Columns) {
		return
	}
	value := t.Columns[block.Left].Cell(top)
	// A heading across the page is no row of titles, and one rating is not several raters'.
	if cell.IsNumber(value) || block.Left == 0 && block.Right > 0 && len(t.Row(top)) == 1 {
		block.Right = block.Left
	}
	for _, c := range t.Columns[block.Left:max(block.Left, min(block.Right+1, len(t.Columns)))] {
		for row := top; row < len(t.Origins) && t.Origins[row].Line <= block.Bottom && !c.IsEmpty(); row++ {
			t.Set(c, row, value)
		}
	}
}
