// Package writeup turns the typicality model's results into figures, tables and
// sentences. Every verdict in them is computed from the numbers beside it.
package writeup

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
	"beholder/internal/stats"
)

// Paper is how the text cites the model's authors.
const Paper = "Ryali & Yu (2018)"

const typicalityLabel = "Typicality (log density)"

// Namer names figures, so that a page can show several studies side by side.
type Namer struct{ Prefix, TitleSuffix string }

func (n Namer) figure(f report.Figure) report.Figure {
	f.Name, f.Title = n.Prefix+f.Name, f.Title+n.TitleSuffix
	return f
}

// see links to a figure, or to the panel with the given letter.
func (n Namer) see(text, figure, panel string) report.Link {
	return report.Link{Text: text, Figure: n.Prefix + figure, Panel: panel}
}

// test is one of the paper's claims, and the estimate that decides it.
type test struct {
	shownIn, says, quantity string
	estimate                stats.Estimate
	low, high               float64 // where the claim puts the estimate
}

var unbounded = math.Inf(1)

func (t test) measured() string { return t.quantity + ": " + interval(t.estimate) + "." }

func (t test) claim(see ...report.Link) report.Claim {
	within := verdict.Within(t.estimate, t.low, t.high)
	return report.Claim{Says: t.says, Measured: t.measured(), Verdict: within, See: see}
}

// table holds the numbers that claims quote, and that a curve does not print.
func (n Namer) table(name, title string, tests []test) report.Table {
	table := report.Table{
		Name: n.Prefix + name, Caption: title + n.TitleSuffix + ". " + units, Header: []string{"Quantity", "Estimate"},
	}
	for _, t := range tests {
		table.Rows = append(table.Rows, []string{t.shownIn + ". " + t.quantity, interval(t.estimate)})
	}
	return table
}

func panel(title string, x figure.Axis, yLabel string, series ...figure.Series) figure.Panel {
	return figure.Panel{Title: title, X: x, Y: figure.Axis{Label: yLabel}, Series: series}
}

func interval(e stats.Estimate) string { return report.Interval(e, 2) }

// shares returns n evenly spaced values from 0 to 1.
func shares(n int) []float64 { return floats.Span(make([]float64, n), 0, 1) }

const units = "Differences of typicality are in natural log units, with 95% intervals."

const blendLessParents = "The even blend less its parents"
