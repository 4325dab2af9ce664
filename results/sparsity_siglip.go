package results

import (
	"fmt"

	"beholder/internal/publish/report"
)

func (s sparsityStudies) sigLIPSection() report.Section {
	up, down := s.siglip.clearSlopes()
	return report.Section{Title: "Sparsity: in a second network", Blocks: []report.Block{
		report.Paragraph(fmt.Sprintf("The paper does not ask this, so it gets no verdict. SigLIP (Zhai et al. 2023; "+
			"%s) is a transformer that learned from captioned pictures. We measured the hidden units of its 12 "+
			"blocks, and ran the same analysis. Of the blocks' slopes that are clear of chance, %d are positive "+
			"and %d negative.", s.siglip[0].Weights, up, down)),
		report.Paragraph("Its late blocks respond to what a picture shows, so their sparsity may stand for a subject " +
			"that people like, and not for a cost of encoding."),
		networksTable.table("What the sparsity of all layers explains in each network: held-out R² (%), with 95% "+
			"intervals. The Gini index is the paper's measure.",
			s.siglip.tabulate("Set", func(t *report.Tidy, set ratedSet) {
				t.Show("VGG16, Gini", allSparsity.text(s.images.named(set.name)[0]))
				t.Show("SigLIP, Gini", allSparsity.text(set), "SigLIP, Hoyer", secondMetric.text(set))
			})),
		layerFigure(sigLIPFigure, "The paper's Fig 1, in SigLIP", s.siglip),
	}}
}
