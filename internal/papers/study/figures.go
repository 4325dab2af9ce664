package study

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/papers/design"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
)

func (s Summary) slopeAxis() figure.Axis {
	return figure.Axis{Label: "Rating (" + s.points() + " per SD)", Rules: []float64{0}}
}

// figures lists a metric's figures, with the one that best shows the findings first.
func (s *Study) figures(metric int) []report.Figure {
	scatter := s.scatterFigure(metric)
	switch {
	case s.words().unit == "":
		scatter.Name, scatter.Title = "ratings", "Ratings against "+s.words().name
		return []report.Figure{scatter}
	case len(s.data.Layers) == 1:
		return []report.Figure{scatter, s.layerFigure(metric), s.correlationFigure(metric)}
	}
	return []report.Figure{s.layerFigure(metric), scatter, s.correlationFigure(metric)}
}

func (s Summary) scoreAxis() figure.Axis { return figure.Axis{Label: s.r2Label() + " (%)"} }

func bars(name string, colour figure.Colour) figure.Series {
	return figure.Series{Name: name, Kind: figure.Bars, Colour: colour}
}

func (m MetricSummary) layerAxis() (layers figure.Axis) {
	for _, layer := range m.Layers {
		layers.Categories = append(layers.Categories, layer.Layer)
	}
	return layers
}

// LayerPanel shows what each layer explains, coloured by the sign of its slope.
func (s Summary) LayerPanel(m MetricSummary, title string) figure.Panel {
	series := []figure.Series{bars("Positive slope", figure.Orange), bars("Negative slope", figure.Blue)}
	for i, layer := range m.Layers {
		signed := &series[1]
		if layer.Slope > 0 {
			signed = &series[0]
		}
		signed.Add(float64(i), layer.Estimate().Times(100))
		signed.Notes = append(signed.Notes, stars(layer.HolmP))
	}
	return figure.Panel{Title: title, X: m.layerAxis(), Y: s.scoreAxis(), Series: series}
}

// ComponentPanel sets each layer's components beside its sparsity, by the first metric.
func (s Summary) ComponentPanel(title string) figure.Panel {
	m := s.Metrics[0]
	components := bars("Principal components", figure.Green)
	sparsity := bars(capitalised(MetricLabel(m.Metric)), figure.Grey)
	for i, layer := range s.Components {
		components = components.With(layer.Estimate().Times(100))
		sparsity = sparsity.With(m.Layers[i].Estimate().Times(100))
	}
	return figure.Panel{Title: title, X: m.layerAxis(), Y: s.scoreAxis(), Series: []figure.Series{components, sparsity}}
}

// StarsLegend explains the marks of LayerPanel.
const StarsLegend = "Stars mark slopes with p < 0.05, 0.01 and 0.001, after Holm's correction."

func (s Summary) layerFigure(metric int) report.Figure {
	m, unit, explains := s.Metrics[metric], s.words().unit, " explains alone. "
	slopes := figure.Series{Kind: figure.Points, Colour: figure.Black}
	for _, l := range m.Layers {
		slopes = slopes.With(l.Points)
	}
	if s.CovariateNames != nil {
		explains = " adds to the covariates. "
	}
	return s.layerTable(metric).Behind(report.Figure{
		Name: s.fileName("fig1", metric), PanelHeight: 75,
		Title: "Fig 1. Ratings against the " + s.label(m.Metric) + " of each " + unit,
		Caption: "A: what each " + unit + explains + StarsLegend +
			" B: the change in rating for one standard deviation. Both have 95% intervals.",
		Panels: []figure.Panel{
			s.LayerPanel(m, "Variance explained"),
			{Title: "Slope", X: m.layerAxis(), Y: s.slopeAxis(), Series: []figure.Series{slopes}},
		},
	})
}

func (s *Study) correlationFigure(metric int) report.Figure {
	m, layers := s.data.Metrics[metric], figure.Axis{Categories: s.data.Layers}
	f := report.Figure{
		Name: s.fileName("figS1", metric), Width: 140, PanelHeight: 125, Caption: "Pearson's r over the images.",
		Title:  "S1 Fig. Correlations between " + s.words().unit + "s in their " + s.label(m.Name),
		Panels: []figure.Panel{{X: layers, Y: layers}}, Header: append([]string{"layer"}, s.data.Layers...),
	}
	for i, column := range m.Values {
		row := correlations(column, m.Values)
		f.Panels[0].Cells, f.Rows = append(f.Panels[0].Cells, row[:i+1]), append(f.Rows, []any{s.data.Layers[i], row})
	}
	return f
}

func (s *Study) scatterFigure(index int) report.Figure {
	metric, best := s.data.Metrics[index], s.Metrics[index].BestLayer()
	place := slices.Index(s.data.Layers, best.Layer)
	x, y, label := metric.Values[place], s.data.Ratings, best.Layer
	if s.Subject == Sparsity {
		label = capitalised(MetricLabel(metric.Name)) + " of " + best.Layer
	}
	panel := figure.Panel{X: figure.Axis{Label: label}, Y: figure.Axis{Label: s.Rating}}
	panel.Series = []figure.Series{{Kind: figure.Points, X: x, Y: y}}
	caption := "Each point is an image."
	if len(s.data.Layers) > 1 {
		caption += " This " + s.words().unit + " fits best, and was picked for its fit to these same images."
	}
	if design.Varies(x) {
		intercept, slope := stat.LinearRegression(x, y, nil, false)
		ends := []float64{floats.Min(x), floats.Max(x)}
		line := figure.Series{X: ends, Y: []float64{intercept + slope*ends[0], intercept + slope*ends[1]}}
		panel.Series = append(panel.Series, line)
		r := report.Number(stat.Correlation(x, y, nil), 2)
		caption += fmt.Sprintf(" The line is by least squares, with no covariates; r = %s.", r)
	}
	f := report.Figure{
		Name: s.fileName("figS2", index), Title: "S2 Fig. Ratings against " + best.Layer, Caption: caption,
		Panels: []figure.Panel{panel}, PanelHeight: 72,
	}
	f.Header, f.Rows = s.byImage(columnOf(metric.Columns[place], x), columnOf("rating", y))
	return f
}
