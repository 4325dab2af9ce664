package rating

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/measure/block"
	"beholder/internal/network/zoo"
	"beholder/internal/rating/kind"
)

// Prediction is a model's answer for one picture.
type Prediction struct {
	// CannotTell, if not empty, is the reason why all the rest is missing.
	CannotTell string `json:"cannot_tell,omitempty"`
	// InTraining marks a file that the model learned from. It knows that picture's rating
	// too well, so Rating is then the prediction of a model that was fitted without it.
	InTraining bool `json:"in_training,omitempty"`
	// Rating is the mean to expect from the raters. The true mean fell between
	// Low and High for 80% of held-out images. All three stay on the scale.
	Rating float64 `json:"rating"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	// Percentile is the share of the training images rated lower, 0 to 100.
	Percentile float64 `json:"percentile"`
	// Contributions holds what each layer of VGG16 adds to the mean rating.
	Contributions []float64 `json:"contributions"`
	// Gini holds each layer's Gini index, averaged over the views.
	Gini []float64 `json:"gini"`
}

// Predict rates a picture from its measures, or from those of several views of
// it, which are averaged. They must hold the model's Blocks.
func (m *Model) Predict(views ...block.Measures) Prediction {
	views = slices.Clone(views)
	for i := range views {
		if len(views[i].Layers) < m.Layers {
			return Prediction{CannotTell: fmt.Sprintf("the model needs %d layers of the network", m.Layers)}
		}
		if m.Predictors.Has(block.SigLIP) && len(views[i].SigLIP) < len(zoo.SigLIP.Layers) {
			return Prediction{CannotTell: "the model reads SigLIP, which has not been run"}
		}
		views[i].Layers = views[i].Layers[:m.Layers]
	}
	if reason := m.refuses(views); reason != "" {
		return Prediction{CannotTell: reason}
	}
	row := meanRow(views, m.Predictors.Row)
	if reason := m.lacks(row, views); reason != "" {
		return Prediction{CannotTell: reason}
	}
	p := Prediction{Contributions: make([]float64, m.Layers), Gini: meanRow(views, block.List{block.Sparsity}.Row)}
	rating := m.Ratings.Mean
	for first, part := range m.Parts() {
		sum := 0.0
		for j := first; j < first+part.Count; j++ {
			if !math.IsNaN(row[j]) {
				sum += float64(m.Slopes[j]) * (row[j] - float64(m.Means[j]))
			}
		}
		if part.Block != block.Classic && part.Block != block.SigLIP {
			p.Contributions[part.Layer] += sum
		}
		rating += sum
	}
	if heldOut, trained := m.HeldOut[TrainingKey(views[0].Digest)]; trained {
		rating, p.InTraining = float64(heldOut), true
	}
	// Skewed errors can lie all to one side, which would leave the rating outside its own interval.
	p.Low = m.Ratings.clamp(rating + min(m.CV.Errors[0], 0))
	p.High = m.Ratings.clamp(rating + max(m.CV.Errors[1], 0))
	p.Rating = m.Ratings.clamp(rating)
	p.Percentile = m.Ratings.Percentiles.Percentile(p.Rating)
	return p
}

// lacks says which predictor a picture has no value for, unless the model has learned to do without it.
func (m *Model) lacks(row []float64, views []block.Measures) string {
	if len(row) != len(m.Slopes) {
		return fmt.Sprintf("the model reads %s, which has not all been measured", m.Predictors)
	}
	for _, view := range views {
		for _, gap := range m.Predictors.Gaps(view) {
			for _, column := range gap.Columns {
				if !slices.Contains(m.Optional, column) {
					return fmt.Sprintf("the picture has no %s (%s)", column, gap.Reason)
				}
			}
		}
	}
	return ""
}

func meanRow(views []block.Measures, rowOf func(block.Measures) []float64) []float64 {
	mean := rowOf(views[0])
	for i, view := range views[1:] {
		for j, value := range rowOf(view) {
			mean[j] += (value - mean[j]) / float64(i+2)
		}
	}
	return mean
}

// Header names the columns that a model adds to a table of images. One more tells the guess that chose it, if any did.
func Header(guessed bool) []string {
	header := strings.Fields("model rating rating_low rating_high rating_percentile cannot_tell in_training")
	if guessed {
		return append(header, "guessed_kind")
	}
	return header
}

// Cells returns a row's values under Header, for table.Writer.Row.
func (p Prediction) Cells(model string, guess kind.Kind) []any {
	var inTraining any // left empty otherwise, since a copy in another file is not known
	if p.InTraining {
		inTraining = "true"
	}
	cells := []any{model, float32(p.Rating), float32(p.Low), float32(p.High), float32(p.Percentile), nil, inTraining}
	if p.CannotTell != "" {
		cells = []any{model, nil, nil, nil, nil, p.CannotTell, nil}
	}
	if guess != "" {
		return append(cells, string(guess))
	}
	return cells
}

func (d Distribution) clamp(rating float64) float64 { return min(max(rating, d.Scale[0]), d.Scale[1]) }
