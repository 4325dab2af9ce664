package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/sheet/cell"
)

// Called returns the columns that a name could mean, by the first of these that any fits: the title as it
// is written, the title in any letter case, an alias, and the place, as in "3" or "column 3".
func (t *Table) Called(name string) []*Column {
	isName := func(title string) bool { return strings.EqualFold(title, strings.TrimSpace(name)) }
	for _, fits := range []func(*Column) bool{
		func(c *Column) bool { return c.Title == name },
		func(c *Column) bool { return isName(c.Title) },
		func(c *Column) bool { return c.Is(isName) },
	} {
		if found := cell.Filter(t.Columns, fits); found != nil {
			return found
		}
	}
	if n, _ := strconv.Atoi(strings.TrimPrefix(strings.ToLower(name), "column ")); 0 < n && n <= len(t.Columns) {
		return t.Columns[n-1 : n]
	}
	return nil
}

// Column finds the one column that a name means. Equal columns are one.
func (t *Table) Column(name string) (*Column, error) {
	found := t.Called(name)
	if found == nil {
		return nil, NoColumn(t.Name, name, Titles(t.Columns))
	} else if len(found) > 1 {
		if differing := Distinct(found, t.Rows()); len(differing) > 1 {
			return nil, t.Errorf("two columns are called %q; call one %q or %q", name, t.NameOf(found[0]),
				t.NameOf(differing[1]))
		}
	}
	return found[0], nil
}

// List finds the columns that names mean. Each is a title, a list with commas or a range, FIRST:LAST.
func (t *Table) List(names ...string) (columns []*Column, err error) {
	for _, name := range names {
		first, last, isRange := strings.Cut(name, ":")
		if isTitle := t.Called(name) != nil; !isTitle && strings.Contains(name, ",") {
			listed, err := t.List(strings.Split(name, ",")...)
			if columns = append(columns, listed...); err != nil {
				return nil, err
			}
			continue
		} else if isTitle || !isRange {
			first, last = name, name
		}
		from, errFrom := t.Column(first)
		to, errTo := t.Column(last)
		if err := cmp.Or(errFrom, errTo); err != nil {
			return nil, err
		}
		i, j := slices.Index(t.Columns, from), slices.Index(t.Columns, to)
		columns = append(columns, t.Columns[min(i, j):max(i, j)+1]...)
	}
	return columns, nil
}

// NameOf returns a name that means only this column, and that can stand in a list or a condition.
func (t *Table) NameOf(c *Column) string {
	if c.Title == "" || strings.ContainsAny(c.Title, "=,\"\n") || len(t.Called(c.Title)) > 1 {
		return fmt.Sprint("column ", slices.Index(t.Columns, c)+1)
	}
	return c.Title
}

// NoColumn is the error of a name that is none of the titles.
func NoColumn(file, name string, titles []string) error {
	// A long list is cut short, so the likeliest titles go first.
	alike := cell.Filter(titles, func(title string) bool {
		return strings.Contains(cell.PlainTitle(title), cell.PlainTitle(name))
	})
	return fmt.Errorf("%s: there is no column %q, only %s%s",
		file, name, cell.List(cell.Distinct(append(alike, titles...))...), cell.EncodingHint(titles...))
}
