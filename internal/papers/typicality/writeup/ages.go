package writeup

import (
	"fmt"

	"beholder/internal/face/typicality"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
)

// ageTask is the experiment that the paper proposes: its prediction, and Fig 5.
func (n Namer) ageTask(t *typicality.AgePrediction, synthetic bool) (report.Claim, report.Figure) {
	source := "real ages"
	if synthetic {
		source = "synthetic ages"
	}
	atBoundary := fmt.Sprintf("On %s, the boundary less %g years either side is %s for typicality, and %s for fluency.",
		source, t.Noise, interval(t.TypicalityAtBoundary), report.Number(t.FluencyAtBoundary, 2))
	claim := report.Claim{
		Says: "A prediction: if raters first judge age, liking will not dip at the boundary, as it would if " +
			"hard decisions lowered it.",
		Measured: "Nobody has run this experiment. " + atBoundary,
		Verdict:  verdict.Untested, See: []report.Link{n.see("Fig 5", "fig5", "")},
	}

	years := figure.Axis{Label: "Years (" + source + ")", Rules: []float64{t.Boundary}}
	ages := figure.Series{Kind: figure.Bars, X: t.BinAges, Y: t.BinShares, Colour: figure.Grey}
	fluency := figure.Series{X: t.Ages, Y: t.Fluency, Colour: figure.Orange}
	f := report.Figure{
		Name: "fig5", Title: "Fig 5. An age task, in which the two accounts predict opposite things", PanelHeight: 54,
		Caption: fmt.Sprintf("Predictions for the task “older than %g?”, on %s; the experiment has never been run. "+
			"Typicality is the log of a kernel density of the ages, with a 95%% bootstrap band. Fluency is the log "+
			"probability of the right answer when age is seen with an error of %g years; the paper only sketches it.",
			t.Boundary, source, t.Noise) + " " + atBoundary,
		Panels: []figure.Panel{
			panel("The ages", years, "Share of faces", ages),
			panel("Typicality account", years, typicalityLabel, figure.Series{X: t.Ages}.With(t.Typicality...)),
			panel("Disfluency account", years, "Fluency (log p)", fluency),
		},
		Header: []string{"age", "typicality", "low", "high", "fluency", "source"},
	}
	for i, e := range t.Typicality {
		f.Rows = append(f.Rows, []any{t.Ages[i], e.Value, e.Low, e.High, t.Fluency[i], source})
	}
	return claim, n.figure(f)
}
