package writeup

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/papers/typicality/abstract"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

func (s Simulation) averages() report.Figure {
	var counts, exact []float64
	for i := range s.Averages {
		counts, exact = append(counts, float64(i+1)), append(exact, s.Parameters.ExpectedAverage(i+1))
	}
	f := againstClosedForm("faces", "Faces averaged", counts, s.Averages, exact)
	f.Name, f.Title = "fig1b", "Fig 1b. Averaging more faces"
	f.Caption = "The more strangers go into an average, the more typical it is. " +
		"In two dimensions the closed form is −log 2π − 1/n."
	return f
}

func (s Simulation) blends() report.Figure {
	weights := shares(s.Parameters.Blends)
	var exact []float64
	for _, w := range weights {
		exact = append(exact, s.Parameters.ExpectedBlend(w))
	}
	f := againstClosedForm("weight", "Share of the second parent", weights, s.Curves[abstract.Strangers].Blends, exact)
	f.Name, f.Title = "fig1c", "Fig 1c. Blending two strangers"
	f.Caption = "Typicality peaks at the even blend. In two dimensions the closed form is −log 2π − w² − (1 − w)²."
	return f
}

func againstClosedForm(column, label string, x []float64, simulated []stats.Estimate, exact []float64) report.Figure {
	points := figure.Series{Name: "Simulated", Kind: figure.Points, X: x}.With(simulated...)
	line := figure.Series{Name: "Closed form", X: x, Y: exact, Colour: figure.Grey, Dashed: true}
	f := report.Figure{
		Panels: []figure.Panel{panel("", figure.Axis{Label: label}, typicalityLabel, points, line)},
		Header: []string{column, "typicality", "low", "high", "closed_form"},
	}
	for i, e := range simulated {
		f.Rows = append(f.Rows, []any{x[i], e.Value, e.Low, e.High, exact[i]})
	}
	return f
}

// gap is how far the simulated means of such a figure are, at most, from their closed form.
func gap(f report.Figure) float64 {
	return floats.Distance(f.Panels[0].Series[0].Y, f.Panels[0].Series[1].Y, math.Inf(1))
}

func (s Simulation) familiar() report.Figure {
	var parents, blends []stats.Estimate
	for _, scenario := range []abstract.Scenario{abstract.Strangers, abstract.Familiar, abstract.FamiliarInSubspace} {
		parents, blends = append(parents, s.Curves[scenario].Parents), append(blends, s.Curves[scenario].Middle())
	}
	f := bars("parents", "face", s.Offsets.Familiar, []string{"Strangers", "Familiar", "Familiar, second reading"},
		barSeries{"Parents", parents}, barSeries{"Even blend", blends})
	f.Name, f.Title = "fig1f", "Fig 1f. Strangers and familiar faces"
	f.Caption = "Recognised from all its features, a familiar face is typical of itself, while a blend of two is a " +
		"stranger with odd features. In the second reading only the features attended to are used to recognise it, " +
		"so a parent, too, often passes for an odd stranger."
	return f
}

func (s Simulation) groups() report.Figure {
	middles := func(noTask, task abstract.Scenario) []stats.Estimate {
		return []stats.Estimate{s.Curves[noTask].Middle(), s.Curves[task].Middle()}
	}
	f := bars("task", "blend", s.Offsets.Group, []string{"No task", "Group task"},
		barSeries{"Same group", middles(abstract.SameGroup, abstract.SameGroupTask)},
		barSeries{"Mixed", middles(abstract.MixedGroup, abstract.MixedGroupTask)})
	f.Name, f.Title = "fig2c", "Fig 2c. Blends within and across groups"
	f.Caption = "Even blends. The task draws attention to the one dimension on which a mixed blend falls between " +
		"the groups."
	return f
}

type barSeries struct {
	name    string
	byPlace []stats.Estimate
}

// bars draws series side by side at each place, lifted by an offset.
func bars(placeColumn, seriesColumn string, offset float64, places []string, series ...barSeries) report.Figure {
	f := report.Figure{
		Panels: []figure.Panel{panel("", figure.Axis{Categories: places}, fmt.Sprintf("Typicality + %g", offset))},
		Header: []string{placeColumn, seriesColumn, "typicality", "low", "high", "with_offset"},
	}
	for _, s := range series {
		drawn := figure.Series{Name: s.name, Kind: figure.Bars}
		for i, e := range s.byPlace {
			drawn = drawn.With(stats.Estimate{Value: e.Value + offset, Low: e.Low + offset, High: e.High + offset})
			f.Rows = append(f.Rows, []any{places[i], s.name, e.Value, e.Low, e.High, e.Value + offset})
		}
		f.Panels[0].Series = append(f.Panels[0].Series, drawn)
	}
	return f
}
