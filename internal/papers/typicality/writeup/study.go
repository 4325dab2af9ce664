package writeup

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/papers/typicality/facestudy"
	"beholder/internal/publish/report"
	"beholder/internal/publish/table"
	"beholder/internal/publish/verdict"
)

// Study is the analyses of one face space, ready to be shown.
type Study struct {
	*facestudy.Study
	Namer
}

// Report returns the page that `beholder faces study` writes: that of the ratings, with the paper's own analyses.
func (s Study) Report() report.Report {
	r := report.Report{Title: "Typicality in a face space"}
	r.Fold("Data")
	if s.Ratings != nil {
		r = s.Ratings.Report()
		r.Methods[0] += " " + Paper + " assume that typical faces are liked, " +
			"so the ratings give no verdict on their claims."
	}
	r.Command, r.Summary, r.Notes = "faces study", s.Study, append(r.Notes, s.Notes...)
	r.Lead = strings.TrimSpace(r.Lead + " The face space has " + s.About())

	own := s.Analyses()
	r.Findings, r.Methods = append(r.Findings, own.Findings...), append(r.Methods, Methods)
	claims, tasks, data := &own.Sections[0], &own.Sections[1], &r.Sections[len(r.Sections)-1]
	if claims.Blocks != nil {
		claims.Blocks = slices.Insert(claims.Blocks, 0, report.Block(report.Paragraph(verdict.Rule)))
	}
	if r.Figure == nil && tasks.Blocks != nil {
		r.Figure, tasks.Blocks = new(s.Tasks()[0].panels()), slices.Delete(tasks.Blocks, 1, 2)
	}
	data.Blocks = slices.Insert(data.Blocks, 0, report.Block(s.faceFile()))
	// The sections on quoting, and on the data, stay last.
	r.Sections = slices.Insert(r.Sections, max(0, len(r.Sections)-2), own.Sections...)
	return r
}

// Analyses gives the findings of the paper's own analyses, and four sections: its claims, Fig 3, Fig 4 and Fig 5.
// A section has no blocks if its analysis lacked the input.
func (s Study) Analyses() (r report.Report) {
	var claims report.Claims
	var tested, tasks, blends, ages []report.Block
	for _, t := range s.Tasks() {
		r.Findings, claims = append(r.Findings, t.finding()), append(claims, t.claims()...)
		tasks = append(tasks, report.Paragraph(t.accuracy()), t.panels(), t.numbers())
	}
	if s.Blends != nil {
		c, blocks := s.ratedBlends()
		r.Findings = append(r.Findings, report.Finding{Text: c.Says + " " + c.Measured, Verdict: c.Verdict, See: c.See})
		claims, blends = append(claims, c), blocks
	}
	if s.Age != nil {
		c, predictions := s.ageTask(s.Age, s.SyntheticAges)
		claims, ages = append(claims, c), append(ages, predictions)
	}
	if claims != nil {
		const footnote = units + " The paper's Fig 3a shows its face model, and is not redrawn."
		tested = []report.Block{claims, report.Paragraph(footnote)}
	}
	r.Fold("The paper's claims", tested...)
	r.Fold("Tasks", tasks...)
	r.Fold("Rated blends", blends...)
	r.Fold("An age task", ages...)
	return r
}

// About describes the space.
func (s Study) About() string {
	return fmt.Sprintf("%d faces in %d dimensions. %s", s.Faces, s.Dimensions, s.Credit)
}

// Methods says how faces are held out.
const Methods = "A face is judged where it lands in a space built without it. " +
	"A task tells a column's two commonest categories apart along Fisher's discriminant, with a shrunken covariance " +
	"and one Gaussian a category. It is learned in up to ten folds, and judges only the fold that it has not seen; " +
	"both parents of a blend come from that fold. The control repeats all this with shuffled labels. " +
	"Intervals are 95%: Wilson's for accuracy, clustered by parent for blends, and otherwise from a bootstrap over " +
	"faces, all with the models held fixed. Under one Gaussian, a blend is always more typical than the mean of its " +
	"parents, so the peak without a task follows from the model. The dip along a discriminant does depend on the " +
	"faces. A little blending helps there too, so the curve is an M; the test against its shoulders is post hoc."

func (s Study) faceFile() report.Download {
	var rows [][]any
	for _, m := range s.Rated {
		rows = append(rows, []any{m.Name, m.Typicality, m.Rating, m.Key})
	}
	header := []string{"image", "typicality", "rating", table.KeyColumn}
	return report.CSV("faces.csv", "gives each face's held-out typicality.", header, rows)
}
