package grid

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
)

// Unpack gives a column, TITLE.KEY, to each part of the cells that hold several, from one column on.
func (t *Table) Unpack(from int) {
	const mostKeys = 1000
	for i := from; i < len(t.Columns); i++ { // a new column may hold objects too
		c, columnOf := t.Columns[i], map[string]*Column{}
		if !slices.ContainsFunc(c.Texts, func(text string) bool { return partsOf(text) != nil }) || c.HoldsLists() {
			continue
		}
		for row, parts := 0, Map(c, partsOf); row < len(t.Origins); row++ {
			for _, key := range slices.Sorted(maps.Keys(parts(row))) {
				if columnOf[key] == nil && len(columnOf) < mostKeys {
					columnOf[key] = t.Add(cmp.Or(c.Title, "column")+"."+key, key)
					columnOf[key].Parent = c.Title
				}
				if columnOf[key] != nil {
					t.Set(columnOf[key], row, strings.TrimSpace(textOf(parts(row)[key])))
				}
			}
		}
	}
}

// partsOf returns the fields of the JSON object in which a form keeps its answers, or the two pictures of a pair.
func partsOf(text string) (parts record) {
	if strings.HasSuffix(strings.TrimSuffix(text, "]"), "}") {
		_ = json.Unmarshal([]byte(strings.Trim(text, "[]")), &parts) // what is not one object stays text
	} else if ends := cell.ExtensionEnds(text); len(ends) == 2 {
		second := strings.TrimLeft(text[ends[0]:], `"', ;|_-`)
		parts = record{"first": []byte(text[:len(text)-len(second)]), "second": []byte(second)}
	}
	return parts
}

var isList = regexp.MustCompile(`(?s)^\[\s*\{.*\}\s*,\s*\{`).MatchString

// HoldsLists tells whether any cell is a list of several JSON objects, such as all of a participant's trials.
func (c *Column) HoldsLists() bool {
	return slices.ContainsFunc(c.Texts, func(text string) bool { return strings.HasPrefix(text, "[") && isList(text) })
}

// Opened returns a table with a row for each object in a column's lists, and a column for each of their parts.
func (t *Table) Opened(lists *Column) (*Table, error) {
	opened, rowOf, objects := &Table{Name: t.Name, Source: t.Source}, []int(nil), []string(nil)
	for row, origin := range t.Origins {
		text := lists.Cell(row)
		if strings.HasPrefix(text, "[") && !json.Valid([]byte(text)) {
			return nil, origin.Errorf("the list of trials in column %q is cut short, or is not JSON", lists.Title)
		}
		flatten([]byte(text), nil, 0, func(fields record) {
			object, _ := json.Marshal(fields) // they were read as JSON
			rowOf, objects = append(rowOf, row), append(objects, string(object))
			opened.Origins = append(opened.Origins, origin)
		})
	}
	for _, c := range cell.Filter(t.Columns, func(c *Column) bool { return c != lists }) {
		own := opened.Add(c.Title, c.Aliases...)
		for row, from := range rowOf {
			opened.Set(own, row, c.Cell(from))
		}
	}
	for row, c := 0, opened.Add(lists.Title); row < len(objects); row++ {
		opened.Set(c, row, objects[row])
	}
	opened.Unpack(len(opened.Columns) - 1)
	return opened, opened.CheckSize()
}
