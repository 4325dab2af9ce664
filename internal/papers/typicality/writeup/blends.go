package writeup

import (
	"fmt"

	"beholder/internal/papers/typicality/empirical"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
)

// ratedBlends gives the paper's claim about rated blends, and Fig 4.
func (s Study) ratedBlends() (claim report.Claim, blocks []report.Block) {
	b, name, title, rating := s.Blends, "fig4", "Fig 4. Blends rated with and without a task", "Rating"
	claim = report.Claim{
		Says: fmt.Sprintf("A task lowers the ratings of the blends that it makes atypical; the paper found r = %.2f.",
			empirical.PaperCorrelation),
		Measured: "The shift in rating correlates with typicality at r = " + interval(b.Correlation) + ".",
		Verdict:  verdict.Above(b.Correlation, 0),
	}
	if b.Simulated {
		name, title, rating = "fig4-simulated", "Fig 4, tested on simulated ratings", "Simulated rating"
		claim.Measured = fmt.Sprintf("Fig 4's ratings are simulated, as the paper's are not public. They were built "+
			"to have r = %.2f and the analysis finds %s, which tests the analysis and is no evidence for the model.",
			empirical.PaperCorrelation, interval(b.Correlation))
		claim.Verdict, blocks = verdict.Untested, append(blocks, report.Note(claim.Measured))
	}
	claim.See = []report.Link{s.see("Fig 4", name, "")}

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
	return claim, append(blocks, s.figure(report.Figure{
		Name: name, Title: title, Columns: 3, PanelHeight: 56,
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
