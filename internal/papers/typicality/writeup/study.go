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

// Report returns the page that `beholder faces study` writes: that of the ratings, and then the paper's own analyses.
func (s Study) Report(software string) (r report.Report) {
	r.Title = "Typicality in a face space"
	if s.Ratings != nil {
		r = s.Ratings.Report()
		r.Title = "Typicality and " + s.Ratings.Rating
		r.Methods[0] += " " + Paper + " assume that typical faces are liked, " +
			"so the ratings give no verdict on their claims."
	}
	r.Command, r.Notes = "faces study", append(r.Notes, s.Notes...)
	r.Lead = strings.TrimSpace(r.Lead + " The face space has " + s.About())
	r.Summary = struct {
		summaryHead
		*facestudy.Study
	}{summaryHead{studyVersion, software}, s.Study}
	r.Findings, r.Methods = append(r.Findings, s.findings()...), append(r.Methods, Methods)

	ofRatings, tasks := r.Sections, s.TaskFigures()
	if r.Figure == nil && tasks != nil {
		r.Figure, tasks = new(s.Tasks()[0].panels()), slices.Delete(tasks, 1, 2)
	}
	last := max(0, len(ofRatings)-2) // those on quoting, and the data
	r.Sections = slices.Clone(ofRatings[:last])
	if claims := s.Claims(); claims != nil {
		r.Fold("The paper's claims", append([]report.Block{report.Paragraph(verdict.Rule)}, claims...)...)
	}
	r.Fold("Tasks", tasks...)
	r.Fold("Rated blends", s.BlendFigures()...)
	r.Fold("An age task", s.AgeFigures()...)
	if r.Sections = append(r.Sections, ofRatings[last:]...); s.Ratings == nil {
		r.Fold("Data")
	}
	data := &r.Sections[len(r.Sections)-1]
	data.Blocks = slices.Insert(data.Blocks, 0, report.Block(s.faceFile()))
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

func (s Study) findings() (findings []report.Finding) {
	for _, t := range s.Tasks() {
		findings = append(findings, t.finding())
	}
	if s.Blends != nil {
		claim := s.blendsClaim()
		text := claim.Says + " " + claim.Measured
		findings = append(findings, report.Finding{Text: text, Verdict: claim.Verdict, See: claim.See})
	}
	return findings
}

// Claims sets each of the paper's claims about real faces beside its test. It is nil if none was tested.
func (s Study) Claims() []report.Block {
	var claims report.Claims
	for _, t := range s.Tasks() {
		claims = append(claims, t.claims()...)
	}
	if s.Blends != nil {
		claims = append(claims, s.blendsClaim())
	}
	if s.Age != nil {
		claims = append(claims, ageTask{s.Age, s.SyntheticAges, s.Namer}.claim())
	}
	if claims == nil {
		return nil
	}
	const footnote = units + " The paper's Fig 3a shows its face model, and is not redrawn."
	return []report.Block{claims, report.Paragraph(footnote)}
}

// TaskFigures gives each task's accuracy, and then its Fig 3 and that figure's numbers.
func (s Study) TaskFigures() (blocks []report.Block) {
	for _, t := range s.Tasks() {
		blocks = append(blocks, report.Paragraph(t.accuracy()), t.panels(), t.numbers())
	}
	return blocks
}

// AgeFigures gives Fig 5, if there are ages.
func (s Study) AgeFigures() []report.Block {
	if s.Age == nil {
		return nil
	}
	return []report.Block{ageTask{s.Age, s.SyntheticAges, s.Namer}.predictions()}
}

func (s Study) faceFile() report.Download {
	var rows [][]any
	for _, m := range s.Rated {
		rows = append(rows, []any{m.Name, m.Typicality, m.Rating, m.Key})
	}
	header := []string{"image", "typicality", "rating", table.KeyColumn}
	return report.CSV("faces.csv", "gives each face's held-out typicality.", header, rows)
}
