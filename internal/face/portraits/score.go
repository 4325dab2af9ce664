package portraits

import (
	"fmt"

	"beholder/internal/face/facespace"
	"beholder/internal/face/landmark"
	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/publish/advice"
)

// Scored is one image's results, or the error that it has in their place.
type Scored struct {
	Path, Key string
	Err       error
	facespace.Score
	Place  facespace.Projection
	Unlike string // as from Scorer.Unlike
}

// Scores are images placed in a space.
type Scores struct {
	Images         []Scored
	Failed, Unlike int
	space          *facespace.Space
	contrasts      []string
}

// Score places images in a space. Unless the run names a source of points, they are as the space was built.
func (r Run) Score(space *facespace.Space, images []string) (*Scores, error) {
	scorer, err := space.NewScorer()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", space.Name, err)
	}
	points, err := pointsFor(space, r.Landmarks, images)
	if err != nil {
		return nil, err
	}
	if points.missing == nil && space.Points() != landmark.Points {
		const text = "%s: it was built on %d points of another scheme than the automatic one; " +
			"put such points beside each image"
		remedy := advice.Remedy{Action: "give a sheet of them", Setting: landmarksSetting}
		return nil, advice.With(fmt.Errorf(text, space.Name, space.Points()), remedy)
	}
	s := &Scores{space: space, contrasts: scorer.Contrasts}
	keys := batch.Keys(images)
	score := func(i int, picture *photo.Picture) (Scored, error) {
		shape, err := points.of(images[i], picture)
		if err != nil {
			return Scored{}, err
		}
		place, err := space.Project(picture, shape)
		if err != nil {
			return Scored{}, err
		}
		return Scored{Score: scorer.Score(place.Coordinates), Place: place, Unlike: scorer.Unlike(place)}, nil
	}
	for image, err := range pictures(r, images, score) {
		image.Path, image.Key, image.Err = images[len(s.Images)], keys[len(s.Images)], err
		s.Images = append(s.Images, image)
		if err != nil {
			s.Failed++
			r.LeftOut(err)
		} else if image.Unlike != "" {
			s.Unlike++
		}
	}
	return s, nil
}

// Warning says how many photos are unlike the space's, and what to do about it.
func (s *Scores) Warning() string {
	const text = "unlike the faces of the space: %d of %d photos. Pose, expression or lighting is often the cause, " +
		"so their percentiles say little; to compare them fairly, build a space from photos like them"
	return fmt.Sprintf(text, s.Unlike, len(s.Images))
}
