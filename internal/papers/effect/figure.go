package effect

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/rating/versions"
)

func (e *Experiment) figure() *report.Figure {
	f := &report.Figure{
		Name: "sources", Title: "Fig 1. The effect of " + e.Series[0].called + " in each source", PanelHeight: 70,
		Caption: "Grey: each source's raw means. Whiskers are 95% intervals for new sources and raters.",
		Header:  []string{"source", "condition", "mean", "series"},
	}
	for _, s := range e.Series {
		panel, rows := s.sourcesPanel()
		if f.Panels, f.Rows = append(f.Panels, panel), append(f.Rows, rows...); s.Contrasts != nil {
			f.Panels = append(f.Panels, s.contrastsPanel())
		}
	}
	f.Columns = min(2, len(f.Panels))
	return f
}

// position puts a sham where the original would be.
func (c condition) position() float64 {
	if c.sham {
		return 0
	}
	return c.value
}

func (s *Series) panel(title string, y figure.Axis) figure.Panel {
	return figure.Panel{Title: s.titled(title), X: figure.Axis{Label: s.Vary, Categories: s.labels}, Y: y}
}

// sourcesPanel also returns the numbers behind its lines.
func (s *Series) sourcesPanel() (panel figure.Panel, rows [][]any) {
	if panel = s.panel("Each source", figure.Axis{Label: "Mean rating"}); s.table.IsChoice() {
		panel.Y = figure.Axis{Label: "Share of times chosen", Min: -0.03, Max: 1.03, Rules: []float64{0.5}}
	}
	type cell struct {
		source int
		condition
	}
	answers := map[cell][]float64{}
	for _, a := range keep(s.answers, s.isTested) {
		for side, shown := range a.stimuli() {
			at := cell{shown.source, shown.condition}
			answers[at] = append(answers[at], []float64{a.value, 1 - a.value}[side])
		}
	}
	alone := figure.Series{Kind: figure.Points, Colour: figure.Grey} // the sources that have one condition
	for source, name := range s.sources {
		line := figure.Series{Colour: figure.Grey, Faint: true}
		for _, c := range s.tested {
			if own := answers[cell{source, c}]; own != nil {
				line.X, line.Y = append(line.X, c.position()), append(line.Y, stat.Mean(own, nil))
				rows = append(rows, []any{versions.BaseName(name), s.name(c), stat.Mean(own, nil), s.Name})
			}
		}
		if len(line.X) > 1 {
			panel.Series = append(panel.Series, line)
		} else {
			alone.X, alone.Y = append(alone.X, line.X...), append(alone.Y, line.Y...)
		}
	}
	means := figure.Series{Kind: figure.Points, Colour: figure.Black}
	for _, e := range s.Means {
		if slices.Contains(s.tested, e.condition) {
			means.Add(e.condition.position(), e.Estimate)
		}
	}
	panel.Series = append(panel.Series, alone, means)
	return panel, rows
}

func (s *Series) contrastsPanel() figure.Panel {
	panel := s.panel("Differences", figure.Axis{Label: "Difference in " + s.unit(), Rules: []float64{0}})
	low, high := s.tested[0].position(), s.tested[len(s.tested)-1].value
	low, high = min(low, high), max(low, high)
	panel.X.Min, panel.X.Max = low-(high-low)/10, high+(high-low)/10
	original := figure.Series{Kind: figure.Points, Colour: figure.Blue}
	sham := figure.Series{Kind: figure.Points, Colour: figure.Orange}
	for _, e := range s.Contrasts {
		if e.against.sham {
			sham.Name = "Against its sham"
			sham.Add(e.condition.position()+(high-low)/25, e.Estimate)
		} else {
			original.Name = "Against " + s.name(e.against)
			original.Add(e.condition.position(), e.Estimate)
		}
	}
	panel.Series = []figure.Series{original, sham}
	return panel
}
