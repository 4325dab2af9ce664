package study

import (
	"cmp"
	"fmt"
	"slices"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
)

// The figures to which findings link.
const classicFigure, comparisonFigure = "classic", "group-effects"

func (s Summary) classicBlocks() []report.Block {
	name := s.words().name
	about := "The classic measures are those of the Aesthetics Toolbox: colour, contrast, symmetry, balance, Fourier " +
		"slope, fractal dimension, complexity and the like. If " + name + " were one of them under a new name, they " +
		"would predict it almost perfectly, and it would add nothing to them. " +
		"The Toolbox's own “sparseness” (cnn_sparseness) is not the sparsity of Dibot et al."
	blocks := []report.Block{report.Paragraph(about), report.Figure{
		Name: classicFigure, Title: capitalised(name) + " beside the classic measures", PanelHeight: 75,
		Caption: "A: how well each set of predictors explains the ratings. B: how much of each " + s.words().unit +
			"'s " + s.label(s.Metrics[0].Metric) + " the classic measures predict. Both have 95% intervals.",
		Panels: []figure.Panel{s.ClassicPanel("Ratings explained"), s.Classic.OverlapPanel("Predictors explained")},
	}}
	if s.Classic.Layers == nil {
		return blocks
	}
	order := func(a, b Overlap) int { return cmp.Compare(a.Explained.Value, b.Explained.Value) }
	least, most := slices.MinFunc(s.Classic.Layers, order), slices.MaxFunc(s.Classic.Layers, order)
	layer, measure, r := s.Classic.Closest()
	return append(blocks, report.Paragraph(fmt.Sprintf("The classic measures explain from %s (%s) to %s (%s) of the "+
		"variance in a %s itself. The closest pair is %s and %s, at r = %s.", shareOrNone(least.Explained), least.Layer,
		shareOrNone(most.Explained), most.Layer, s.words().unit, layer, measure, report.Number(r, 2))),
		s.CorrelationFigure())
}

// ClassicPanel shows what sparsity, the classic measures and both explain. The study must have those measures.
func (s Summary) ClassicPanel(title string) figure.Panel {
	series, sets := bars("", figure.Green), figure.Axis{Categories: []string{s.words().bar, "Classic", "Both"}}
	for _, name := range []string{AllSparsity, ClassicAlone, ClassicAndSparsity} {
		series = series.With(s.Metrics[0].Model(name).Estimate().Times(100))
	}
	return figure.Panel{Title: title, X: sets, Y: s.scoreAxis(), Series: []figure.Series{series}}
}

// OverlapPanel shows how much of each layer's sparsity the classic measures predict.
func (c ClassicSummary) OverlapPanel(title string) figure.Panel {
	series, explained := bars("", figure.Grey), figure.Axis{Label: "Held-out R² (%)", Rules: []float64{100}}
	for _, overlap := range c.Layers {
		series = series.With(overlap.Explained.Times(100))
	}
	return figure.Panel{Title: title, X: c.layerAxis(), Y: explained, Series: []figure.Series{series}}
}

func (c ClassicSummary) layerAxis() (layers figure.Axis) {
	for _, overlap := range c.Layers {
		layers.Categories = append(layers.Categories, overlap.Layer)
	}
	return layers
}

// CorrelationFigure has a row for each classic measure and a column for each layer.
func (s Summary) CorrelationFigure() report.Figure {
	const rowHeight, axisHeight = 4.2, 20 // millimetres
	c, of := s.Classic, s.words().unit+"'s "+s.label(s.Metrics[0].Metric)
	f := report.Figure{
		Name: "classic-correlations", Title: "How each " + of + " correlates with each classic measure",
		Caption: "Pearson's r over the images. Amber is positive and blue negative; a dark cell marks a near twin.",
		Panels:  []figure.Panel{{X: c.layerAxis(), Y: figure.Axis{Categories: c.Measures}}},
		Header:  append([]string{"measure"}, c.layerAxis().Categories...),
		Width:   150, PanelHeight: axisHeight + rowHeight*float64(len(c.Measures)),
	}
	for j, measure := range c.Measures {
		var row []float64
		for _, overlap := range c.Layers {
			row = append(row, overlap.Correlations[j])
		}
		f.Panels[0].Cells, f.Rows = append(f.Panels[0].Cells, row), append(f.Rows, []any{measure, row})
	}
	return f
}
