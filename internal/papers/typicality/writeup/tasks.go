package writeup

import (
	"fmt"
	"slices"

	"beholder/internal/face/typicality"
	"beholder/internal/papers/typicality/empirical"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/output"
	"beholder/internal/publish/report"
)

// Task is Fig 3 for one column.
type Task struct {
	*empirical.TaskStudy
	name string
	Namer
}

// Tasks lists the space's tasks.
func (s Study) Tasks() []Task {
	var names []string
	for _, t := range s.Study.Tasks {
		names = append(names, "fig3-"+t.Column)
	}
	tasks := make([]Task, len(names))
	for i, name := range output.SafeNames(names) {
		tasks[i] = Task{s.Study.Tasks[i], name, s.Namer}
	}
	return tasks
}

// tests ends with the Dip.
func (t Task) tests() []test {
	const twoModes = 2 // two like Gaussians have two peaks when their separation is above this
	const separation = "Separation, d′, on %s (two peaks need over 2)"
	by := "By " + t.Column + ": "
	return []test{{
		"A", by + "along a random axis, faces form one peak (the paper's Fig 3b).",
		fmt.Sprintf(separation, "a random axis"), t.RandomAxis.Separation, -twoModes, twoModes,
	}, {
		"B", by + "along the discriminant they form two (Fig 3c and 3d).",
		fmt.Sprintf(separation, "the discriminant"), t.Labelled.Spread.Separation, twoModes, unbounded,
	}, {
		"D", by + "with no task, mixed blends are more typical than their parents (Fig 3e and 3f).",
		blendLessParents + ", in the whole space", t.Whole.Gain, 0, unbounded,
	}, {
		"E", by + "so they are in a random subspace (stated, but not drawn).",
		blendLessParents + ", in a random plane", t.Random.Gain, 0, unbounded,
	}, {
		"F", by + "on the discriminant, mixed blends are less typical than their parents (Fig 3g and 3h).",
		blendLessParents + ", on the discriminant", t.Labelled.Curve.Gain, -unbounded, 0,
	}}
}

// bend follows the last of the tests, and gets no verdict.
func (t Task) bend() test {
	const quantity = "Post hoc, the even blend less the blends that are 80% one parent"
	return test{shownIn: "F", quantity: quantity, estimate: t.Labelled.Curve.Bend}
}

func (t Task) claims() (claims report.Claims) {
	for _, each := range t.tests() {
		toPanel := t.see("Panel "+each.shownIn, t.name, each.shownIn)
		claims = append(claims, each.claim(toPanel, t.see("Table", "table-"+t.name, "")))
	}
	claims[len(claims)-1].Measured += " " + t.bend().measured()
	return claims
}

// Dip is the claim that tests the faces, and not only the model.
func (t Task) Dip() report.Claim {
	claims := t.claims()
	return claims[len(claims)-1]
}

func (t Task) numbers() report.Table {
	return t.table("table-"+t.name, "The numbers of Fig 3, by "+t.Column, append(t.tests(), t.bend()))
}

func (t Task) accuracy() string {
	commoner := float64(slices.Max(t.Counts[:])) / float64(t.Counts[0]+t.Counts[1])
	return fmt.Sprintf("By %s, %d %s and %d %s faces are told apart %s of the time, held out. "+
		"Always guessing the commoner gives %s%%, and shuffled labels give %s.",
		t.Column, t.Counts[0], t.Categories[0], t.Counts[1], t.Categories[1],
		report.Share(t.Labelled.Accuracy), report.Percent(commoner), report.Share(t.Shuffled.Accuracy))
}

func (t Task) panels() report.Figure {
	curve := func(name string, colour figure.Colour, c typicality.BlendCurve) figure.Series {
		line := figure.Series{Name: name, X: shares(len(c.Blends)), Colour: colour, Dashed: colour == figure.Grey}
		return line.With(c.Blends...)
	}
	curves := func(title string, series ...figure.Series) figure.Panel {
		return panel(title, shareAxis(t.Categories), typicalityLabel, series...)
	}
	return t.figure(report.Figure{
		Name: t.name, Title: "Fig 3. Telling faces apart by " + t.Column, Columns: 3, PanelHeight: 56,
		Caption: fmt.Sprintf("A to C: where the faces lie along one axis. The discriminant is the direction that best "+
			"tells the categories apart, fitted without the faces shown; the dots in B are the mean places of the 11 "+
			"blends from one parent to the other. D to F: those blends' mean typicality over %d pairs, with 95%% "+
			"bands. In the paper, A is Fig 3b; B is 3c (group) and 3d (sex); D is 3e and 3f; and F is 3g and 3h.",
			t.Pairs),
		Panels: []figure.Panel{
			histogram("A random axis", t.RandomAxis, t.Categories),
			withBlends(histogram("The discriminant", t.Labelled.Spread, t.Categories), t.Labelled.BlendPositions),
			histogram("Shuffled labels", t.Shuffled.Spread, [2]string{"one label", "the other"}),
			curves("The whole space", curve("", figure.Green, t.Whole)),
			curves("A random plane", curve("", figure.Green, t.Random)),
			curves("The discriminant",
				curve("true labels", figure.Purple, t.Labelled.Curve),
				curve("shuffled", figure.Grey, t.Shuffled.Curve)),
		},
	})
}

func histogram(title string, spread empirical.Spread, names [2]string) figure.Panel {
	p := panel(title, figure.Axis{Label: "Position (standard deviations)"}, "Density")
	for k, density := range spread.Density {
		p.Series = append(p.Series, figure.Series{Name: names[k], Kind: figure.Bars, X: spread.Centres, Y: density})
	}
	return p
}

// withBlends marks positions in a row above a histogram's bars.
func withBlends(histogram figure.Panel, positions []float64) figure.Panel {
	height := 1.08 * slices.Max(slices.Concat(histogram.Series[0].Y, histogram.Series[1].Y))
	histogram.Series = append(histogram.Series, figure.Series{
		Name: "blends", Kind: figure.Points, Colour: figure.Black,
		X: positions, Y: slices.Repeat([]float64{height}, len(positions)),
	})
	return histogram
}

func shareAxis(categories [2]string) figure.Axis {
	return figure.Axis{Label: "From " + categories[0] + " to " + categories[1], Min: 0, Max: 1}
}

func (t Task) finding() report.Finding {
	const text = "The paper predicts that, after sorting faces by %s, blends of %s with %s faces are less " +
		"typical than their parents. " + blendLessParents + ": %s."
	dip := t.Dip()
	dip.See[0].Text = "Fig 3"
	return report.Finding{
		Text:    fmt.Sprintf(text, t.Column, t.Categories[0], t.Categories[1], interval(t.Labelled.Curve.Gain)),
		Verdict: dip.Verdict, See: dip.See,
	}
}
