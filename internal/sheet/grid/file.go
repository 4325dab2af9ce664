// Package grid is the first stage of reading a sheet: it cuts a file into rows and columns of text.
package grid

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"

	"beholder/internal/publish/table"
)

// The limits of one sheet, all its files together. Empty cells count, up to a column's last value.
const (
	MostBytes   = 128 << 20
	MostRows    = 10_000_000
	mostColumns = 100_000
	mostCells   = 100_000_000
)

// ErrTooLarge is the error of a sheet that is past the limits.
var ErrTooLarge = fmt.Errorf("the sheet is larger than the limit of %d MiB, %d million rows or answers, or %d "+
	"million cells", MostBytes>>20, MostRows/1_000_000, mostCells/1_000_000)

// File is a file's contents. Its name is for messages.
type File struct {
	Name string
	Data []byte
	cuts map[string][]func() (*Table, error) // by worksheet
}

// Cached returns the file such that it is cut into cells only once, however often it is read.
func (f File) Cached() File {
	f.cuts = map[string][]func() (*Table, error){}
	return f
}

// Grids yields the ways to cut a file, likeliest first: at each separator, to each depth of JSON, or
// as each worksheet, unless one is named. The caller takes the one that makes sense. None is empty.
func (f File) Grids(worksheet string) iter.Seq2[*Table, error] {
	return func(yield func(*Table, error) bool) {
		cuts, err := f.cutsOf(worksheet)
		for i := 0; i < len(cuts) && err == nil; i++ {
			var g *Table
			if g, err = cuts[i](); err == nil && g.Origins != nil && !yield(g, nil) {
				return
			}
		}
		if errors.Is(err, ErrTooLarge) {
			err = ErrTooLarge
		}
		if err != nil {
			yield(nil, fmt.Errorf("%s: %w", f.Name, err))
		}
	}
}

func (f File) cutsOf(worksheet string) (cuts []func() (*Table, error), _ error) {
	if f.cuts[worksheet] != nil {
		return f.cuts[worksheet], nil
	}
	readings, err := f.readings(worksheet)
	for _, read := range readings {
		cuts = append(cuts, sync.OnceValues(func() (*Table, error) {
			g := &Table{Name: f.Name, Source: &Source{File: f.Name}}
			err := read(g)
			if g.Source.decimalComma = g.usesDecimalCommas(); worksheet == EveryWorksheet && g.Source.Worksheet != "" {
				g.Name += " [" + g.Source.Worksheet + "]"
				g.Source.File = g.Name
			}
			return g, err
		}))
	}
	if f.cuts != nil {
		f.cuts[worksheet] = cuts
	}
	return cuts, err
}

// A reading fills a grid from a file.
type reading func(*Table) error

func (f File) readings(worksheet string) ([]reading, error) {
	switch {
	case len(f.Data) > MostBytes:
		return nil, ErrTooLarge
	case bytes.HasPrefix(f.Data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is an old .xls, a workbook with a password or E-Prime's .edat; " +
			"save or export it as .xlsx or CSV, without a password")
	case bytes.HasPrefix(f.Data, []byte("PK\x03\x04")):
		return worksheets(f.Data, worksheet)
	}
	return textReadings(f.Data)
}

// put takes a file's cells line by line.
func (t *Table) put(line, column int, text string) error {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if len(t.Origins) == 0 || t.Origins[len(t.Origins)-1].Line != line {
		t.Origins = append(t.Origins, Origin{t.Source, line})
	}
	for len(t.Columns) <= column {
		t.Add("")
	}
	t.Set(t.Columns[column], len(t.Origins)-1, table.Unescape(text))
	return t.CheckSize()
}
