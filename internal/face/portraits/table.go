package portraits

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"beholder/internal/publish/table"
)

// Table has a row for each scored image.
type Table struct {
	header []string
	rows   [][]any
	credit string
}

// Table lays out the scores, if asked with a column for each discriminant and for each dimension.
func (s *Scores) Table(positions, coordinates bool) Table {
	t := Table{rows: make([][]any, len(s.Images))}
	t.credit = fmt.Sprintf("space: %s, %d faces. %s", s.space.Name, len(s.space.Members), s.space.Credit)
	always := func(title string, cell func(Scored) any) {
		t.header = append(t.header, title)
		for i, image := range s.Images {
			t.rows[i] = append(t.rows[i], cell(image))
		}
	}
	ifScored := func(title string, cell func(Scored) any) {
		always(title, func(f Scored) any {
			if f.Err != nil {
				return nil
			}
			return cell(f)
		})
	}
	always("image", func(f Scored) any { return f.Path })
	ifScored("typicality", func(f Scored) any { return f.Overall.Value })
	ifScored("percentile", func(f Scored) any { return f.Overall.Percentile })
	for i, task := range s.space.Tasks {
		ifScored("typicality_"+task, func(f Scored) any { return f.Tasks[i].Value })
		ifScored("percentile_"+task, func(f Scored) any { return f.Tasks[i].Percentile })
	}
	ifScored("explained", func(f Scored) any { return f.Place.Explained })
	ifScored("member", func(f Scored) any { return f.Member })
	always("space", func(Scored) any { return s.space.Name })
	always("reason", reason)
	ifScored("distinctiveness", func(f Scored) any { return f.Place.Distinctiveness })
	ifScored("asymmetry", func(f Scored) any { return f.Place.Asymmetry })
	if s.space.Everyday != nil {
		ifScored("everyday_percentile", func(f Scored) any { return f.Everyday })
	}
	ifScored("note", func(f Scored) any { return f.Unlike })
	for i := 0; positions && i < len(s.contrasts); i++ {
		ifScored(s.contrasts[i], func(f Scored) any { return f.Positions[i] })
	}
	for i := 0; coordinates && i < s.space.Dimensions(); i++ {
		ifScored(fmt.Sprint("coordinate_", i+1), func(f Scored) any { return f.Coordinates[i] })
	}
	always(table.KeyColumn, func(f Scored) any { return f.Key })
	return t
}

func reason(f Scored) any {
	if f.Err == nil {
		return nil
	}
	return strings.TrimPrefix(f.Err.Error(), f.Path+": ")
}

// CSV returns every column, in full.
func (t Table) CSV() []byte { return table.Bytes(t.header, t.rows) }

// Text returns a table for reading: an image to a line, or for a single image a measure to a line.
func (t Table) Text() []byte {
	var byMeasure [][]string
	byImage := make([][]string, 1+len(t.rows))
	for i, title := range t.header {
		cells := []string{table.Printable(title)}
		for _, row := range t.rows {
			cells = append(cells, shortCell(title, row[i]))
		}
		// The space is named once below, and the run has been told the reasons.
		if !slices.Contains([]string{"space", "reason", table.KeyColumn}, title) && slices.Max(cells[1:]) != "" {
			byMeasure = append(byMeasure, cells)
			for line, cell := range cells {
				byImage[line] = append(byImage[line], cell)
			}
		}
	}
	lines := byImage
	if len(t.rows) == 1 {
		lines = byMeasure
	}
	var text bytes.Buffer
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, cells := range lines {
		_, _ = fmt.Fprintln(aligned, strings.Join(cells, "\t")) // to memory, so it cannot fail
	}
	_ = aligned.Flush()
	return fmt.Appendf(text.Bytes(), "\n%s\n", table.Printable(strings.TrimSpace(t.credit)))
}

func shortCell(title string, cell any) string {
	number, isNumber := cell.(float64)
	switch {
	case cell == nil, math.IsNaN(number):
		return "-"
	case title == "distinctiveness", title == "asymmetry":
		return fmt.Sprintf("%.3f", number)
	case isNumber:
		return fmt.Sprintf("%.2f", number)
	case title == "note" && cell != "":
		return "unlike the space's"
	}
	return table.Printable(fmt.Sprint(cell))
}
