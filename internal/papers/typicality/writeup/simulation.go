package writeup

import (
	"fmt"
	"slices"

	"beholder/internal/papers/typicality/abstract"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
)

// Offsets are added to the bars of Figs 1f and 2c. They change no contrast.
type Offsets struct{ Familiar, Group float64 }

// PaperOffsets are the ones that the paper adds.
var PaperOffsets = Offsets{Familiar: 6, Group: 2}

// Simulation is a run of the abstract model, ready to be shown.
type Simulation struct {
	*abstract.Results
	Offsets Offsets
	Namer
}

// Report returns the page that `beholder simulate` writes.
func (s Simulation) Report() report.Report {
	r := report.Report{
		Command: "simulate", Title: "The typicality model, simulated",
		Lead: Paper + " assume that a face is liked when it is probable along the features that a task makes one " +
			"attend to. These simulations show what follows from that.",
		Findings: s.Findings(), Figure: new(s.blends()), Methods: []string{s.Methods()}, Summary: s.Results,
	}
	tested, figures := s.Analyses()
	r.Fold("The paper's claims", append([]report.Block{report.Paragraph(verdict.Rule)}, tested...)...)
	r.Fold("The other figures", slices.Delete(figures, 1, 2)...)
	return r
}

// Findings says in plain sentences what the simulations show.
func (s Simulation) Findings() []report.Finding {
	c := s.claims()
	averages, strangers, firstReading, secondReading, groups := c[0], c[1], c[2], c[3], c[4]
	familiar := report.Finding{
		Text:    "In simulations, blends of familiar faces are less typical than their parents.",
		Verdict: verdict.All(firstReading.Verdict, secondReading.Verdict), See: firstReading.See,
	}
	if firstReading.Verdict != secondReading.Verdict {
		familiar.Text += " The answer depends on how a face is recognised, which the paper describes in two ways."
	}
	return []report.Finding{{
		Text: "In simulations, blends of strangers are more typical than their parents, and a task that sorts " +
			"faces into groups makes mixed blends less typical than unmixed ones.",
		Verdict: verdict.All(averages.Verdict, strangers.Verdict, groups.Verdict),
		See:     slices.Concat(strangers.See[:1], groups.See),
	}, familiar}
}

func (s Simulation) tests() []test {
	most, c := len(s.Averages), s.Curves
	return []test{{
		"1b", "The more faces go into an average, the more typical it is.",
		fmt.Sprintf("The average of %d faces less one face", most),
		s.Averages[most-1].Less(s.Averages[0]), 0, unbounded,
	}, {
		"1c", "Blends of strangers are more typical than their parents.",
		blendLessParents + ", for strangers", c[abstract.Strangers].Gain, 0, unbounded,
	}, {
		"1f", "Blends of familiar faces are less typical than their parents. " +
			"First reading: a face is recognised from all its features, as in the paper's section 3.1.1.",
		blendLessParents + ", for familiar faces", c[abstract.Familiar].Gain, -unbounded, 0,
	}, {
		"1f", "The same claim. " +
			"Second reading: a face is recognised only from the features attended to, as in its section 2.",
		blendLessParents + ", in the second reading", c[abstract.FamiliarInSubspace].Gain, -unbounded, 0,
	}, {
		"2c", "After a task that sorts faces into groups, mixed blends fall below same-group blends.",
		"Mixed less same-group blends, after the task",
		c[abstract.MixedGroupTask].Middle().Less(c[abstract.SameGroupTask].Middle()), -unbounded, 0,
	}}
}

// Analyses sets each of the paper's claims about the abstract model beside its test. It also gives Figs 1b, 1c, 1f,
// 2c and 5, with the table of their numbers.
func (s Simulation) Analyses() (tested, figures []report.Block) {
	prediction, ages := s.ageTask(s.Age, true)
	averages, blends := s.averages(), s.blends()
	const near = " The simulated means are within %.4f of the closed form in Fig 1b, and within %.4f in Fig 1c."
	footnote := report.Paragraph(units + fmt.Sprintf(near, gap(averages), gap(blends)))
	return []report.Block{append(s.claims(), prediction), footnote}, []report.Block{
		s.figure(averages), s.figure(blends), s.figure(s.familiar()), s.figure(s.groups()),
		s.table(simulationTable, "The numbers of Figs 1 and 2", s.tests()), ages,
	}
}

const simulationTable = "table-simulation"

func (s Simulation) claims() (claims report.Claims) {
	for _, t := range s.tests() {
		toFigure := s.see("Fig "+t.shownIn, "fig"+t.shownIn, "")
		claims = append(claims, t.claim(toFigure, s.see("Table", simulationTable, "")))
	}
	return claims
}

// Methods gives every parameter.
func (s Simulation) Methods() string {
	p := s.Parameters
	return fmt.Sprintf("Faces have %d dimensions and are judged in %d. Each mean is over %d trials (seed %d), "+
		"with a 95%% interval. ", p.Dims, p.Subspace, p.Trials, p.Seed) +
		"Strangers are drawn from N(0, I) and judged in a new random subspace each trial. " +
		fmt.Sprintf("Two groups lie at ±%g, with a standard deviation of %g, on one dimension; a group task "+
			"attends to that dimension and to random others. ", p.GroupMean, p.GroupSD) +
		fmt.Sprintf("%d familiar faces make up a share %g of all faces, and each is remembered by its %d most "+
			"extreme dimensions, to within %g. ", p.Familiar, p.FamiliarShare, p.Features, p.FeatureSD) +
		"Their blends are judged on the parents' most extreme dimensions: two in the paper's caption, one in its " +
		fmt.Sprintf("text. The %d synthetic ages are normal, with mean %g and standard deviation %g. ",
			p.Ages, p.AgeMean, p.AgeSD) +
		"The paper's Figs 1a, 1d, 1e, 2a and 2b show other studies' photos and ratings, and are not redrawn."
}
