package writeup

import (
	"fmt"

	"beholder/internal/papers/typicality/empirical"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
)

func (s Study) blendsFigureName() string {
	if s.Blends.Simulated {
		return "fig4-simulated"
	}
	return "fig4"
}

func (s Study) blendsClaim() report.Claim {
	b := s.Blends
	claim := report.Claim{
		Says: fmt.Sprintf("A task lowers the ratings of the blends that it makes atypical; the paper found r = %.2f.",
			empirical.PaperCorrelation),
		Measured: "The shift in rating correlates with typicality at r = " + interval(b.Correlation) + ".",
		Verdict:  verdict.Above(b.Correlation, 0),
		See:      []report.Link{s.see("Fig 4", s.blendsFigureName(), "")},
	}
	if b.Simulated {
		claim.Measured, claim.Verdict = simulatedWarning(b), verdict.Untested
	}
	return claim
}

func (s Study) blendBlocks() (blocks []report.Block) {
	b, title, rating := s.Blends, "Fig 4. Blends rated with and without a task", "Rating"
	if b.Simulated {
		title, rating = "Fig 4, tested on simulated ratings", "Simulated rating"
		blocks = append(blocks, report.Note(simulatedWarning(b)))
	}
	var positions []float64
	whole, inTask := figure.Series{Colour: figure.Green}, figure.Series{Colour: figure.Purple}
	noTask, afterTask, effect := whole, inTask, figure.Series{Colour: figure.Blue}
	noTask.Name, afterTask.Name = "no task", "after the task"
	for _, step := range b.Steps {
		positions = append(positions, step.Position.Value)
		whole.Add(step.Weight, step.Whole)
		inTask.Add(step.Weight, step.InTask)
		noTask.Add(step.Weight, step.NoTask)
		afterTask.Add(step.Weight, step.AfterTask)
		effect.Add(step.Weight, step.Shift)
	}
	share, shift := shareAxis(b.Categories), "Shift in rating"
	return append(blocks, s.figure(report.Figure{
		Name: s.blendsFigureName(), Title: title, Columns: 3, PanelHeight: 56,
		Caption: fmt.Sprintf("%d blends of %d pairs, each pair judged by a discriminant of %s fitted without it. "+
			"A: the blends' mean places among the space's faces. B and C: what the model predicts without and with "+
			"the task. D to F: the ratings, and how the task shifts them. In the paper, A is Fig 4b, B is 4c, C is 4d "+
			"and E is 4e; 4a shows its stimuli. In F, r = %s, where the paper found %.2f.",
			b.Blends, b.Pairs, b.Column, interval(b.Correlation), empirical.PaperCorrelation),
		Panels: []figure.Panel{
			withBlends(histogram("The discriminant", s.Study.Tasks[0].Labelled.Spread, b.Categories), positions),
			panel("Model, no task", share, typicalityLabel, whole),
			panel("Model, task", share, typicalityLabel, inTask),
			panel(rating+"s", share, rating, noTask, afterTask),
			panel("The task's effect", share, shift, effect),
			{
				Title:  "Blend by blend",
				X:      figure.Axis{Label: "Typicality in the task"},
				Y:      figure.Axis{Label: shift, Rules: []float64{0}},
				Series: []figure.Series{{Kind: figure.Points, X: b.Typicality, Y: b.Shift}},
			},
		},
	}))
}

func simulatedWarning(b *empirical.BlendStudy) string {
	return fmt.Sprintf("Fig 4's ratings are simulated, as the paper's are not public. They were built to have "+
		"r = %.2f and the analysis finds %s, which tests the analysis and is no evidence for the model.",
		empirical.PaperCorrelation, interval(b.Correlation))
}
