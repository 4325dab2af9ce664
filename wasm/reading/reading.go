// Package reading gathers what internal/rating has to say of a picture into the
// message that the page shows. The engine sends it, and the build stores it for the samples.
package reading

import (
	"cmp"
	"strings"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/block"
	"beholder/internal/measure/heatmap"
	"beholder/internal/measure/provenance"
	"beholder/internal/rating"
	"beholder/internal/rating/finding"
	"beholder/internal/rating/kind"
	"beholder/internal/rating/portrait"
	"beholder/wasm/message"
)

// Reading is a picture put into words, and rated.
type Reading struct {
	Kind  kind.Kind
	Guess string // says that Kind is one
	// Finding is among pictures of that kind, and Findings among those of each kind.
	Finding  finding.Finding
	Findings map[kind.Kind]finding.Finding
	Ratings  []Rating
}

// Rating is one model's answer: a prediction, or the reason why there is none.
type Rating struct {
	Model      string
	Predictors string
	// Nearest marks the shipped model for the kind of picture.
	Nearest    bool
	Prediction *rating.Prediction
	CannotTell string `json:"cannot_tell,omitempty"`
	Sentence   string `json:"sentence,omitempty"`
	Map        *RatingMap
	Facts      *Facts // of a model that has been loaded
}

// RatingMap holds what each cell of the picture adds to the model's mean rating, row by row.
type RatingMap struct {
	Side   int
	Values []float32
	Scale  heatmap.Scale
}

// Facts tell how far to trust a model.
type Facts struct {
	About    rating.About
	Portrait bool
	SigLIP   bool `json:"siglip"` // it reads that network
	LongSide int  // at which it takes the classic measures, if it reads them
	Ratings  rating.Distribution
	CV       rating.Accuracy
}

// FactsOf describes a model.
func FactsOf(m *rating.Model) Facts {
	return Facts{m.About(), m.Portrait, m.Predictors.Has(block.SigLIP), m.LongSide, m.Ratings, m.CV}
}

// A Model has the name that its answers carry. A shipped portrait model has only that, until a face is asked for.
type Model struct {
	Name  string
	Label string // in a table, where it has its file's checksum
	*rating.Model
}

// A Picture is what models are asked about.
type Picture struct {
	block.Measures
	Origin provenance.Origin
	Cells  *rating.Cells  // if ratings are to have maps
	Face   *portrait.Face // if the visitor has asked for it to be rated
}

// Open unseals what scripts hold of a picture.
func Open(records message.Records) (p Picture, err error) {
	p.Measures, p.Origin, err = records.Open()
	return p, err
}

// Read needs at least the convolutions. It leaves out the models that wait for later layers.
func (p Picture) Read(models []Model) Reading {
	guess, predictors := p.Guess(models)
	r := Reading{
		Kind:     guess.Kind,
		Guess:    guess.Sentence(),
		Finding:  finding.Describe(p.Layers, guess.Kind),
		Findings: map[kind.Kind]finding.Finding{},
	}
	for _, k := range kind.All {
		if k.IsPicture() {
			r.Findings[k] = describe(p.Layers, guess.Kind, k)
		}
	}
	if guess.Kind == kind.Portraits {
		p.Cells = nil // whatever the model, no part of a face is blamed
	}
	for _, m := range models {
		if m.Model == nil || m.Layers <= len(p.Layers) {
			answer := p.Rate(m)
			answer.Nearest = m.Name == guess.Kind.Model(predictors)
			r.Ratings = append(r.Ratings, answer)
		}
	}
	return r
}

// Guess goes by SigLIP if that has seen the picture, and one of the models can read its kind from it.
func (p Picture) Guess(models []Model) (guess kind.Guess, by block.Name) {
	for _, m := range models {
		if p.SigLIP != nil && m.Model != nil && m.Domain.Classifier != nil {
			return m.Guess(p.Measures), block.SigLIP
		}
	}
	return kind.Of(p.Layers), block.Features
}

// describe places a picture among those of any kind, unless it seems to be blank.
func describe(layers []analysis.Layer, guess, among kind.Kind) finding.Finding {
	if guess == kind.Blank {
		among = guess
	}
	return finding.Describe(layers, among)
}

// Compare ranks two pictures among one kind: by default, that which the second seems to be.
func Compare(nameA string, a []analysis.Layer, nameB string, b []analysis.Layer, among kind.Kind) string {
	guess := kind.Of(b).Kind
	second := describe(b, guess, cmp.Or(among, guess))
	return finding.Compare(nameA, describe(a, kind.Of(a).Kind, second.Kind), nameB, second)
}

// Rate gives one model's answer.
func (p Picture) Rate(m Model) Rating {
	prediction := p.Predict(m)
	r := Rating{Model: m.Name, CannotTell: prediction.CannotTell}
	if m.Model == nil {
		_, r.Predictors, _ = strings.Cut(m.Name, "-")
		return r
	}
	r.Predictors, r.Sentence = m.Predictors.String(), m.Say(prediction)
	r.Facts = new(FactsOf(m.Model))
	if r.CannotTell != "" {
		return r
	}
	r.Prediction = &prediction
	// A held-out prediction is not the sum of this model's map.
	if p.Cells != nil && !prediction.InTraining {
		if values := m.Map(p.Cells); values != nil { // a worker has the cells of one network only
			r.Map = &RatingMap{rating.MapSide, values, heatmap.InfluenceScale(values)}
		}
	}
	return r
}

// Predict is Rate without the words and the map.
func (p Picture) Predict(m Model) rating.Prediction {
	if m.Model == nil || m.Portrait && p.Face == nil {
		return rating.Prediction{CannotTell: "a portrait is rated only on request"}
	}
	switch err := m.Fits(p.Origin); {
	case err != nil:
		return rating.Prediction{CannotTell: err.Error()}
	case m.Portrait:
		return p.Face.Rate(m.Model)
	default:
		return m.Predict(p.Measures)
	}
}
