package study

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/papers/design"
	"beholder/internal/publish/report"
	"beholder/internal/stats"
	"beholder/internal/stats/groups"
)

// fitGroup makes a group's Table 1, with the first metric and no components.
func (d *Data) fitGroup(g design.Group) Group {
	data := &Data{
		Setting: d.Setting, Design: d.Within(g), Layers: d.Layers,
		Metrics: []Metric{{Name: d.Metrics[0].Name, Values: stats.PickEach(d.Metrics[0].Values, g.Rows)}},
	}
	for _, r := range d.Rivals {
		data.AddRival(r.Kind, nil, stats.PickEach(r.usable, g.Rows))
	}
	group := Group{Label: g.Label, Images: len(g.Rows), Raters: len(g.Raters), MeanRating: stat.Mean(data.Ratings, nil)}
	s, err := data.fitTable1("")
	switch {
	case err != nil:
		group.Note = "It has no R², because " + err.Error() + "."
		return group
	case group.Raters > 0 && group.Raters < groups.FewRaters && d.Divided != design.ByImages:
		group.Note = "With " + report.Counted(group.Raters, "rater") + ", its figures are rough."
	case s.Clusters < fewImages:
		group.Note = fmt.Sprintf("With %d independent %s, its intervals are rough.", s.Clusters, s.sampled())
	}
	group.Table1 = s.Metrics[0].Table1
	return group
}

// compareGroups repeats Table 1 within each group, and tests whether each layer's slope differs between them.
func (s *Study) compareGroups(predictors [][]float64) {
	d := s.data
	comparisons, ratersAreRandom := d.Compare(predictors)
	c := &Comparison{RatersAreRandom: ratersAreRandom}
	for i, compared := range comparisons {
		if c.Layers = append(c.Layers, LayerComparison{d.Layers[i], compared, nil}); compared.Test != nil {
			c.Layers[i].HolmP = new(compared.Test.P)
		}
	}
	stats.Holm(c.Layers, func(l *LayerComparison) *float64 { return l.HolmP })
	for i, g := range d.Groups {
		d.progress("groups", i, len(d.Groups))
		group := d.fitGroup(g)
		group.Note = strings.TrimSpace(group.Note + " " + c.whyUntested(i))
		c.Groups = append(c.Groups, group)
	}
	s.Comparison = c
}

func (c Comparison) hasSlopes(group int) bool {
	return slices.ContainsFunc(c.Layers, func(l LayerComparison) bool { return l.Slopes[group] != nil })
}

// whyUntested is empty for a group that is in some test.
func (c Comparison) whyUntested(group int) string {
	if !c.hasSlopes(group) {
		needs := fmt.Sprintf("%d images whose predictors and ratings vary", groups.MinImages)
		if c.RatersAreRandom {
			needs = fmt.Sprintf("%d raters and %s", groups.MinRaters, needs)
		}
		return "It has no slopes and is in no test: they take " + needs + "."
	}
	isTested := func(l LayerComparison) bool { return l.Test != nil && slices.Contains(l.Test.Groups, group) }
	if _, tests := c.Differing(); tests > 0 && !slices.ContainsFunc(c.Layers, isTested) {
		return fmt.Sprintf("The tests compare only the groups with %d raters or more.", groups.FewRaters)
	}
	return ""
}

// Differing lists the layers whose slope differs between the groups, after Holm's correction.
func (c Comparison) Differing() (layers []string, tested int) {
	for _, layer := range c.Layers {
		if layer.HolmP == nil {
			continue
		}
		if tested++; *layer.HolmP < stats.Significance {
			layers = append(layers, layer.Layer)
		}
	}
	return layers, tested
}
