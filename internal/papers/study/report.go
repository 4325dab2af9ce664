package study

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

// Report opens with the findings and one figure, and folds the rest away.
func (s *Study) Report() report.Report {
	lead := fmt.Sprintf("%d images. Brackets hold 95%% intervals. %s", s.Images, s.data.Standing)
	r := report.Report{
		Command: "study", Title: s.words().title + " " + s.Rating, Lead: strings.TrimSpace(lead),
		Findings: s.findings(), Notes: s.Notes, Methods: s.methods(), Summary: s.Summary,
	}
	if !s.data.options.NameRaters {
		r.Raters = s.data.identifiers
	}
	figures := s.figures(0)
	r.Figure = &figures[0]
	r.Fold("What each set of predictors explains", s.table1(0)...)
	r.Fold("Slopes", s.slopeBlocks(0, figures[1:])...)
	if s.Components != nil {
		r.Fold("Principal components", s.componentBlocks()...)
	}
	if s.Classic != nil {
		r.Fold("Classic measures", s.classicBlocks()...)
	}
	if s.Coefficients != nil {
		r.Fold("Covariates", s.coefficientBlocks()...)
	}
	if s.Comparison != nil {
		r.Findings, r.Methods = append(r.Findings, s.comparisonFinding()), append(r.Methods, s.comparisonMethods())
		r.Fold("Groups", s.comparisonBlocks()...)
	}
	if s.taste != nil {
		s.taste.AddTo(&r)
	}
	for i := 1; i < len(s.Metrics); i++ {
		blocks := append(s.table1(i), s.slopeBlocks(i, s.figures(i))...)
		r.Fold("The same for the "+s.label(s.Metrics[i].Metric), blocks...)
	}
	r.Fold("Which figure to quote", s.whichToQuote())
	r.Fold("Data", s.exports()...)
	return r
}

// fileName is plain for the first metric, and ends in the name of any other.
func (s Summary) fileName(name string, metric int) string {
	if metric > 0 {
		return name + "-" + s.Metrics[metric].Metric
	}
	return name
}

// total includes the covariates, if there are any.
func (s Score) total() float64 { return *cmp.Or(s.WithCovariates, &s.R2) }

// endRow shows a score, and adds the total R² if that is another.
func (s Summary) endRow(t *report.Tidy, score Score) {
	t.Show(s.r2Label()+" (%)", report.PercentInterval(score.Estimate()))
	if t.Show("Paper-style R²", report.Percent(score.R2Paper)); s.CovariateNames != nil {
		t.Put("r2_with_covariates", score.total()).Show("With the covariates", report.Percent(score.total()))
	}
}

func (s Summary) table1(metric int) []report.Block {
	var models, intervals report.Tidy
	m := s.Metrics[metric]
	for _, row := range m.Models {
		models.Row().Put("model", row.Name, "r2", row.R2, "r2_paper", row.R2Paper)
		s.endRow(models.Show("Predictors", s.Describe(row.Name)), row.Score)
		intervals.Row().Put("model", row.Name, "minus", nil, "r2", row.R2, "low", row.Low, "high", row.High,
			"permutation_p", nil, "repeats", row.Repeats)
		if row.P > 0 {
			intervals.Put("permutation_p", row.P)
			models.Show("Permutation p", report.P(row.P))
		}
	}
	for _, g := range m.Gains {
		intervals.Row().Put("model", g.Model, "minus", g.Over, "r2", g.Value, "low", g.Low, "high", g.High,
			"repeats", m.Models[0].Repeats)
		intervals.Show("Question", s.Question(g), "Difference", report.PercentInterval(g.Estimate()))
	}
	caption := "Table 1. Variance explained. The permutation p asks whether the predictors are related to " +
		"the ratings at all."
	if s.CovariateNames != nil {
		caption += " Every row but the last shows what it adds to the covariates."
	}
	return []report.Block{
		models.Table(caption),
		intervals.Table("What one set adds to another, in points of held-out R², paired image by image."),
		models.File(s.fileName("table1", metric)+".csv", "holds Table 1, as fractions."),
		intervals.File(s.fileName("intervals", metric)+".csv", "adds intervals, p values and differences."),
	}
}

func (s Summary) layerTable(metric int) (t *report.Tidy) {
	t = new(report.Tidy)
	for _, l := range s.Metrics[metric].Layers {
		t.Row().Put("layer", l.Layer, "r2", l.Estimate(), "r2_paper", l.R2Paper, "r2_in_sample", l.InSample,
			"slope", l.Slope, "std_error", l.StdError, "p", l.P, "p_holm", l.HolmP, "slope_points", l.Points,
			"std_error_points", l.PointsStdError, "std_error_ols", l.OLSStdError, "p_ols", l.OLSP)
		t.Show(s.unitTitle(), l.Layer, "Slope in "+s.points(), report.Interval(l.Points, s.decimals()))
		t.Show("On the paper's scale", report.Number(l.Slope, 3), "p", report.P(l.P), "Corrected p", report.P(l.HolmP))
		s.endRow(t, l.Score)
	}
	return t
}

func (s Summary) slopeBlocks(metric int, figures []report.Figure) []report.Block {
	blocks := []report.Block{s.layerTable(metric).Table("Slopes are for one standard deviation.")}
	if s.Subject == Sparsity {
		blocks = append(blocks, report.Paragraph("A slope may have either sign. Dibot et al. predicted that sparser "+
			"pictures are liked more, and rejected that: the sign changed with the layer and the set."))
	}
	for _, f := range figures {
		blocks = append(blocks, f)
	}
	return blocks
}

func (s Summary) componentBlocks() []report.Block {
	var t, counts report.Tidy
	for i, l := range s.Components {
		counts.Row().Put("layer", l.Layer, "components", l.Count)
		t.Row().Put("layer", l.Layer, "components", l.Count, "r2", l.Estimate(), "r2_paper", l.R2Paper,
			"sparsity_r2", s.Metrics[0].Layers[i].Estimate())
		s.endRow(t.Show("Layer", l.Layer, "Components", strconv.Itoa(l.Count)), l.Score)
	}
	return []report.Block{
		t.Behind(report.Figure{
			Name: "fig2", Title: "Fig 2. Ratings against the principal components of each layer",
			Caption: "Ridge regression on the components that hold 80% of a layer's variance, " +
				"beside the line on that layer's sparsity, with 95% intervals.",
			Panels: []figure.Panel{s.ComponentPanel("")}, Width: 175, PanelHeight: 75,
		}),
		t.Table("S1 Table. How many components hold 80% of each layer's variance, and what they explain."),
		counts.File("tableS1.csv", "holds the counts."),
	}
}

func (s Summary) coefficientBlocks() []report.Block {
	var t report.Tidy
	for _, c := range s.Coefficients {
		t.Row().Put("term", c.Term).Show("Covariate", c.Term)
		add := func(e *stats.Coefficient, suffix, title string) {
			if putSlope(&t, "coefficient", suffix, e); e != nil {
				// Three significant digits, since a covariate's unit may be a year or a pixel.
				text := fmt.Sprintf("%.3g (%.3g to %.3g)", e.Value, e.Low, e.High)
				t.Show("Coefficient"+title, strings.ReplaceAll(text, "-", "−"), "p"+title, report.P(e.P))
			}
		}
		add(c.Alone, "", "")
		add(c.Beside, "_beside_"+s.words().key, " beside "+s.words().name)
	}
	return []report.Block{
		t.Table("The change in " + s.points() + " for one more of a covariate's units, or for one label against the " +
			"first, with the other covariates held constant. It is left out where the other predictors determine " +
			"that covariate, or are too many for these images."),
		t.File("covariates.csv", "holds the coefficients."),
	}
}

// putSlope leaves the cells empty if there is no slope.
func putSlope(t *report.Tidy, name, suffix string, e *stats.Coefficient) {
	e = cmp.Or(e, &stats.Coefficient{Estimate: nothing, StdError: math.NaN(), P: math.NaN()})
	t.Put(name+suffix, e.Value, "low"+suffix, e.Low, "high"+suffix, e.High)
	t.Put("std_error"+suffix, e.StdError, "p"+suffix, e.P)
}
