package lab

import (
	"strconv"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/face/facespace"
	"beholder/internal/papers/typicality/empirical"
	"beholder/internal/stats"
	"beholder/internal/stats/ridge"
)

// Reference is the members as strangers to the space, which is how a visitor comes to it.
type Reference struct {
	Typicality  []float64 // held out
	Ratings     []float64
	Correlation stats.Estimate
	R2          stats.Estimate // held out
}

// Reference says how well typicality predicts the members' ratings.
func (l *Lab) Reference() (*Reference, error) {
	values, ratings := l.space.Typicality(), make([]float64, len(l.space.Members))
	var err error
	for i, label := range l.space.Labels(ratingColumn) {
		if ratings[i], err = strconv.ParseFloat(label, 64); err != nil {
			return nil, err
		}
	}
	const seed = 1 // that of the published results
	folds, err := ridge.NewFolds(len(ratings), nil, ridge.Repeats(1), seed)
	if err != nil {
		return nil, err
	}
	line, err := ridge.ValidateLine(values, ratings, nil, folds)
	if err != nil {
		return nil, err
	}
	return &Reference{values, ratings, empirical.Correlation(values, ratings, nil, seed), line.Interval(seed)}, nil
}

// Likeness is a visitor's face as the space holds it. No task is ever applied
// to it, since that would be a guess at the visitor's sex.
type Likeness struct {
	Face       []float64
	Typicality float64 // on the scale of Reference
	Unlike     bool    // the photo differs from the members' more than they do from each other
}

// Likeness judges a face, scaled by strength: 0 is the average face,
// 1 the visitor's, and more a caricature.
func (l *Lab) Likeness(face facespace.Projection, strength float64) Likeness {
	scaled := floats.ScaleTo(make([]float64, len(face.Coordinates)), strength, face.Coordinates)
	return Likeness{scaled, l.scorer.Score(scaled).Overall.Value, l.scorer.Unlike(face) != ""}
}
