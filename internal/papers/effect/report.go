package effect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/publish/report"
)

// Report lays the experiment out, with effect.csv.
func (e *Experiment) Report() report.Report {
	page := report.Report{
		Command: "study", Title: "The effect of " + e.Series[0].called, Lead: e.Series[0].lead(), Figure: e.figure(),
		Notes: e.Notes, Methods: e.methods(), Summary: e, Raters: e.identifiers,
	}
	var checks []report.Block
	var changes report.Tidy
	var headlines, further []string
	for _, s := range e.Series {
		check := s.checkStimuli(&changes)
		if table := changes.Table(s.titled("How each measure changed from the source")); len(table.Rows) > 0 {
			checks = append(checks, table)
		}
		headlines = append(headlines, s.titled(s.headline()))
		for _, text := range []string{s.ruledOut(), s.contrastsFinding(), s.sideFinding(), check} {
			if text != "" {
				further = append(further, s.titled(text))
			}
		}
	}
	for _, s := range e.Differences {
		headlines = append(headlines, strings.TrimPrefix(s.manipulation+": "+s.differenceFinding(), ": "))
	}
	if len(e.Series) > 1 {
		const caution = "An effect that is clear in one series and not in another need not differ between them."
		further = append(further, caution)
	}
	for _, text := range append(headlines, further...) {
		page.Findings = append(page.Findings, report.Finding{Text: text})
	}
	page.Sections = []report.Section{{Title: "Estimates", Blocks: e.estimates()}}
	if checks != nil {
		checks = append(checks, changes.File("confounds.csv", "holds these figures."))
	}
	page.Fold("Manipulation check and confounds", checks...)
	page.Fold("Planning a replication", e.powerBlocks()...)
	page.Fold("How the sheet was read", report.Paragraph(page.Numbered(strings.Join(e.Reading, " "))))
	return page
}

func (e *Experiment) all() []*Series { return slices.Concat(e.Series, e.Differences) }

func (s *Series) lead() string {
	lead := fmt.Sprintf("%d answers (%s) about %d sources", len(s.all), s.table.Question, len(s.sources))
	if s.table.Raters != nil {
		lead += ", from " + report.Counted(len(s.table.Raters), "rater")
	}
	if s.Name != "" && !s.several {
		lead += ", in the series " + s.Name
	}
	return lead + "."
}

func (s *Series) titled(text string) string {
	if s.several {
		return s.Name + ": " + text
	}
	return text
}

func (d *design) unit() string {
	if d.table.IsChoice() {
		return "log odds"
	}
	return "rating points"
}

// decimals shows the first digit of an error.
func decimals(stdError float64) int {
	return int(min(12, max(2, -math.Floor(math.Log10(math.Abs(stdError))))))
}

func (e Estimate) interval() string { return report.Interval(e.Estimate, decimals(e.StdError)) }

// rows lists the estimates, with NaN for what would mislead: a size for many conditions, or a mean's test against 0.
func (s *Series) rows() []Estimate {
	none, rows := math.NaN(), []Estimate{s.Effect}
	if s.Test != nil {
		e := &rows[0]
		e.Term, e.Value, e.Low, e.High, e.StdError, e.Freedom = s.term(), none, none, none, none, s.Test.Within
	}
	if s.SideBias != nil {
		rows = append(rows, *s.SideBias)
	}
	rows = slices.Concat(rows, s.Contrasts, s.Covariates)
	for _, mean := range s.Means {
		mean.P, mean.HolmP = none, none
		rows = append(rows, mean)
	}
	return rows
}

// estimates has a table for each series. Its file starts with each one's effect, and the differences between groups.
func (e *Experiment) estimates() (blocks []report.Block) {
	var effects, rest [][]any
	for _, s := range e.all() {
		var t report.Tidy
		var rows [][]any
		for _, e := range s.rows() {
			rows = append(rows, []any{e.Term, e.Value, e.Low, e.High, e.P, e.StdError, e.Freedom, e.HolmP, s.Name})
			t.Row().Show("Term", e.Term, "Estimate", "", "df", report.Number(e.Freedom, 1))
			if !math.IsNaN(e.Value) {
				t.Show("Estimate", e.interval())
			}
			if !math.IsNaN(e.P) {
				t.Show("Corrected p", report.P(e.HolmP))
			}
		}
		caption := "The confirmatory test and then the rest, in " + s.unit() + " with 95% intervals"
		blocks = append(blocks, t.Table(s.titled(caption)))
		effects, rest = append(effects, rows[0]), append(rest, rows[1:]...)
	}
	header := []string{"term", "estimate", "low", "high", "p", "std_error", "df", "p_holm", "series"}
	return append(blocks, report.CSV("effect.csv", "holds these estimates.", header, append(effects, rest...)))
}

func (e *Experiment) methods() []string {
	model := "Ratings were analysed with a linear mixed model, fitted by restricted maximum likelihood, and tests " +
		"used Satterthwaite's degrees of freedom."
	if e.Choices {
		model = "Choices of the left picture were analysed with a logistic mixed model, fitted by Laplace's " +
			"approximation. Each predictor was the left picture's less the right's, so the intercept is the bias to " +
			"the left. Wald tests were referred to t on v degrees of freedom, with their variance times 1 + 1/v; " +
			"v was Satterthwaite's value over the random effects' share of that variance, less 1."
	}
	if e.Within != "" {
		model += " The predictor was centred in each source, and the sources' means were a covariate if they varied."
	}
	if e.Differences != nil {
		model += " The groups (by) were compared by an interaction, with covariates that could act differently in each."
	}
	for _, s := range e.all() {
		model += " " + s.titled(fmt.Sprintf("With x for %s, the model was %s.", e.Vary, s.Formula))
	}
	const rest = "Each mean, and each difference between two conditions, came from such a model of those conditions " +
		"alone. Holm's method corrected the differences for their number, and the confirmatory test for the number " +
		"of series. Shams had no part in that test, unless they were the only control."
	return []string{model, rest}
}
