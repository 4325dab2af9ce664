package results

import (
	"fmt"
	"strconv"

	"beholder/internal/papers/predictors"
	"beholder/internal/papers/study"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
)

func (s sparsityStudies) sections() []report.Section {
	return []report.Section{s.claimSection(), s.tableSection(), s.imageSection(), s.sigLIPSection(), s.classicSection()}
}

func (s sparsityStudies) claimSection() report.Section {
	return report.Section{Title: "Sparsity: the claims", Blocks: []report.Block{
		report.Paragraph(predictors.Paper + ". The paper passes a picture through the network VGG16, measures how " +
			"few of each layer's neurons carry the activity, and predicts ratings from those 15 numbers. " +
			"It compares them with features: the principal components of the same layers."),
		s.claims(),
		report.Paragraph(fmt.Sprintf("A published figure counts as reproduced within %d point from the authors' own "+
			"values. From the images, where the weights differ, the whole interval must be no more than %d points "+
			"below it.", sameValues, otherWeights)),
		s.publishedFigure(),
	}}
}

func (s sparsityStudies) tableSection() report.Section {
	return report.Section{Title: "Sparsity: the authors' own values", Blocks: []report.Block{
		report.Paragraph("The authors published the Gini index of every layer for their four sets: faces (CFD and " +
			"SCUT), abstract paintings rated for how positive they feel (MART) and figurative paintings (JEN). " +
			"Running our statistics on their numbers tests the statistics alone."),
		s.authorsTable(),
		layerFigure(tablesFigure, "The paper's Fig 1, from its own values", s.tables),
		report.Heading("Where the authors' scripts depart from their text"),
		report.Paragraph("The authors also published their scripts, which is what makes this comparison possible. " +
			"The last three points may be why components predict so much better here, but we have not shown that."),
		departures,
	}}
}

var departures = report.List{
	"The text describes adjusted R² at a penalty chosen by cross-validation. The scripts print the squared " +
		"correlation in each held-out fold, at the smallest penalty that glmnet tries. That is what reproduces " +
		"Table 1.",
	"The scripts resize by nearest neighbour and ignore colour profiles. The text mentions neither.",
	"For three components of each layer, the scripts take the first three columns of files that, " +
		"in the authors' other public repository, hold channel means.",
	"The scripts join those files to the ratings by position. For JEN the two orders agree in 358 of 1,563 rows. " +
		"For CFD and MART they agree in all, and SCUT's could not be read.",
	"The script for Fig 2 adds sparsity to the components, where the text has the components alone.",
}

func (s sparsityStudies) imageSection() report.Section {
	return report.Section{Title: "Sparsity: from the images", Blocks: []report.Block{
		report.Paragraph(fmt.Sprintf("This is a conceptual replication. The authors' scripts use VGG16's original "+
			"Caffe weights and a nearest-neighbour resize. We use torchvision's retraining of it (%s) and a %s "+
			"resize. Of our five sets only SCUT is also the paper's.", s.scut().Weights, s.scut().Resize)),
		s.imagesTable(),
		s.gainsTable(),
		layerFigure(imagesFigure, "The paper's Fig 1, from the images", s.images),
		componentsFigure.of("Each layer's features beside its sparsity",
			"The paper's Fig 2, from the images: what the components that hold 80% of a layer's variance explain, "+
				"beside that layer's Gini index, with 95% intervals.",
			each(s.images, func(set ratedSet) figure.Panel { return set.ComponentPanel(set.name) })),
		s.countsTable(),
		report.Heading("Sources"),
		sparsitySources,
	}}
}

var sparsitySources = report.List{
	"SCUT-FBP5500: portraits rated for beauty. Liang, Lin, Jin, Xie & Li 2018; for non-commercial research only.",
	"London: studio portraits rated for attractiveness. Face Research Lab London Set, DeBruine & Jones 2017; CC BY " +
		"4.0.",
	"OASIS: everyday photos (Kurdi, Lozano & Banaji 2017) rated for beauty (Brielmann & Pelli 2019); for research " +
		"use. Photos of one theme stay in one fold.",
	"Abstract and Representational: paintings rated for beauty. Sidhu, McDougall, Jalava & Bodner 2018; no terms " +
		"stated.",
	"CFD, SCUT, MART and JenAesthetics (JEN) sparsity values: Dibot et al. 2023, with ratings by the makers of each " +
		"set.",
}

func (s sparsityStudies) authorsTable() report.Table {
	caption := fmt.Sprintf("The sparsity rows of the paper's Table 1 (%%). The published and reproduced "+
		"figures are paper-style R², and differ by at most %.1f.", s.tableGap())
	return authorsTable.table(caption, transposed(s.tables.tabulate("Sparsity of", func(t *report.Tidy, set ratedSet) {
		for i, name := range []string{"One layer", "All layers"} {
			m := set.model(tableRows[i])
			t.Show(name+", published", report.Number(set.published(m.Name), 1))
			t.Show(name+", reproduced", report.Percent(m.R2Paper), name+", held-out R²", report.Percent(m.R2))
		}
		t.Show("Best layer, reproduced", bestLayerCell(set))
	})))
}

func bestLayerCell(set ratedSet) string {
	return fmt.Sprintf("%s (%s)", report.Percent(set.bestLayer().R2Paper), set.bestLayer().Layer)
}

func (s sparsityStudies) imagesTable() report.Table {
	const caption = "The paper's Table 1 on five sets: held-out R² (%), with paper-style R² in brackets. " +
		"For one layer's components, held-out R² leaves them in proportion and paper-style R² z-scores them."
	both := func(s study.Score) string { return report.Percent(s.R2) + " (" + report.Percent(s.R2Paper) + ")" }
	return imagesTable.table(caption, transposed(s.images.tabulate("Predictors", func(t *report.Tidy, set ratedSet) {
		for _, model := range tableRows {
			t.Show(set.Describe(model), both(set.model(model).Score))
		}
		t.Show("All layers, by Treves-Rolls", both(set.bySecondMetric().Score))
		t.Show("Best layer's sparsity, paper-style", bestLayerCell(set))
		t.Show("Best layer's components", both(set.BestComponents().Score), "Images", strconv.Itoa(set.Images))
	})))
}

func (s sparsityStudies) gainsTable() report.Table {
	const caption = "Paired differences in points of held-out R², with 95% intervals. " +
		"The components are three of each layer."
	return gainsTable.table(caption, s.images.tabulate("Set", func(t *report.Tidy, set ratedSet) {
		for _, g := range set.gini().Gains {
			if g.Model != study.ClassicAndSparsity {
				t.Show(set.Question(g), report.PercentInterval(g.Estimate()))
			}
		}
	}))
}

func (s sparsityStudies) countsTable() report.Table {
	t := transposed(s.images.tabulate("Layer", func(t *report.Tidy, set ratedSet) {
		for _, layer := range set.Components {
			t.Show(layer.Layer, strconv.Itoa(layer.Count))
		}
	}))
	t.Caption = fmt.Sprintf("The paper's S1 Table: how many components hold 80%% of each layer's variance. "+
		"The paper's counts run from 125 to 2,162. SCUT's come from a sketch of %d sums a layer, "+
		"which makes them a little low; the others are exact.", s.scut().Sketch)
	return t
}
