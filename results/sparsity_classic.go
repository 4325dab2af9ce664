package results

import (
	"fmt"
	"math"
	"slices"

	"beholder/internal/papers/study"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
)

// overlapRange gives the least and the most of a layer's sparsity that the classic measures predict in any set.
func (s sparsityStudies) overlapRange(layer string) string {
	shares := each(s.images, func(set ratedSet) float64 {
		at := slices.IndexFunc(set.Classic.Layers, func(o study.Overlap) bool { return o.Layer == layer })
		return set.Classic.Layers[at].Explained.Value
	})
	return report.Percent(slices.Min(shares)) + " to " + report.Percent(slices.Max(shares)) + "%"
}

func (s sparsityStudies) classicSection() report.Section {
	correlations := s.scut().CorrelationFigure()
	correlations.Name = correlationsFigure.name
	correlations.Title = correlationsFigure.label + ". " + correlations.Title + ", on SCUT"
	return report.Section{Title: "Sparsity: a new measure, or an old one renamed?", Blocks: []report.Block{
		report.Paragraph("The paper does not ask this, so it gets no verdict. We set the 15 Gini values beside the " +
			"classic measures of " + study.Toolbox + ". If sparsity were one of them under a new name, they would " +
			"predict it almost perfectly, and it would add nothing to them."),
		report.Paragraph(fmt.Sprintf("In points of held-out R², sparsity adds %s. No layer is closer to a single "+
			"measure than %s.", s.images.figures(addedToClassic), s.closestPair())),
		s.classicTable(),
		classicFigure.of("Ratings explained by sparsity, by the classic measures and by both",
			"With 95% intervals. Those of the paired differences are narrower, and are in "+classicTable.label+".",
			each(s.images, func(set ratedSet) figure.Panel { return set.ClassicPanel(set.name) })),
		overlapFigure.of("How much of each layer's sparsity the classic measures predict",
			"With 95% intervals. At the dashed line, a layer's Gini index would be nothing new. The sets run from "+
				s.overlapRange("conv1_1")+" in conv1_1, and from "+s.overlapRange("conv5_3")+" in conv5_3.",
			each(s.images, func(set ratedSet) figure.Panel { return set.Classic.OverlapPanel(set.name) })),
		correlations,
	}}
}

// closestPair names the layer and the measure that correlate most strongly in any set.
func (s sparsityStudies) closestPair() (pair string) {
	strongest := 0.0
	for _, set := range s.images {
		if layer, measure, r := set.Classic.Closest(); math.Abs(r) > strongest {
			strongest = math.Abs(r)
			pair = fmt.Sprintf("%s is to %s on %s, at r = %s", layer, measure, set.name, report.Number(r, 2))
		}
	}
	return pair
}

func (s sparsityStudies) classicTable() report.Table {
	const caption = "Held-out R² (%), and what each set of predictors adds to the other, in points, with 95% intervals."
	return classicTable.table(caption, s.images.tabulate("Set", func(t *report.Tidy, set ratedSet) {
		r2 := func(model string) string { return report.Percent(set.model(model).R2) }
		t.Show("Sparsity", r2(study.AllSparsity), "Classic measures", r2(study.ClassicAlone))
		t.Show("Both", r2(study.ClassicAndSparsity))
		t.Show("Sparsity adds", addedToClassic.text(set), "Classic measures add", addedByClassic.text(set))
	}))
}
