package rater

import (
	"encoding/json"
	"fmt"
	"strings"

	"beholder/internal/publish/table"
	"beholder/internal/rating"
	"beholder/internal/rating/kind"
)

// answer is what a model adds to an image's row.
type answer struct {
	model labelled
	guess kind.Kind // which chose the model, if one did
	rating.Prediction
}

// Header names the columns that the Rater adds.
func (r *Rater) Header() []string { return rating.Header(r.guesses()) }

func (a answer) Cells() []any { return a.Prediction.Cells(a.model.label, a.guess) }

// MarshalJSON gives the same columns, in which only numbers may be null.
func (a answer) MarshalJSON() ([]byte, error) {
	cells := a.Cells()
	return json.Marshal(struct {
		Model      string    `json:"model"`
		Rating     any       `json:"rating"`
		Low        any       `json:"rating_low"`
		High       any       `json:"rating_high"`
		Percentile any       `json:"rating_percentile"`
		CannotTell string    `json:"cannot_tell"`
		InTraining bool      `json:"in_training"`
		Kind       kind.Kind `json:"guessed_kind,omitempty"`
	}{a.model.label, cells[1], cells[2], cells[3], cells[4], a.CannotTell, a.InTraining, a.guess})
}

func (a answer) Remark() string {
	if a.CannotTell != "" {
		return ": cannot tell, as " + a.CannotTell
	}
	remark := fmt.Sprintf(": %.3g (80%% interval %.3g to %.3g)", a.Rating, a.Low, a.High)
	if a.guess != "" {
		remark += " by " + a.model.name
	}
	if a.InTraining {
		remark += ", held out of training"
	}
	return remark
}

func (a answer) Paragraph() string {
	var lines []string
	if a.guess != "" {
		lines = append(lines, kind.Guess{Kind: a.guess}.Sentence())
	}
	about := a.model.About()
	lines = append(lines, fmt.Sprintf("Model %s (%s). %s", a.model.label, about.Title, about.Question))
	lines = append(lines, a.model.Say(a.Prediction))
	if a.CannotTell == "" {
		lines = append(lines, about.Scale, about.Interval, about.Accuracy, "Raters: "+about.Raters)
		lines = append(lines, about.Caution, about.Credit+" "+about.Terms)
	}
	var text strings.Builder
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" {
			text.WriteString("\n" + table.Printable(line))
		}
	}
	return text.String() + "\n"
}
