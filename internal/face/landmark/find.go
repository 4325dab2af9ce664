package landmark

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/photo"
)

// The reasons for which Find gives no points. Each can be shown to a user.
// They claim only what the finder knows: it cannot tell why a face is unclear to it.
var (
	ErrNoFace       = errors.New("no face was found; use an upright portrait that shows a whole face from the front")
	ErrSeveralFaces = errors.New("several faces were found; crop the photo to one")
	ErrTurned       = errors.New("the head is turned; use a photo in which the face looks at the camera")
	ErrUnclear      = errors.New("the face's features could not be located with confidence; " +
		"an evenly lit, uncovered face seen from the front works best")
	ErrSmallFace = errors.New("no face large enough was found; use a closer or a larger photo")
	ErrCutOff    = errors.New("part of the face is outside the photo; use one that shows all of it")
)

const (
	leastLikeness  = 0.5 // to count as a face
	clearLikeness  = 0.6 // to trust its points; half profiles fall between the two
	mostTurn       = 0.26
	leastEyePixels = 20
	mostOutside    = 8       // points; a tight portrait loses the top of the forehead
	bystander      = 1.0 / 3 // a face smaller than this share of the largest is background
	closeUp        = 0.19    // a face's radius over the picture's length, above which no second head fits beside it
	cutEyePixels   = 64      // between the pupils, in the image that the stages sample
)

// pigo bears some 15° of tilt, so it takes other scans to find a head that leans further.
var tilts = []float64{0, math.Pi / 7, -math.Pi / 7}

// Find returns the 86 points of the one face in a picture, or one of this
// package's Err values. A face must be at least a fourteenth as wide as the
// picture's longer side.
func (m *Model) Find(picture *photo.Picture) (Shape, error) {
	f := &fitter{Model: m, leastLikeness: leastLikeness}
	faces := f.faces(picture)
	switch {
	case len(faces) == 0:
		return nil, ErrNoFace
	case len(faces) > 1:
		return nil, ErrSeveralFaces
	}
	points, likeness := f.refine(picture, faces[0])
	width, height := picture.Size()
	switch {
	case EyeDistance(points) < leastEyePixels:
		return nil, ErrSmallFace
	case points.Outside(width, height) > mostOutside:
		return nil, ErrCutOff
	case likeness < clearLikeness: // before the turn, which is read from the points
		return nil, ErrUnclear
	case turn(points) > mostTurn:
		return nil, ErrTurned
	}
	return points, nil
}

// Guess returns points for a person to correct: those of the largest face that the
// model suspects, or else the mean face in the middle of the picture.
func (m *Model) Guess(picture *photo.Picture) Shape {
	f := &fitter{Model: m, leastLikeness: leastLikeness}
	faces := f.faces(picture)
	if len(faces) == 0 {
		return usualBoxes(picture.Size())[0].toPicture().Shape(m.start)
	}
	bySize := func(a, b Shape) int { return cmp.Compare(a.Radius(), b.Radius()) }
	points, _ := f.refine(picture, slices.MaxFunc(faces, bySize))
	return points
}

// faces returns a rough shape for each face that is not background.
func (f *fitter) faces(picture *photo.Picture) []Shape {
	faces := f.search(picture, nil)
	if len(faces) == 0 {
		faces = f.confirm(picture, nil, usualBoxes(picture.Size()))
	}
	least := bystander * largest(faces)
	return slices.DeleteFunc(faces, func(face Shape) bool { return face.Radius() < least })
}

// search adds the faces in pigo's boxes to those known.
func (f *fitter) search(picture *photo.Picture, faces []Shape) []Shape {
	width, height := picture.Size()
	large := float64(min(width, height)) / 4
	scale := min(1, scanSide/float64(max(width, height)))
	whole := newGrey(Cut(picture, r2.NewBox(0, 0, float64(width), float64(height)), scale).Image)
	for _, tilt := range tilts {
		// Small boxes are most of the work, and a large face makes most of them needless.
		sweep := newSweep(whole, scale, tilt)
		faces = f.confirm(picture, faces, sweep.boxes(large, math.Inf(1)))
		faces = f.confirm(picture, faces, sweep.boxes(bystander*largest(faces)/f.start.Radius(), large))
		if len(faces) > 1 || largest(faces) > closeUp*float64(max(width, height)) {
			break
		}
	}
	return faces
}

func largest(faces []Shape) (radius float64) {
	for _, face := range faces {
		radius = max(radius, face.Radius())
	}
	return radius
}

// confirm fits the model in each box, and adds the fits that prove to be new faces.
func (f *fitter) confirm(picture *photo.Picture, faces []Shape, boxes []box) []Shape {
	known := func(shape Shape) bool {
		return slices.ContainsFunc(faces, func(face Shape) bool {
			return r2.Norm(r2.Sub(shape.Centre(), face.Centre())) < face.Radius() && shape.Radius() < 2*face.Radius()
		})
	}
	for _, b := range boxes {
		start := b.toPicture().Shape(f.start)
		if known(start) {
			continue
		}
		cut, img := f.surroundings(picture, start, cutEyePixels/2)
		// From a poor box it takes a second run to reach the face.
		shape := f.fit(img, f.restart(f.fit(img, cut.Inside(start), 1)), coarseStages)
		if face := cut.outside(shape); f.likeness(img, shape) >= f.leastLikeness && !known(face) {
			faces = append(faces, face)
		}
	}
	return faces
}

// refine fits again from the face itself, so that pigo's box leaves no trace,
// and averages with the fit to the mirror image, so that neither does the side.
func (f *fitter) refine(picture *photo.Picture, rough Shape) (points Shape, likeness float64) {
	cut, img := f.surroundings(picture, rough, cutEyePixels)
	start, width := f.restart(cut.Inside(rough)), float64(img[0].width)
	flipped := newPyramid(img[0].mirrored())
	direct, reflected := f.fit(img, start, len(stages)), f.fit(flipped, opposite.Mirror(start, width), len(stages))
	likeness = (f.likeness(img, direct) + f.likeness(flipped, reflected)) / 2
	return cut.outside(Mean(direct, opposite.Mirror(reflected, width))), likeness
}

// surroundings cuts out a face with room for the fit to move.
func (m *Model) surroundings(picture *photo.Picture, shape Shape, eyePixels float64) (Cutout, pyramid) {
	eyes := shape.Radius() / m.mean.Radius()
	cut := Cut(picture, around(shape.Centre(), 2.3*eyes), min(1, eyePixels/eyes))
	return cut, newPyramid(newGrey(cut.Image))
}
