package match

import (
	"math"
	"slices"

	"beholder/internal/publish/figure"
)

// Figure draws both sets' distributions in each column. Labels have their counts in the balance table.
func (s *Sets) Figure() figure.Figure {
	f := figure.Figure{Name: "distributions", Title: "The two sets in each column", PanelHeight: 50}
	for i, b := range s.Balances() {
		if b.IsShare {
			continue
		}
		panel := figure.Panel{Title: "Matched", X: figure.Axis{Label: b.Name}, Y: figure.Axis{Label: "Images"}}
		inHigh, inLow := b.histograms()
		if i == 0 {
			panel.Title, inHigh.Name, inLow.Name = "Varied", "High set", "Low set"
		}
		panel.Series = []figure.Series{inHigh, inLow}
		f.Panels = append(f.Panels, panel)
	}
	if f.Columns = min(len(f.Panels), 3); len(f.Panels) == 4 {
		f.Columns = 2
	}
	return f
}

// histograms counts both sets in the same bins.
func (b Balance) histograms() (inHigh, inLow figure.Series) {
	const fewestBins, mostBins = 8, 30
	bins := max(fewestBins, min(int(2*math.Sqrt(float64(len(b.High)))), mostBins))
	both := slices.Concat(b.High, b.Low)
	start, end := slices.Min(both), slices.Max(both)
	width := (end - start) / float64(bins)
	// Whole numbers would fall unevenly into bins of any other width.
	if width == 0 || !slices.ContainsFunc(b.Values, func(value float64) bool { return value != math.Round(value) }) {
		start, width = start-0.5, max(1, math.Ceil(width))
		bins = int((end-start)/width) + 1
	}
	count := func(set []float64, colour figure.Colour) figure.Series {
		series := figure.Series{Kind: figure.Bars, Colour: colour, Y: make([]float64, bins)}
		for bin := range bins {
			series.X = append(series.X, start+(float64(bin)+0.5)*width)
		}
		for _, value := range set {
			series.Y[min(int((value-start)/width), bins-1)]++
		}
		return series
	}
	return count(b.High, figure.Orange), count(b.Low, figure.Blue)
}
