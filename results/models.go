package results

import (
	"fmt"

	"beholder/internal/measure/block"
	"beholder/internal/publish/report"
	"beholder/internal/rating"
	"beholder/internal/rating/kind"
	"beholder/internal/stats"
	"beholder/weights/models"
)

// modelSections compares the two networks' models for each kind of picture.
func modelSections() ([]report.Section, error) {
	var t report.Tidy
	var elsewhere []string
	titles := map[block.Name]string{block.Features: "VGG16's features", block.SigLIP: "SigLIP's features"}
	for _, k := range []kind.Kind{kind.Everyday, kind.Abstract, kind.Representational, kind.Portraits} {
		t.Row()
		for _, predictors := range []block.Name{block.Features, block.SigLIP} {
			data, _ := models.File(string(k) + "-" + string(predictors)) // one that is missing fails to load
			m, err := rating.Read(data)
			if err != nil {
				return nil, fmt.Errorf("%s-%s: %w", k, predictors, err)
			}
			r2 := stats.Estimate{Value: m.CV.R2, Low: m.CV.R2Interval[0], High: m.CV.R2Interval[1]}
			t.Show("Pictures", fmt.Sprintf("%s (%d)", m.Card.Title, m.Ratings.Images))
			if t.Show(titles[predictors], report.PercentInterval(r2)); m.CV.Elsewhere != nil {
				elsewhere = append(elsewhere, fmt.Sprintf("%.2f from %s", m.CV.Elsewhere.R, titles[predictors]))
			}
		}
	}
	return []report.Section{{Title: "The models that rate your photo", Blocks: []report.Block{
		report.Paragraph("Features, or how active each of a network's channels is, predict ratings far better than " +
			"sparsity does. These models are ours, and no evidence for the paper's theory. For paintings, SigLIP's " +
			"model reads VGG16's features too."),
		t.Table("The share of the differences in ratings that each model predicts (R², %), " +
			"for pictures that it had not seen, with 95% intervals."),
		report.Paragraph("Models do less well with other pictures and raters. On the London faces, the portrait " +
			"models' predictions correlate with the ratings at r = " + report.And(elsewhere) + ". VGG16's features " +
			"were chosen with those faces in view, and SigLIP's were not."),
	}}}, nil
}
