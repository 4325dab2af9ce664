package grid

import (
	"cmp"
	"encoding/csv"
	"errors"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// separators are in order of preference, since commas and spaces also occur inside cells.
const separators = "\t;|, "

// Files that were pasted together have a byte order mark at each seam.
var plainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "")

func textReadings(data []byte) (readings []reading, err error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil || slices.Contains(decoded, 0) {
		return nil, errors.New("this is neither a workbook nor text in a known encoding; save it as .xlsx or CSV UTF-8")
	}
	text := plainLines.Replace(string(decoded))
	switch {
	case strings.Trim(text, separators+"\n\"[]") == "":
		return nil, nil
	case strings.HasPrefix(text, "*** Header Start ***"):
		return nil, errors.New("this is E-Prime's own log, which is not a table; " +
			"open the .edat file in E-DataAid, and export it as text for Excel")
	case startsWithRecord(text):
		return jsonReadings(text), nil
	}
	for _, separator := range rankSeparators(text) {
		readings = append(readings, func(g *Table) error { return g.split(text, separator) })
	}
	return readings, nil
}

// rankSeparators puts first the one that gives the most rows of one width at the text's start.
func rankSeparators(text string) (ranked []rune) {
	const enoughBytes, enoughRows = 1 << 20, 500
	start := text[:min(len(text), enoughBytes)]
	regularRows := map[rune]int{}
	for _, separator := range separators {
		if separator != ',' && !strings.ContainsRune(start, separator) {
			continue
		}
		rowsOfWidth := map[int]int{}
		for line, cells := range lines(start, separator) {
			if rowsOfWidth[len(cells)]++; len(cells) > 1 {
				regularRows[separator] = max(regularRows[separator], rowsOfWidth[len(cells)])
			}
			if line >= enoughRows {
				break
			}
		}
		ranked = append(ranked, separator)
	}
	slices.SortStableFunc(ranked, func(a, b rune) int { return cmp.Compare(regularRows[b], regularRows[a]) })
	best := regularRows[ranked[0]]
	// Any text has spaces, so they count only if nothing else cuts it more evenly.
	return slices.DeleteFunc(ranked, func(separator rune) bool {
		return 4*regularRows[separator] < best || separator == ' ' && regularRows[separator] < best
	})
}

func (t *Table) split(text string, separator rune) error {
	t.Source.Separator = separator
	// The CSV reader takes 40 bytes for each cell of a line before it hands any over.
	for line := range strings.Lines(text) {
		if len(line) > mostColumns && strings.Count(line, string(separator)) > 50*mostColumns {
			return ErrTooLarge
		}
	}
	for line, cells := range lines(text, separator) {
		for column, text := range cells {
			if err := t.put(line, column, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// lines yields each row's line number and cells.
func lines(text string, separator rune) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
		for {
			// With lazy quotes and any number of fields, the only error is the text's end.
			cells, err := reader.Read()
			if err != nil {
				return
			}
			if line, _ := reader.FieldPos(0); !yield(line, cells) {
				return
			}
		}
	}
}
