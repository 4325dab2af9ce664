package study

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

// nothing is a value that figures and tables leave out.
var nothing = stats.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}

func (s Summary) comparisonBlocks() []report.Block {
	holdsFor := "other images, but only for these raters"
	if s.Comparison.RatersAreRandom {
		holdsFor = "other images and other raters"
	}
	blocks := []report.Block{report.Paragraph(fmt.Sprintf(
		"The %s are divided by “%s”. An effect that is clear in one group and not in another need not differ between "+
			"them, so quote the test of the difference. It holds for %s.", s.ByLevel, s.By, holdsFor))}
	for _, g := range s.Comparison.Groups {
		if g.Note != "" {
			blocks = append(blocks, report.Note("The group “"+g.Label+"”. "+g.Note))
		}
	}
	t := s.groupTable()
	return append(blocks,
		t.Table(s.r2Label()+" (%) within each group. A smaller group has less to learn from, which lowers its R²."),
		t.File("groups.csv", "has a row for each group, with these figures and its slopes."),
		s.comparisonFigure(), s.testTable())
}

func (s Summary) groupTable() (t *report.Tidy) {
	t = new(report.Tidy)
	for i, g := range s.Comparison.Groups {
		t.Row().Put("group", g.Label, "images", g.Images, "raters", nil, "mean_rating", g.MeanRating)
		if t.Show("Group", g.Label, "Images", strconv.Itoa(g.Images)); g.Raters > 0 {
			t.Put("raters", g.Raters).Show("Raters", strconv.Itoa(g.Raters))
		}
		t.Show("Mean rating", report.Number(g.MeanRating, max(0, s.decimals()-1)))
		add := func(column, title string, e stats.Estimate) {
			if g.Models == nil {
				e = nothing
			} else {
				t.Show(title, report.PercentInterval(e))
			}
			t.Put(column, e)
		}
		add("r2", s.Describe(s.All()), g.Model(s.All()).Estimate())
		for _, rival := range []RivalKind{classicMeasures, RivalSparsity} {
			if whole := s.Metrics[0]; whole.Has(rival.alone) {
				alone, both := rival.alone, s.Beside(rival)
				add(alone+"_r2", s.Describe(alone), g.Model(alone).Estimate())
				add(both+"_r2", s.Describe(both), g.Model(both).Estimate())
				add("gain_over_"+rival.key, s.Question(whole.Gain(both, alone)), g.Gain(both, alone).Estimate())
			}
		}
		if t.Put("r2_paper", nil); g.Models != nil {
			t.Put("r2_paper", g.Model(s.All()).R2Paper)
		}
		for _, layer := range s.Comparison.Layers {
			t.Put("slope_"+layer.Layer, layer.slopeOf(i).Value)
		}
		t.Put("note", g.Note)
	}
	return t
}

func (l LayerComparison) slopeOf(group int) stats.Estimate {
	return cmp.Or(l.Slopes[group], &stats.Coefficient{Estimate: nothing}).Estimate
}

func (s Summary) comparisonFigure() report.Figure {
	c := s.Comparison
	explained := figure.Panel{Title: "Variance explained", Y: s.scoreAxis()}
	slopes := figure.Panel{Title: "Slope", X: s.Metrics[0].layerAxis(), Y: s.slopeAxis()}
	var t report.Tidy
	for i, g := range c.Groups {
		line := figure.Series{Name: g.Label}
		if len(c.Layers) == 1 || s.Subject == Columns {
			line.Kind = figure.Bars // only layers are in an order that a line could follow
		}
		for _, layer := range c.Layers {
			line = line.With(layer.slopeOf(i))
			putSlope(t.Row().Put("group", g.Label, "layer", layer.Layer), "slope_points", "", layer.Slopes[i])
			if f := layer.Test; f != nil {
				t.Put("difference_f", f.F, "df_between", f.Between, "df_within", f.Within,
					"difference_p", f.P, "difference_p_holm", *layer.HolmP)
			}
		}
		r2 := nothing
		if g.Models != nil {
			r2 = g.Model(s.All()).Estimate().Times(100)
		} else if !c.hasSlopes(i) {
			continue // it would only use up a colour
		}
		bar := figure.Series{Kind: figure.Bars, X: []float64{float64(len(explained.Series))}}.With(r2)
		explained.X.Categories = append(explained.X.Categories, g.Label)
		explained.Series, slopes.Series = append(explained.Series, bar), append(slopes.Series, line)
	}
	return t.Behind(report.Figure{
		Name: comparisonFigure, Title: "The groups side by side", PanelHeight: 80,
		Caption: "A: what " + s.words().name + " explains in each group. B: the slopes, for one standard " +
			"deviation of the whole set. Both have 95% intervals.",
		Panels: []figure.Panel{explained, slopes},
	})
}

// mostSlopeColumns is how many groups fit beside their test in a table.
const mostSlopeColumns = 3

func (s Summary) testTable() report.Table {
	var t report.Tidy
	for _, layer := range s.Comparison.Layers {
		t.Row().Show(s.unitTitle(), layer.Layer)
		for i, g := range s.Comparison.Groups {
			if layer.Slopes[i] != nil && len(layer.Slopes) <= mostSlopeColumns {
				t.Show("Slope in "+g.Label, report.Interval(layer.slopeOf(i), s.decimals()))
			}
		}
		if f := layer.Test; f != nil {
			t.Show("F (degrees of freedom)", fmt.Sprintf("%.2f (%.0f, %.1f)", f.F, f.Between, f.Within))
			t.Show("p", report.P(f.P), "Corrected p", report.P(*layer.HolmP))
		}
	}
	return t.Table("Does each slope differ between the groups? The figure's CSV has every slope.")
}
