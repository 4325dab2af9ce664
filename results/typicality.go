package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beholder/internal/papers/typicality/facestudy"
	"beholder/internal/papers/typicality/writeup"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
)

// typicalityStudies are the second paper's part of the page.
type typicalityStudies struct {
	simulation writeup.Simulation
	sets       []faceSet
}

// faceSet is a study that has ratings and sparsity.
type faceSet struct {
	name string
	writeup.Study
}

// typicalityPrefix keeps figures apart from the first paper's.
const typicalityPrefix = "typicality-"

const citedTypicality = "For comparison, the sparsity paper cites a later study in which typicality explained 15% " +
	"of the variance, which is r = 0.39."

var togetherTable = pageFigure{"table-together", "Table F"}

func loadTypicality() (typicalityStudies, error) {
	read := func(name string, summary any) error {
		data, _ := summaries.ReadFile("typicality/" + name + ".json") // one that is missing fails to parse
		return json.Unmarshal(data, summary)
	}
	s := typicalityStudies{simulation: writeup.Simulation{Offsets: writeup.PaperOffsets, Prefix: typicalityPrefix}}
	err := read("simulation", &s.simulation.Results)
	for _, name := range []string{"London", "SCUT"} {
		file, faces := strings.ToLower(name), new(facestudy.Study)
		err = errors.Join(err, read(file, faces))
		named := writeup.Study{Study: faces, Prefix: typicalityPrefix + file + "-", TitleSuffix: " (" + name + ")"}
		s.sets = append(s.sets, faceSet{name, named})
	}
	return s, err
}

// Findings says at a glance what holds.
func (s typicalityStudies) Findings() []report.Finding {
	dip := report.Finding{Text: "On real faces, blends across two categories are less typical than their parents " +
		"once a task sorts faces into those categories."}
	var tests []verdict.Verdict
	var outcomes, ratings []string
	for _, set := range s.sets {
		var ofSet []verdict.Verdict
		for _, task := range set.Tasks() {
			claim := task.Dip()
			claim.See[0].Text = set.name + ", " + task.Column
			ofSet, dip.See = append(ofSet, claim.Verdict), append(dip.See, claim.See[0])
		}
		tests = append(tests, ofSet...)
		outcomes = append(outcomes, set.name+": "+strings.ToLower(string(verdict.All(ofSet...)))+".")
		slope, direction := set.Ratings.Metrics[0].Layers[0].Points, "ratings do not clearly follow typicality"
		if slope.Low > 0 {
			direction = "typical faces are rated higher"
		} else if slope.High < 0 {
			direction = "typical faces are rated lower"
		}
		ratings = append(ratings, fmt.Sprintf("%s: %s, at %s points for each SD (r = %s).",
			set.name, direction, report.Interval(slope, 2), report.Number(set.Ratings.Correlation.Value, 2)))
	}
	dip.Text, dip.Verdict = dip.Text+" "+strings.Join(outcomes, " "), verdict.All(tests...)
	liked := report.Finding{
		Text: "That typical faces are liked is the typicality paper's assumption, not its finding, so it gets no " +
			"verdict. " + strings.Join(ratings, " ") + " " + citedTypicality,
		See: append(see(togetherTable), report.Link{Text: "Ratings", Figure: typicalityPrefix + "ratings"}),
	}
	return append(s.simulation.Findings(), dip, liked)
}

// Sections returns the model's, the real faces' and one that sets both papers side by side.
func (s typicalityStudies) Sections() []report.Section {
	theory := report.Paragraph(writeup.Paper + " assume that a face is liked when it is typical, and that a task " +
		"changes which features count. That is why blends are usually liked (beauty in averageness), but not when " +
		"they blend known faces, or categories that one has just been sorting (ugliness in averageness).")
	tested, figures := s.simulation.Analyses()
	model := slices.Concat([]report.Block{theory}, tested, figures)
	faces := []report.Block{report.Paragraph("The paper built its space from 597 faces of the Chicago Face Database. " +
		"Here its analyses run on other sets.")}
	for _, set := range s.sets {
		faces = append(faces, report.Heading(set.name), report.Paragraph(set.About()))
		for _, section := range set.Analyses().Sections {
			faces = append(faces, section.Blocks...)
		}
	}
	faces = append(faces, report.Heading("How faces are held out"), report.Paragraph(writeup.Methods))
	return []report.Section{
		{Title: "Typicality: the model", Blocks: append(model, report.Paragraph(s.simulation.Methods()))},
		{Title: "Typicality: real faces", Blocks: faces},
		{Title: "Typicality and sparsity together", Blocks: s.together()},
	}
}

func (s typicalityStudies) together() []report.Block {
	binned := report.Figure{
		Name: typicalityPrefix + "ratings", Title: "Ratings against typicality",
		Caption: "Each panel has the faces in equal groups, from the least typical to the most, " +
			"and each group's mean rating with its 95% interval.",
	}
	var t report.Tidy
	for _, set := range s.sets {
		r := set.Ratings
		t.Row().Show("Predictors", set.name)
		for _, model := range r.Metrics[0].Models {
			t.Show(r.Describe(model.Name), report.PercentInterval(model.Estimate()))
		}
		for _, gain := range r.Metrics[0].Gains {
			t.Show(r.Question(gain), report.PercentInterval(gain.Estimate()))
		}
		t.Show("Rating points for each SD of typicality", report.Interval(r.Metrics[0].Layers[0].Points, 2))
		t.Show("Correlation with typicality, r", report.Interval(r.Correlation, 2), "Faces", fmt.Sprint(r.Images))
		binned.Panels = append(binned.Panels, figure.Panel{
			Title:  set.name + ": r = " + report.Interval(r.Correlation, 2),
			X:      figure.Axis{Label: "Typicality (percentile)", Max: 100},
			Y:      figure.Axis{Label: "Mean " + r.Rating},
			Series: []figure.Series{figure.Series{Kind: figure.Points, X: r.Percentiles}.With(r.Means...)},
		})
	}
	return []report.Block{
		report.Paragraph("Each paper has its own measure of the cost of encoding, and neither tests the other's. " +
			"Here both predict the same ratings. London's portraits share one studio; SCUT's vary in pose, " +
			"expression and light, which typicality cannot tell from features."),
		togetherTable.table("Held-out R² (%), what each predictor adds to the other, in points, and how ratings "+
			"follow typicality, with 95% intervals. "+citedTypicality, transposed(t.Table(""))),
		binned,
		report.Paragraph("The models are ridge regressions on the same folds, and sparsity is the Gini index of each " +
			"layer. " + s.sets[0].Ratings.Origin()),
	}
}
