package portraits

import (
	"errors"
	"fmt"
	"slices"

	"beholder/internal/face/facespace"
	"beholder/internal/face/landmark"
	"beholder/internal/photo"
	"beholder/internal/publish/advice"
)

// Set is portraits whose points are known and follow one scheme.
type Set struct {
	Paths     []string
	Shapes    []landmark.Shape
	template  *facespace.Template
	automatic bool
}

// placeAutomatically is the remedy for points that are missing or wrong.
var placeAutomatically = advice.Remedy{Action: "have points placed", Setting: landmarksSetting, Value: Automatic}

// Gather finds the points of each image, and leaves out those that have none.
func (r Run) Gather(paths []string) (*Set, error) {
	points, err := openPoints(r.Landmarks, paths)
	if err != nil {
		return nil, err
	}
	s := &Set{Paths: paths, automatic: points.missing == nil}
	find := func(i int, picture *photo.Picture) (landmark.Shape, error) { return points.of(paths[i], picture) }
	var errs []error
	for shape, err := range pictures(r, paths, find) {
		s.Shapes, errs = append(s.Shapes, shape), append(errs, err)
	}
	// Points that miss the face in many images are likely to be as wrong in the rest, where no face was seen.
	isOther := func(err error) bool { return !errors.Is(err, landmark.ErrOffFace) }
	missed := slices.DeleteFunc(slices.Clone(errs), isOther)
	if len(missed) >= 2 && 4*len(missed) > len(paths) {
		err := fmt.Errorf("%w (the points of %d of the %d images miss the face)", missed[0], len(missed), len(paths))
		return nil, advice.With(err, placeAutomatically)
	}
	// Points that are no face would bend the mean, so it is taken again without them.
	for s.template == nil || errors.Join(errs...) != nil {
		if s.leaveOut(errs, r); len(s.Paths) == 0 {
			return nil, s.TooFew(errors.New("no image has a face that can be used"))
		}
		if s.template, err = facespace.NewTemplate(s.Shapes); err != nil {
			return nil, err
		}
		errs = make([]error, len(s.Paths))
		for i, shape := range s.Shapes {
			if err := s.template.Check(shape); err != nil {
				errs[i] = fmt.Errorf("%s: %w", s.Paths[i], err)
			}
		}
	}
	return s, nil
}

// leaveOut drops the portraits that have an error, and tells the run.
func (s *Set) leaveOut(errs []error, r Run) {
	paths, shapes := s.Paths, s.Shapes
	s.Paths, s.Shapes = nil, nil
	for i, err := range errs {
		if err != nil {
			r.LeftOut(err)
		} else {
			s.Paths, s.Shapes = append(s.Paths, paths[i]), append(s.Shapes, shapes[i])
		}
	}
}

// TooFew adds to an error about too few usable portraits the remedy, if there is one.
func (s *Set) TooFew(err error) error {
	if s.automatic {
		return err
	}
	return advice.With(err, placeAutomatically)
}
