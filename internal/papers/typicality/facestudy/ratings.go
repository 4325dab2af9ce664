package facestudy

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/papers/design"
	"beholder/internal/papers/predictors"
	"beholder/internal/papers/study"
	"beholder/internal/papers/typicality/empirical"
	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/stats"
)

// RatingStudy is the study of ratings with typicality as its predictor, and what only this paper's readers ask for.
type RatingStudy struct {
	*study.Study `json:"study"`
	Correlation  stats.Estimate `json:"correlation"`
	// Faces in equal groups by typicality, and each group's mean rating.
	Percentiles []float64        `json:"percentiles"`
	Means       []stats.Estimate `json:"mean_ratings"`
}

// Face is a member of the space or, if images are given, one of those that was rated.
type Face struct {
	Name, Key  string
	Typicality float64 // in a space built without it
	Rating     float64 // NaN if it has none

	path        string
	coordinates []float64
}

func (s run) studyRatings() error {
	asked := s.Request.Ratings != nil || s.Sheet.Rating != "" || s.Sheet.Where != nil ||
		s.Sheet.Missing != nil || s.Sparsity != nil || s.Covariates != nil || s.By != "" || s.Group != ""
	rated, err := s.readRatings()
	if err == nil && s.Images != nil {
		rated, err = s.scoreImages(rated)
	}
	if err == nil {
		err = s.studyRated(s.withCovariates(rated))
	}
	return s.skipUnlessAsked(asked, "ratings", err)
}

// scoreImages puts the rated images in place of the space's faces, and leaves out those without a face.
func (s run) scoreImages(rated *sheet.Ratings) (*sheet.Ratings, error) {
	if _, err := s.NewData(rated); err != nil && s.Covariates == nil { // before the long work
		return nil, err
	}
	scores, err := s.Portraits.Score(s.Space, rated.Images)
	if err != nil {
		return nil, err
	}
	s.Rated, s.Failed = nil, scores.Failed
	for _, f := range scores.Images {
		if f.Err == nil {
			s.Rated = append(s.Rated, Face{s.Name(f.Path), f.Key, f.Overall.Value, math.NaN(), f.Path, f.Coordinates})
		}
	}
	if s.Failed > 0 {
		s.note("Left out: %d of %d rated images, which have no face that could be scored.", s.Failed, len(rated.Images))
	}
	if scores.Unlike > 0 {
		s.note("%d of %d faces are unlike the space's photos, so their typicality may reflect pose, light or framing. "+
			"A space built from such photos would suit them better.", scores.Unlike, len(s.Rated))
	}
	return rated.Keep(func(image int) bool { return scores.Images[image].Err == nil }), nil
}

// facesOf returns the face that each rated image shows.
func (s run) facesOf(rated *sheet.Ratings) (faces []*Face) {
	byPath := map[string]*Face{}
	for i, face := range s.Rated {
		byPath[face.path] = &s.Rated[i]
	}
	for _, path := range rated.Images {
		faces = append(faces, byPath[path])
	}
	return faces
}

func (s run) studyRated(rated *sheet.Ratings) (err error) {
	var sparsity predictors.Table
	var gini study.Metric
	if s.Sparsity != nil {
		if sparsity, rated, err = s.joinSparsity(rated); err != nil {
			return err
		}
		if _, gini, err = sparsity.Sparsity("gini"); err != nil {
			return err
		}
	}
	d, err := s.NewData(rated)
	if err != nil {
		return err
	}
	if s.Request.Ratings == nil && s.Sheet.Where == nil && s.Sheet.Join == nil {
		d.Notes = d.Notes[len(rated.Notes()):] // nobody needs to be told how the space's own labels were read
	}
	var typicality []float64
	var coordinates [][]float64
	for i, face := range s.facesOf(rated) {
		face.Rating, d.Images[i], d.Keys = d.Ratings[i], face.Name, append(d.Keys, face.Key)
		typicality, coordinates = append(typicality, face.Typicality), append(coordinates, face.coordinates)
	}
	d.Subject, d.Layers = study.Typicality, []string{"typicality"}
	d.Metrics = []study.Metric{{Name: d.Layers[0], Columns: d.Layers, Values: [][]float64{typicality}}}
	d.Measured = "A face's typicality is the natural log of its probability density in a face space built " +
		"without it. That of the whole space is used in every group."
	sets := copies.InTable(design.Matrix(coordinates).T())
	if s.Sparsity != nil {
		if d.Weights, d.Resize, err = sparsity.Origin(); err != nil {
			return err
		}
		d.AddRival(study.RivalSparsity, gini.Columns, gini.Values)
		d.KeepTogether(copies.InTable(design.Matrix(gini.Values)))
		d.Measured += fmt.Sprintf(" Sparsity is the Gini index of %d layers. %s", len(gini.Columns), d.Origin())
	}
	if s.Images != nil {
		sets = sets.WithSources(rated.Images)
	}
	if err := d.AllowForCopies(sets); err != nil {
		return err
	}
	r := &RatingStudy{Correlation: empirical.Correlation(typicality, d.Ratings, d.Clusters, d.Seed)}
	if r.Study, err = d.Run(); err != nil {
		return fmt.Errorf("%s, column %q: %w", rated.File, rated.Name, err)
	}
	r.Percentiles, r.Means = binned(typicality, d.Ratings)
	s.Study.Ratings = r
	return nil
}

func binned(typicality, ratings []float64) (percentiles []float64, means []stats.Estimate) {
	order := make([]int, len(typicality))
	floats.Argsort(slices.Clone(typicality), order)
	bins := min(10, max(3, len(order)/20))
	for bin := range bins {
		faces := order[bin*len(order)/bins : (bin+1)*len(order)/bins]
		percentiles = append(percentiles, 100*(float64(bin)+0.5)/float64(bins))
		means = append(means, stats.MeanOf(stats.Pick(ratings, faces)))
	}
	return percentiles, means
}
