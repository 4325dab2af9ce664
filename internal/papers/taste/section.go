package taste

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

const figureName = "taste"

// AddTo gives a report what the single ratings show: findings, methods, and a section with raters.csv.
func (a *Analysis) AddTo(r *report.Report) {
	blocks := []report.Block{report.Paragraph(fmt.Sprintf(
		"The rest of this report is about each image's mean rating. This part uses the %d single ratings of %d raters.",
		a.Ratings, a.Raters))}
	for _, note := range a.Notes {
		blocks = append(blocks, report.Note(note))
	}
	if a.Shares != nil {
		brief := a.Shares.sentence(func(e stats.Estimate) string { return report.Percent(e.Value) + "%" })
		r.Findings, r.Methods = append(r.Findings, report.Finding{Text: brief}), append(r.Methods, a.methods())
		blocks = append(blocks, report.Paragraph(a.Shares.sentence(report.Share)))
	}
	if a.Retest != nil {
		blocks = append(blocks, report.Paragraph(fmt.Sprintf(
			"When they saw an image again, %d raters agreed with themselves at a mean r of %s.",
			a.RetestRaters, report.Interval(*a.Retest, 2))))
	}
	if len(a.Layers) > 0 {
		see := []report.Link{{Text: "Figure", Figure: figureName}}
		r.Findings = append(r.Findings, report.Finding{Text: a.effectsSentence(), See: see})
		blocks = append(blocks, report.Paragraph(a.effectsSentence()+" Quote these p values for a claim about people "+
			"in general. A test on the mean ratings holds only for these very raters."))
		blocks = append(blocks, a.effectBlocks()...)
	}
	if a.OwnR2 != nil {
		blocks = append(blocks, a.ownFits())
	}
	r.Fold("Individual taste", append(blocks, a.ratersCSV())...)
}

func (s Shares) sentence(percent func(stats.Estimate) string) string {
	text := fmt.Sprintf("Of the variance in single ratings, %s is taste that the raters share, "+
		"%s is how high each rater scores everything", percent(s.Shared), percent(s.RaterLevel))
	if s.IndividualOrNoise != nil {
		const rest = ", and %s is individual taste or noise, which only repeated ratings could tell apart."
		return text + fmt.Sprintf(rest, percent(*s.IndividualOrNoise))
	}
	return text + fmt.Sprintf(", %s is individual taste, and %s is noise.", percent(*s.Individual), percent(*s.Noise))
}

func (a *Analysis) effectsSentence() string {
	var names []string
	for _, layer := range a.Layers {
		if layer.HolmP < stats.Significance {
			names = append(names, layer.Layer)
		}
	}
	switch {
	case len(a.Layers) == 1:
		return fmt.Sprintf("For new raters and new images, the slope of %s is %s, with p = %s.",
			a.Layers[0].Layer, report.Interval(a.Layers[0].Slope, 2), report.P(a.Layers[0].P))
	case names == nil:
		return "For new raters and new images, no " + a.data.Unit + " has an effect that is clear of chance."
	}
	return fmt.Sprintf("For new raters and new images, the effect holds in %d of %d %ss: %s.",
		len(names), len(a.Layers), a.data.Unit, report.And(names))
}

func (a *Analysis) ownFits() report.Paragraph {
	beyond := ""
	if a.data.Covariates != nil {
		beyond = " beyond the covariates"
	}
	return report.Paragraph(fmt.Sprintf("Fitted to one rater at a time, the regression has a median held-out R² "+
		"of %s%%%s. Half of the raters lie between %s and %s. Below 0, it does not help to predict that rater.",
		report.Percent(a.OwnR2[1]), beyond, report.Percent(a.OwnR2[0]), report.Percent(a.OwnR2[2])))
}

// effectBlocks are the figure and the table of the slopes.
func (a *Analysis) effectBlocks() []report.Block {
	var t report.Tidy
	var layers figure.Axis
	mean := figure.Series{Kind: figure.Points, Colour: figure.Black}
	spread := figure.Series{Kind: figure.Points, Colour: figure.Blue}
	for _, l := range a.Layers {
		slope, reach := l.Slope.Value, 1.96*l.RaterSpread
		layers.Categories, mean = append(layers.Categories, l.Layer), mean.With(l.Slope)
		spread = spread.With(stats.Estimate{Value: slope, Low: slope - reach, High: slope + reach})
		t.Row().Show("Predictor", l.Layer, "Slope (95% interval)", report.Interval(l.Slope, 3))
		t.Show("df", report.Number(l.Freedom, 1), "p", report.P(l.P), "Corrected p", report.P(l.HolmP))
		t.Show("SD between raters", report.Number(l.RaterSpread, 3))
	}
	// One scale, so that the two kinds of whisker compare.
	reach := 1.05 * floats.Norm(slices.Concat(mean.Low, mean.High, spread.Low, spread.High), math.Inf(1))
	slopes := figure.Axis{Label: "Rating points per SD", Min: -reach, Max: reach, Rules: []float64{0}}
	return []report.Block{report.Figure{
		Name: figureName, Title: "Effects on single ratings", PanelHeight: 75,
		Caption: "A: the mean slope, with its 95% interval for new raters and new images. " +
			"B: the range in which 95% of raters' own slopes lie, once noise is allowed for. " +
			"Where it crosses 0, people differ even in the direction of the effect.",
		Panels: []figure.Panel{
			{Title: "People in general", X: layers, Y: slopes, Series: []figure.Series{mean}},
			{Title: "Differences between raters", X: layers, Y: slopes, Series: []figure.Series{spread}},
		},
	}, t.Table("Each slope for new raters and new images, in rating points per standard deviation")}
}

func (a *Analysis) methods() string {
	intercepts, covariates := "images and raters", ""
	if a.Shares.Noise != nil {
		intercepts = "images, raters and their pairs"
	}
	if a.data.Covariates != nil {
		covariates = "the covariates, "
	}
	return fmt.Sprintf("Single ratings were analysed with linear mixed models, fitted by restricted maximum "+
		"likelihood. Shares of variance come from a model with random intercepts for %s. Each predictor's model added "+
		"%sits z-scored value, and an independent random slope for raters. Tests used Satterthwaite's degrees of "+
		"freedom, with Holm's correction across predictors. Where an HC3 error, clustered by image and by rater, "+
		"was over %.0f%% larger, the least-squares slope was used with it.", intercepts, covariates, 100*(widening-1))
}
