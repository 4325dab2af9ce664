package layout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
)

// combine stacks the files that name images. One that names none joins them if it has some of their
// titles, so that any answers in it are not lost in silence, and is otherwise skipped.
func (t Table) combine(readings []*Table) (_ *Table, err error) {
	good := cell.Filter(readings, func(one *Table) bool { return one.failure == nil })
	if good == nil {
		return nil, slices.MaxFunc(readings, byRows).failure
	}
	first, isTitle := good[0], map[string]bool{}
	for _, one := range good {
		if err := one.checkSplit(); err != nil {
			return nil, err
		} else if one.isWide != first.isWide || one.Untitled != first.Untitled {
			return nil, one.Errorf("it is not laid out as %s is, so they cannot be read as one sheet", first.Name)
		}
		for _, c := range one.Columns {
			isTitle[strings.ToLower(c.Title)] = c.Title != ""
		}
		if hidden := one.Source.HiddenRows; hidden > 0 {
			t.Warn("Rows that are hidden or filtered out of view, and are read all the same: %d.", hidden)
		}
	}
	if len(readings) == 1 {
		first.Notes = t.Notes
		return first, nil
	}
	var files, skipped []string
	var tables []*grid.Table
	for _, one := range readings {
		files = append(files, one.Name)
	}
	for i, short := range cell.ShortNames(files, files) {
		one := readings[i]
		if one.failure != nil {
			one.Columns = cell.Filter(one.Columns, func(c *grid.Column) bool {
				return isTitle[strings.ToLower(c.Title)]
			})
		}
		for _, origin := range one.Origins {
			origin.Short = short
		}
		if one.Columns == nil || len(one.Origins) == 0 {
			skipped = append(skipped, short)
		} else {
			tables = append(tables, one.Table)
		}
	}
	if t.Table, err = grid.Stack(fmt.Sprintf("%s and %d more", first.Name, len(readings)-1), tables); err != nil {
		return nil, err
	}
	t.isWide = first.isWide
	t.labelFiles()
	if t.Note("%d files are read as one sheet.", len(tables)); skipped != nil {
		t.Warn("%s", cell.Counted("Files that name no image, which are skipped", skipped))
	}
	return &t, nil
}

// entity is a part of a file's name that says whose or what it is: sub-01, task-faces, session2.
var entity = regexp.MustCompile(`(?:^|[_/ ])(?:([a-z]+)-([a-z0-9]+)|([a-z]+)[_ ]?(\d+))`)

// labelFiles adds the column "sheet" of each row's file, and one such as "sheet.sub" for each entity that most have.
func (t *Table) labelFiles() {
	t.File = t.AddOrigins("sheet", func(o grid.Origin) string { return o.Short })
	var keys []string
	values := map[string]map[string]string{}
	for _, file := range t.File.Texts {
		for _, parts := range entity.FindAllStringSubmatch(strings.ToLower(file), -1) {
			key := parts[1] + parts[3]
			if values[key] == nil {
				keys, values[key] = append(keys, key), map[string]string{}
			}
			values[key][file] = parts[2] + parts[4]
		}
	}
	for _, key := range keys {
		isTelling := cell.RaterTitle(key) || cell.RepeatTitle(key) || cell.QuestionTitle(key) || key == "p"
		if isTelling && 2*len(values[key]) >= len(t.File.Texts) {
			t.AddOrigins("sheet."+key, func(o grid.Origin) string { return values[key][o.Short] },
				key).Parent = t.File.Title
		}
	}
}

// checkSplit looks for text that was cut into cells otherwise than its author meant.
func (t *Table) checkSplit() error {
	separator, titled := string(t.Source.Separator), len(t.Columns)
	for titled > 0 && t.Columns[titled-1].Title == "" {
		titled--
	}
	isRow := func(line string) bool {
		cells := strings.Split(strings.TrimSpace(line), separator)
		return !strings.HasPrefix(cells[0], "<") && len(cells) > 1 && slices.ContainsFunc(cells, cell.IsNumber) &&
			(t.isWide && len(cells) == titled || slices.ContainsFunc(cells, t.Names))
	}
	for i := 0; i < len(t.Columns) && t.Source.Separator != 0 && t.Paths != nil; i++ {
		c := t.Columns[i]
		swallowsRow := grid.Map(c, func(text string) bool {
			return strings.Contains(text, "\n") && slices.ContainsFunc(strings.Split(text, "\n")[1:], isRow)
		})
		for row := 0; row < len(t.Origins) && !c.IsEmpty(); row++ {
			if swallowsRow(row) {
				return t.Origins[row].Errorf("a quotation mark is never closed")
			} else if i == titled && cell.IsNumber(c.Cell(row)) && (t.isWide || Named(t.Namings, []int{row}) != nil) {
				return t.Origins[row].Errorf("%d cells under %d titles; if the numbers have decimal commas, "+
					"separate the cells with semicolons, or else give every column a title", len(t.Row(row)), titled)
			}
		}
	}
	return nil
}
