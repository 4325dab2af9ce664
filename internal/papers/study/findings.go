package study

import (
	"fmt"
	"math"
	"slices"

	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

// findings says in plain sentences what the study found, by its first metric.
func (s *Study) findings() []report.Finding {
	var findings []report.Finding
	if layers := s.Metrics[0].Layers; len(layers) == 1 && s.Subject != Sparsity {
		findings = s.loneFindings(layers[0])
	} else {
		findings = []report.Finding{s.mainFinding(), s.layerFinding()}
	}
	for _, kind := range slices.Backward(rivalKinds) {
		if s.Metrics[0].Has(kind.alone) {
			findings = append(findings, s.rivalFinding(kind))
		}
	}
	return findings
}

func see(text, figure string) []report.Link { return []report.Link{{Text: text, Figure: figure}} }

func (s Summary) mainFinding() report.Finding {
	m := s.Metrics[0]
	all, alone := m.Model(s.All()), m.Model(Covariates)
	count := report.Counted(len(m.Layers), s.words().unit)
	answer, model := s.words().yes, s.label(m.Metric)+" of "+count
	if s.Subject == Columns {
		model = "regression on " + count
	}
	if all.Low <= 0 {
		answer = s.words().no
	}
	if !m.Has(Covariates) {
		const text = "%s. In images that the model has not seen, the %s explains %s."
		return report.Finding{Text: fmt.Sprintf(text, answer, model, ofVariance(all.Estimate()))}
	}
	return report.Finding{Text: fmt.Sprintf("%s beyond the covariates (%s). They explain %s, and the %s adds %s.",
		answer, report.And(s.CovariateNames), ofVariance(alone.Estimate()), model, all.addedToCovariates())}
}

// addedToCovariates gives the total where there is no gain to show, because even that is below 0.
func (s Score) addedToCovariates() string {
	if s.total() <= 0 && s.R2 == 0 {
		return "too little for them to predict new images together (R² " + report.Percent(s.total()) + "%)"
	}
	return added(s.Estimate())
}

// loneFindings lead with the slope, which for a single predictor is the test of whether it matters.
func (s Summary) loneFindings(line LayerSlope) []report.Finding {
	slope, name := line.Points, line.Layer
	all := s.Metrics[0].Model(s.All())
	answer := "Ratings do not clearly follow " + name
	if slope.Low > 0 {
		answer = "Ratings rise with " + name
	} else if slope.High < 0 {
		answer = "Ratings fall with " + name
	}
	if s.CovariateNames != nil {
		answer += ", with " + report.And(s.CovariateNames) + " held constant"
	}
	headline := fmt.Sprintf("%s: “%s” changes by %s %s for one standard deviation.",
		answer, s.Rating, report.Interval(slope, max(0, s.decimals()-1)), s.points())
	text := "In images that the model has not seen, " + name + " " + s.explains(all, RivalKind{singular: true}) + "."
	if (slope.Low > 0 || slope.High < 0) && all.Low <= 0 {
		text += " The slope is clear though that share is not: quote the slope for whether there is an effect, " +
			"and the share for how well it predicts."
	}
	return []report.Finding{{Text: headline}, {Text: text}}
}

func (s Summary) layerFinding() report.Finding {
	m, unit := s.Metrics[0], s.words().unit
	var effects []string
	for sign, ratings := range []string{"higher", "lower"} {
		clearOnes := slices.DeleteFunc(slices.Clone(m.Layers), func(l LayerSlope) bool {
			return l.HolmP >= stats.Significance || (l.Slope < 0) != (sign == 1)
		})
		if len(clearOnes) > 0 {
			effects = append(effects, ratings+" ratings in "+report.Counted(len(clearOnes), unit))
		}
	}
	if effects == nil {
		return report.Finding{Text: "Taken one at a time, no " + unit + " has a slope that is clear of chance."}
	}
	best, direction := m.BestLayer(), "higher"
	if best.Slope < 0 {
		direction = "lower"
	}
	return report.Finding{Text: fmt.Sprintf("Taken one %s at a time, a higher %s goes with %s. "+
		"The strongest is %s, where one standard deviation more goes with a rating %s %s %s.",
		unit, s.label(m.Metric), report.And(effects),
		best.Layer, report.Number(math.Abs(best.Points.Value), max(0, s.decimals()-1)), s.points(), direction)}
}

// explains words what a row of Table 1 explains.
func (s Summary) explains(row Model, subject RivalKind) string {
	if row.WithCovariates != nil {
		return subject.verb("add") + " to the covariates " + row.addedToCovariates()
	}
	return subject.verb("explain") + " " + ofVariance(row.Estimate())
}

func (s Summary) rivalFinding(kind RivalKind) (f report.Finding) {
	m, name := s.Metrics[0], s.words().name
	ours, theirs := m.Gain(s.Beside(kind), kind.alone), m.Gain(s.Beside(kind), s.All())
	who, them, they := kind.title, "it", "it"
	switch kind {
	case classicMeasures:
		const text = "The %d classic measures, such as symmetry, Fourier slope and complexity,"
		who = fmt.Sprintf(text, len(s.Classic.Measures))
		them, they, f.See = "them", "they", see("Figure", classicFigure)
	case leadingComponents:
		who = "The layers' features, as three principal components of each,"
		them, they, f.See = "them", "they", see("Fig 2", "fig2")
	}
	f.Text = fmt.Sprintf("%s %s. To %s, %s adds %s. To %s, %s %s %s.", who, s.explains(m.Model(kind.alone), kind),
		them, name, added(ours.Estimate()), name, they, kind.verb("add"), added(theirs.Estimate()))
	return f
}

func (s Summary) comparisonFinding() report.Finding {
	differing, tested := s.Comparison.Differing()
	f, unit := report.Finding{See: see("Figure", comparisonFigure)}, s.words().unit
	effect, groups := s.words().effect, fmt.Sprintf("groups of %s (by “%s”)", s.ByLevel, s.By)
	switch test := s.Comparison.Layers[0].Test; {
	case tested == 0:
		f.Text = "The " + groups + " are too small to test whether " + effect + " differs between them."
	case unit == "":
		differs := map[bool]string{true: "differs", false: "does not clearly differ"}[differing != nil]
		f.Text = fmt.Sprintf("%s %s between the %s: %s, p = %s.",
			capitalised(effect), differs, groups, report.F(test.FTest), report.P(test.P))
	case differing == nil:
		f.Text = "In no " + unit + " does " + effect + " clearly differ between the " + groups + "."
	default:
		f.Text = fmt.Sprintf("%s differs between the %s in %d of %s: %s.",
			capitalised(effect), groups, len(differing), report.Counted(tested, unit), report.And(differing))
	}
	if tested > 0 && slices.ContainsFunc(s.Comparison.Groups, func(g Group) bool { return g.Note != "" }) {
		f.Text += " Some groups are small; see the notes on them."
	}
	return f
}

// whichToQuote settles the pairs of figures that may seem to disagree.
func (s Summary) whichToQuote() report.List {
	paperStyle := "Quote paper-style R² only beside the figures of Dibot et al. It is computed as their scripts do"
	if chance := 1 / (float64(s.Pictures)/float64(s.Folds) - 1); s.CovariateNames == nil {
		paperStyle += ", and chance alone would give it about " + report.Percent(chance) + "% here"
	}
	list := report.List{
		"Quote held-out R² with its interval. It is the share of variance explained in images that the model " +
			"has not seen. Below 0, the predictors add only noise.",
		paperStyle + ".",
		"A small p value beside an R² near 0 is no contradiction: the predictors are related to the ratings, " +
			"but too weakly to predict new images. Quote both.",
		"Quote slopes in " + s.points() + ". The paper's scale stretches this set's range of ratings to 0–5, " +
			"so it cannot be compared between sets.",
	}
	add := func(applies bool, text string) {
		if applies {
			list = append(list, text)
		}
	}
	add(len(s.Metrics[0].Layers) > 1, "Quote the corrected p values. The strongest "+s.words().unit+
		" was picked after the fact, which flatters it.")
	add(s.CovariateNames != nil, "Each R² here is what the predictors add to the covariates. "+
		"Table 1 also gives the total.")
	add(s.Taste != nil && s.Taste.Layers != nil, "For a claim about people in general, quote the p values under "+
		"“Individual taste”. The others hold only for these raters.")
	add(len(s.Metrics) > 1, "The findings use the "+s.label(s.Metrics[0].Metric)+
		". Quote another metric as a check, and not in its place because it did better.")
	return list
}
