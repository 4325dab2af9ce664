package grid

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
)

var startsWithRecord = regexp.MustCompile(`^[\s\[]*\{\s*"`).MatchString

// pythonGap is how Python writes a missing number, which JSON does not allow.
var pythonGap = regexp.MustCompile(`": NaN\b`)

// record is a JSON object, such as a trial or a form's answers.
type record map[string]json.RawMessage

// textOf returns a value as a cell would hold it.
func textOf(value json.RawMessage) (text string) {
	if len(value) == 0 || value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// jsonReadings reads objects, or lists of them, one after another, as jsPsych and JATOS save them. The
// trials may lie at any depth and under any key, so each reading opens one more level than the last.
func jsonReadings(text string) (readings []reading) {
	const deepest = 5
	text, isNested := pythonGap.ReplaceAllString(text, `": null`), true
	for depth := range deepest {
		readings = append(readings, func(g *Table) error {
			decoder, columnOf := json.NewDecoder(strings.NewReader(text)), map[string]int{}
			for isNested && strings.TrimSpace(text[decoder.InputOffset():]) != "" {
				var value json.RawMessage
				if err := decoder.Decode(&value); err != nil {
					return fmt.Errorf("the JSON is cut short, or is not a list of trials (%w)", err)
				}
				flatten(value, nil, depth, func(fields record) { g.putRecord(fields, columnOf) })
			}
			isNested = slices.ContainsFunc(g.Columns, func(c *Column) bool {
				return slices.ContainsFunc(c.Texts, hasParts)
			})
			return g.CheckSize()
		})
	}
	return readings
}

func hasParts(text string) bool { return strings.HasSuffix(text, "}") || strings.HasSuffix(text, "]") }

// flatten hands write each object so many levels down in a value, with the fields of those around it.
func flatten(value json.RawMessage, outer record, depth int, write func(record)) {
	var items []json.RawMessage
	var own record
	if json.Unmarshal(value, &items) != nil && json.Unmarshal(value, &own) != nil {
		return
	}
	for _, item := range items {
		flatten(item, outer, depth, write)
	}
	fields, inner := record{}, []string(nil)
	maps.Copy(fields, outer)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		if depth > 0 && startsWithRecord(textOf(own[key])) {
			inner = append(inner, key)
		} else {
			fields[key] = own[key]
		}
	}
	if own != nil && depth == 0 {
		write(fields)
	} else if own != nil && inner == nil {
		for _, row := range rowsOf(fields) {
			write(row)
		}
	}
	// The key may be a participant, a picture or a part of the experiment.
	title := "json_key"
	for fields[title] != nil {
		title += "_key"
	}
	for _, key := range inner {
		fields[title], _ = json.Marshal(key)
		flatten(json.RawMessage(textOf(own[key])), fields, depth-1, write)
	}
}

// rowsOf gives a row to each place in the lists that run side by side, such as one of pictures and one of answers.
func rowsOf(fields record) (rows []record) {
	lists, withLength, length := map[string][]json.RawMessage{}, map[int]int{}, 0
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		var list []json.RawMessage
		if text := textOf(fields[key]); json.Unmarshal([]byte(text), &list) != nil && cell.HasExtension(text) {
			return []record{fields} // it is one trial, and its lists are such as the mouse's path
		}
		if len(list) > 1 {
			lists[key] = list
			if withLength[len(list)]++; withLength[len(list)] > withLength[length] {
				length = len(list)
			}
		}
	}
	if withLength[length] < 2 {
		return []record{fields}
	}
	for i := range length {
		rows = append(rows, maps.Clone(fields))
		for key, list := range lists {
			if len(list) == length {
				rows[i][key] = list[i]
			}
		}
	}
	return rows
}

// putRecord adds a row, below the row of keys, whose line is 0.
func (t *Table) putRecord(fields record, columnOf map[string]int) {
	if t.Origins == nil {
		t.Origins = []Origin{{t.Source, 0}}
	}
	line := len(t.Origins)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if _, known := columnOf[key]; !known {
			columnOf[key] = len(t.Columns)
			t.Set(t.Add(""), 0, key)
		}
		_ = t.put(line, columnOf[key], textOf(fields[key])) // the size is checked at the end
	}
}
