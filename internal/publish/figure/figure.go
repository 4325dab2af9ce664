// Package figure draws charts fit to publish, as SVG and PDF, and writes the
// numbers behind them as CSV. A Figure is plain data; any text in it may come
// from a user and is only ever shown as text.
package figure

import (
	"cmp"

	"beholder/internal/publish/table"
	"beholder/internal/stats"
)

// Figure is a grid of panels.
type Figure struct {
	Name    string // the files' name, such as "fig1"
	Title   string // shown beside the figure, and read out in its place
	Caption string
	Panels  []Panel
	Columns int // panels across; 0 is one row

	// Width and PanelHeight are in millimetres. By default one column is 120
	// wide, several are 175, and a panel is 62 high.
	Width, PanelHeight float64

	// Header and Rows, if set, replace the CSV that is derived from the panels' series.
	Header []string
	Rows   [][]any
}

// Panel is one pair of axes. Its named series make its legend.
type Panel struct {
	Title  string
	X, Y   Axis
	Series []Series
	// Cells, in place of series, colours values in -1 to 1: Cells[i][j] is at
	// Y's category i, from the top, and X's category j.
	Cells [][]float64
}

// Axis covers the data unless Min and Max differ.
type Axis struct {
	Label      string
	Min, Max   float64
	Categories []string  // labels for the positions 0, 1, 2...
	Rules      []float64 // dashed reference lines across the panel
}

// Kind is the way a series is drawn.
type Kind int

// A line's interval is a band; that of points or bars, a whisker.
const (
	Line   Kind = iota
	Points      // smaller and fainter as they get more numerous
	Bars        // side by side over categories; overlaid, as histograms, over numbers
)

// Colour picks from a palette that survives colour blindness (Okabe & Ito).
type Colour int

// Auto takes the colours in turn.
const (
	Auto Colour = iota
	Blue
	Orange
	Green
	Purple
	Sky
	Yellow
	Grey
	Black
)

// Series is a run of values. A value that is not finite is left out.
type Series struct {
	Name      string
	Kind      Kind
	X, Y      []float64 // a nil X is 0, 1, 2...
	Low, High []float64 // optional interval around each Y
	Notes     []string  // optional text above each Y
	Colour    Colour
	Dashed    bool
	Faint     bool // one thin line of many
}

func (s Series) x(i int) float64 {
	if s.X == nil {
		return float64(i)
	}
	return s.X[i]
}

// With returns the series with more values, and their intervals.
func (s Series) With(estimates ...stats.Estimate) Series {
	for _, e := range estimates {
		s.Y = append(s.Y, e.Value)
		s.Low, s.High = append(s.Low, e.Low), append(s.High, e.High)
	}
	return s
}

// Add appends one value, and its interval, at a position.
func (s *Series) Add(x float64, e stats.Estimate) {
	s.X = append(s.X, x)
	*s = s.With(e)
}

// Size returns the width and height in millimetres.
func (f Figure) Size() (width, height float64) {
	rows, columns := f.Grid()
	width = 175
	if columns == 1 {
		width = 120
	}
	return cmp.Or(f.Width, width), float64(rows) * cmp.Or(f.PanelHeight, 62)
}

// Letters returns the letter that each panel's title starts with. A lone panel has none.
func (f Figure) Letters() (letters []string) {
	if len(f.Panels) > 1 {
		for i := range f.Panels {
			letters = append(letters, string(rune('A'+i)))
		}
	}
	return letters
}

// Grid returns the number of panels down and across.
func (f Figure) Grid() (rows, columns int) {
	columns = cmp.Or(f.Columns, len(f.Panels), 1)
	return max(1, (len(f.Panels)+columns-1)/columns), columns
}

// CSV returns the numbers behind the figure.
func (f Figure) CSV() []byte {
	if f.Header != nil {
		return table.Bytes(f.Header, f.Rows)
	}
	var rows [][]any
	for _, p := range f.Panels {
		name := cmp.Or(p.Title, p.Y.Label)
		for _, s := range p.Series {
			for i, y := range s.Y {
				var low, high any
				if s.Low != nil {
					low, high = s.Low[i], s.High[i]
				}
				rows = append(rows, []any{name, s.Name, p.X.at(s.x(i)), y, low, high})
			}
		}
	}
	return table.Bytes([]string{"panel", "series", "x", "y", "low", "high"}, rows)
}

// at returns the category at a position, or else the position.
func (a Axis) at(position float64) any {
	if i := int(position); float64(i) == position && i >= 0 && i < len(a.Categories) {
		return a.Categories[i]
	}
	return position
}
