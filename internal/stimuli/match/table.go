package match

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/measure/provenance"
	"beholder/internal/publish/table"
	"beholder/internal/sheet"
	"beholder/internal/stats"
)

// mostLabels is the most labels that a control may have: each is a limit of its own.
const mostLabels = 50

// ItemsOf takes the columns from a table. A control that holds labels gives a column for
// each label. Images that lack a value are left out, as are copies, and the notes say so.
func ItemsOf(s *sheet.Sheet, vary string, controls []string) (items Items, notes []string, err error) {
	keys, err := keysOf(s)
	if err != nil {
		return items, nil, err
	}
	columns, err := columnsOf(s, vary)
	if err != nil {
		return items, nil, err
	} else if columns[0].IsShare {
		return items, nil, fmt.Errorf("%s: the column %q holds labels, and the one that varies must hold numbers",
			s.File, vary)
	}
	for i, name := range controls {
		isName := func(other string) bool { return strings.EqualFold(name, other) }
		if isName(vary) {
			return items, nil, fmt.Errorf("no such sets exist: they cannot both differ and be alike in %q", name)
		} else if slices.ContainsFunc(controls[:i], isName) {
			continue
		}
		encoded, err := columnsOf(s, name)
		if err != nil {
			return items, nil, err
		}
		columns = append(columns, encoded...)
	}
	var kept []int
	var incomplete, copies []string
	originals := map[string]string{}
	for image, name := range s.Images {
		if gap := slices.IndexFunc(columns, func(c Column) bool { return math.IsNaN(c.Values[image]) }); gap >= 0 {
			incomplete = append(incomplete, fmt.Sprintf("%q, which has no %q", name, columns[gap].Name))
			continue
		}
		if keys != nil {
			checksum := table.Checksum(keys[image])
			if original, isCopy := originals[checksum]; isCopy && checksum != "" {
				copies = append(copies, fmt.Sprintf("%q, which is the same file as %q", name, original))
				continue
			}
			originals[checksum], items.Keys = name, append(items.Keys, keys[image])
		}
		items.Names, kept = append(items.Names, name), append(kept, image)
	}
	for c := range columns {
		if columns[c].Values = stats.Pick(columns[c].Values, kept); kept != nil {
			if err := checkScale(columns[c], items.Names); err != nil {
				return items, nil, fmt.Errorf("%s: %w", s.File, err)
			}
		}
	}
	items.Others = otherColumns(s, kept, append([]string{vary}, controls...))
	if incomplete != nil {
		notes = []string{fmt.Sprintf("Images that are left out for lack of a value: %d, such as %s.",
			len(incomplete), incomplete[0])}
	}
	if copies != nil {
		notes = append(notes, fmt.Sprintf("Copies that are left out: %d, such as %s.", len(copies), copies[0]))
	}
	items.Vary, items.Controls = columns[0], columns[1:]
	return items, notes, nil
}

// keysOf returns the images' keys if the table is one of Beholder's, whose rows must all have been measured alike.
func keysOf(s *sheet.Sheet) ([]string, error) {
	titles := s.Columns()
	if !slices.Contains(titles, provenance.KeyColumn) {
		return nil, nil
	}
	for _, title := range provenance.OriginHeader() {
		if _, err := s.Shared(title); err != nil && slices.Contains(titles, title) {
			return nil, err
		}
	}
	return s.Labels(provenance.KeyColumn)
}

func columnsOf(s *sheet.Sheet, name string) ([]Column, error) {
	if isNumeric, err := s.IsNumeric(name); err != nil {
		return nil, err
	} else if isNumeric {
		values, err := s.Measure(name)
		return []Column{{Name: name, Values: values}}, err
	}
	labels, err := s.Categories(name)
	if err != nil {
		return nil, err
	}
	levels := slices.Compact(slices.Sorted(slices.Values(labels)))
	levels = slices.DeleteFunc(levels, func(level string) bool { return level == "" })
	if len(levels) == 0 || len(levels) > mostLabels {
		return nil, fmt.Errorf("%s: column %q has %d different labels; it needs numbers, or 1 to %d labels",
			s.File, name, len(levels), mostLabels)
	}
	var columns []Column
	for _, level := range levels {
		columns = append(columns, Column{name + ": " + level, sheet.Indicator(labels, level), true})
	}
	return columns, nil
}
