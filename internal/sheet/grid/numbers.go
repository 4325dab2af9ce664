package grid

import (
	"math"
	"strings"

	"beholder/internal/sheet/cell"
)

// Number returns a cell's number, or NaN if the value is missing.
func (t *Table) Number(c *Column, row int) (float64, error) {
	text, at := c.Cell(row), t.Origins[row]
	value, ok := cell.Number(text)
	if !ok {
		text = cell.Bare(text)
		value, ok = cell.Number(text)
	}
	switch {
	case ok && cell.CouldBeThousands(text) && strings.Contains(text, ",") != at.decimalComma:
		return 0, at.Errorf("%q could be %v or %v (column %q); use one decimal mark throughout, "+
			"and no thousands separator", text, value, math.Round(1000*value), c.Title)
	case ok:
		return value, nil
	case cell.IsMissing(text):
		return math.NaN(), nil
	case cell.IsFormula(text):
		return 0, at.Errorf("the formula %.60q was saved without its result (column %q); "+
			"open the workbook in a spreadsheet program, recalculate it and save it", text, c.Title)
	case cell.IsDate(text):
		return 0, at.Errorf("%q is a date or a time (column %q): a spreadsheet turns a number such as 3.5 into one "+
			"where it expects another decimal mark; type the number again", text, c.Title)
	}
	return 0, at.Errorf("%.60q is not a number (column %q)", text, c.Title)
}

// usesDecimalCommas tells whether the cells show that their commas are decimal marks.
func (t *Table) usesDecimalCommas() (commas bool) {
	for _, c := range t.Columns {
		for _, text := range c.Texts {
			if comma := strings.Contains(text, ","); (comma || strings.Contains(text, ".")) && cell.IsNumber(text) {
				if proven := !cell.CouldBeThousands(text); proven && !comma {
					return false
				} else if comma && (proven || t.Source.Separator == ';') {
					commas = true
				}
			}
		}
	}
	return commas
}
