// Package layout is the second stage of reading a sheet: it finds each grid's titles and the
// images' names, and stacks the files into one table whose rows each name an image.
//
// Every way to read a file is tried against the images, and the one that names most is kept.
package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/names"
	"beholder/internal/sheet/option"
)

// Table is one reading of a file or, in the end, all of a sheet's files.
type Table struct {
	*grid.Table
	*names.Matcher
	Options option.Options // with those that the sheet itself gives
	option.Notes
	// Namings are the columns that may name the images, and Asked those of them that the options give.
	Namings, Asked []*Naming
	File           *grid.Column // of each row's file, if there are several
	// If the sheet has columns for each image, RowName says which of its rows each row came from.
	RowName   *grid.Column
	Questions []*grid.Column

	numbers  []*grid.Column // that could be pictures' numbers
	isWide   bool
	evidence int   // that it names the images
	failure  error // why it names none
}

// Place says where a row is.
func (t *Table) Place(o grid.Origin) string {
	if t.File != nil {
		return fmt.Sprintf("row %d of %s", o.Line, o.Short)
	}
	return fmt.Sprint("row ", o.Line)
}

// IsLabel tells whether the options use a column for something else.
func (t *Table) IsLabel(c *grid.Column) bool {
	return slices.ContainsFunc(slices.Concat(t.Options.NotRatings, t.Options.Repeats), func(name string) bool {
		return name != "" && slices.Contains(t.Called(name), c)
	})
}

// IsFromFile tells whether a column was made from the files' names.
func (t *Table) IsFromFile(c *grid.Column) bool {
	return t.File != nil && (c == t.File || c.Parent == t.File.Title)
}

// Read reads files as one sheet. With no images to match, it finds only the titles.
func Read(files []grid.File, m *names.Matcher, o option.Options) (*Table, error) {
	if len(files) == 0 {
		return nil, errors.New("no sheet was given")
	}
	blank, copies := Table{Matcher: m, Options: o}, map[string]string{}
	var readings []*Table
	for _, file := range files {
		own, err := blank.readFile(file)
		if err != nil {
			return nil, err
		} else if readings = append(readings, own...); len(files) > 1 && own[0].failure == nil {
			if original := copies[string(file.Data)]; original != "" {
				return nil, fmt.Errorf("%s is a copy of %s; leave one out", file.Name, original)
			}
			copies[string(file.Data)] = file.Name
		}
	}
	t, err := blank.combine(readings)
	switch {
	case err != nil || m.Paths == nil:
		return t, err
	case t.isWide:
		return t.melt()
	case t.Namings == nil:
		err = t.findNames()
	}
	return t, cmp.Or(err, t.CheckSize())
}

// readFile returns the best reading of a file or, if that was asked for, one of each worksheet.
func (t Table) readFile(file grid.File) (all []*Table, _ error) {
	for g, err := range file.Grids(t.Options.Worksheet) {
		if err != nil {
			return nil, err
		}
		next, err := t.readGrid(g)
		// Numbers, and names among other text, are what a wrong separator leaves of any text.
		isClean := err != nil || t.Paths == nil || next.isWide ||
			slices.ContainsFunc(next.Namings, func(n *Naming) bool { return !n.Wrapped && !n.Numbers })
		if err != nil {
			return nil, err
		} else if all == nil || g.Source.Separator == 0 || isClean {
			all = append(all, next)
		}
		if g.Source.Separator != 0 && isClean {
			break
		}
	}
	if all == nil {
		t.Table = &grid.Table{Name: file.Name}
		t.failure = t.Errorf("the sheet is empty")
		return []*Table{&t}, nil
	}
	return t.choose(all)
}

// choose takes the reading that names most images, and asks about worksheets that each name some.
func (t Table) choose(all []*Table) ([]*Table, error) {
	useful := cell.Filter(all, func(one *Table) bool { return one.evidence > 0 })
	switch isWorkbook := all[0].Source.Worksheet != ""; {
	case isWorkbook && t.Options.Worksheet == grid.EveryWorksheet:
		return all, nil
	case useful == nil:
		return []*Table{slices.MaxFunc(all, byRows)}, nil
	case !isWorkbook || len(useful) == 1 || t.Paths == nil:
		return []*Table{slices.MaxFunc(useful, func(a, b *Table) int { return a.evidence - b.evidence })}, nil
	}
	choose := option.Remedy("choose one", option.Worksheet, "")
	for _, one := range useful {
		titles := cell.Filter(grid.Titles(one.Columns[:min(len(one.Columns), 4)]), cell.IsGiven)
		choose.Candidates = append(choose.Candidates, advice.Candidate{Value: one.Source.Worksheet, Examples: titles})
	}
	return nil, advice.With(all[0].Errorf("%d worksheets name images", len(useful)), choose,
		option.Remedy("if they hold other raters or images, read them all", option.Worksheet, grid.EveryWorksheet))
}

func byRows(a, b *Table) int { return len(a.Origins) - len(b.Origins) }

// readGrid looks for the names down the columns, and then along the top.
func (t Table) readGrid(g *grid.Table) (_ *Table, err error) {
	t.Table = g
	wide, o := t, t.Options
	rows, isGiven, failure := t.titleRows()
	h := t.findTitles(rows, isGiven)
	if t.Table, err = h.table(g); err == nil {
		err = t.unbatch()
	}
	if err != nil {
		return nil, err
	} else if t.Paths == nil {
		t.evidence = len(grid.Titled(t.Columns, cell.ImageTitle)) * min(len(t.Columns)-1, 1)
	} else if t.Unpack(0); failure == nil {
		failure = t.findNames()
		// JSON has readings of its own at each depth.
		if lists := cell.Filter(t.Columns, (*grid.Column).HoldsLists); failure != nil && len(lists) == 1 && !isJSON(g) {
			if t.Table, err = t.Opened(lists[0]); err != nil {
				return nil, err
			}
			failure = t.findNames()
		}
	}
	for _, n := range t.Namings {
		if t.evidence = max(t.evidence, n.Evidence); n.Images > 2 && !n.Numbers { // any titles are above these names
			rows = rows[:min(len(rows), h.end+3)]
		}
	}
	if t.failure = failure; t.Paths != nil && o.ImageColumn == "" &&
		len(o.Pair)+len(o.RaterColumns)+len(o.Counts) == 0 {
		winsTie := t.evidence > 0 && !slices.ContainsFunc(t.Namings, func(n *Naming) bool {
			return n.Is(cell.ImageTitle) || n.Numbers
		})
		if h, wide.evidence = wide.findWide(rows, isGiven); wide.evidence > t.evidence ||
			wide.evidence == t.evidence && winsTie {
			t, t.isWide = wide, true
			t.Table, err = h.table(g)
		}
	}
	if err == nil && len(t.Origins) == 0 {
		t.evidence, t.failure = 0, t.Errorf("the sheet has a header and no rows below it")
	}
	return &t, err
}
