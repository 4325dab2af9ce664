// Package table writes results as CSV in which text stays text.
package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Escape puts an apostrophe before text that a spreadsheet would run as a
// formula, and before text that already looks escaped, so that Unescape is exact.
func Escape(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// Unescape returns the text of a cell that Escape may have changed.
func Unescape(cell string) string {
	if text, isMarked := strings.CutPrefix(cell, "'"); isMarked && looksLikeFormula(text) {
		return text
	}
	return cell
}

func looksLikeFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "' \n"), "=+-@\t\r") == 0
}

// Number formats a value to seven significant digits, all that float32
// arithmetic supports. NaN stands for a missing value and gives an empty cell.
func Number(value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	return strconv.FormatFloat(value, 'g', 7, 64)
}

// Exact is a number that did not come from float32 arithmetic, such as a mean rating.
type Exact float64

func (e Exact) String() string { return strconv.FormatFloat(float64(e), 'g', 15, 64) }

// Writer writes CSV a row at a time.
type Writer struct {
	csv   *csv.Writer
	cells []string
}

// NewWriter returns a Writer that must be flushed.
func NewWriter(w io.Writer) *Writer { return &Writer{csv: csv.NewWriter(w)} }

// Row writes one line. Text is escaped, floats go through Number and nil is an
// empty cell; a []string, []float64 or []any fills a cell for each element.
// Flush reports any error.
func (w *Writer) Row(values ...any) {
	w.cells = appendCells(w.cells[:0], values)
	_ = w.csv.Write(w.cells)
}

// Flush writes out what is buffered and returns the first error of any write.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

// Bytes returns a whole table, with cells as for Writer.Row.
func Bytes(header []string, rows [][]any) []byte {
	var buffer bytes.Buffer
	w := NewWriter(&buffer)
	w.Row(header)
	for _, row := range rows {
		w.Row(row...)
	}
	_ = w.Flush() // writing to memory cannot fail
	return buffer.Bytes()
}

func appendCells[T any](cells []string, values []T) []string {
	for _, value := range values {
		switch v := any(value).(type) {
		case nil:
			cells = append(cells, "")
		case float64:
			cells = append(cells, Number(v))
		case float32:
			cells = append(cells, Number(float64(v)))
		case int, int64, uint64, Exact:
			cells = append(cells, fmt.Sprint(v))
		case []string:
			cells = appendCells(cells, v)
		case []float64:
			cells = appendCells(cells, v)
		case []any:
			cells = appendCells(cells, v)
		default:
			cells = append(cells, Escape(fmt.Sprint(v)))
		}
	}
	return cells
}
