// Package results holds the summaries that `make results` writes, and makes the
// results page from them. Every number and verdict there is computed from
// those files, apart from what the papers published.
package results

import (
	"embed"
	"errors"
	"slices"

	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
)

//go:embed sparsity/*.json typicality/*.json
var summaries embed.FS

// Page returns the results page.
func Page() (report.Report, error) {
	sparsity, sparsityErr := loadSparsity()
	models, modelsErr := modelSections()
	typicality, typicalityErr := loadTypicality()
	if err := errors.Join(sparsityErr, modelsErr, typicalityErr); err != nil {
		return report.Report{}, err
	}
	return report.Report{
		Title: "What holds, and what does not",
		Lead: "Do we like what is cheap for the brain to encode? Dibot et al. measure the cost as sparsity. They " +
			"find that it predicts some beauty, but reject the prediction that sparser is more beautiful. Ryali " +
			"and Yu assume that typical faces are cheap and liked, and explain from that when a blend is liked. " +
			"Beholder ran both papers' analyses again.",
		Findings: slices.Concat(sparsity.findings(), typicality.Findings()),
		Sections: slices.Concat([]report.Section{howToRead}, sparsity.sections(), typicality.Sections(), models),
	}, nil
}

var howToRead = report.Section{Title: "How to read this page", Blocks: []report.Block{
	report.Paragraph(verdict.Rule + " Brackets hold 95% intervals."),
	report.Paragraph("R² is the percentage of the variance in ratings that a model explains, and there are two kinds " +
		"here. Held-out R² is ours. It is measured on pictures that the model has not seen, and falls to zero or " +
		"below when there is nothing to find. Paper-style R² is what the scripts of the sparsity paper print, and " +
		"all its published figures are of that kind. It cannot be negative, so it flatters small sets."),
}}
