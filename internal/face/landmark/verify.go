package landmark

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/photo"
)

// ErrOffFace is the cause of Verify's errors.
var ErrOffFace = errors.New("its points do not lie on the face in the picture")

// Distances are in units of that between the pupils.
const (
	mostFeatureGap = 0.3  // from given eyes and mouth to the ones seen
	unmarked       = 0.15 // a point this far from every outline is on something else, such as an ear
	chanceGap      = 0.09 // points that are merely strewn over a head are further from its outlines, on average
	// Among hundreds of corrections some fit a few points by chance, so these are sums over all points.
	leastFit  = 0.25 // by which they must beat chance
	leastGain = 0.4  // by which a correction must beat the points as given
	headReach = 2.2  // from the middle of a face to the edge of the hair
)

// Verify reports points from elsewhere that do not lie on a face that the model
// sees, and names the mistake if it is a common one. Where the model sees no face,
// as in a profile or an animal, any points within the picture pass.
func (m *Model) Verify(picture *photo.Picture, points Shape) error {
	f := &fitter{Model: m, leastLikeness: clearLikeness}
	width, height := picture.Size()
	corrections := commonCorrections(points, float64(width), float64(height))
	liesOn := func(face Shape) bool { return agrees(points, corrections, face) }

	// Looking where the points are costs a tenth of a search.
	place := box{centre: points.Face().Centre(), side: points.Radius() / m.start.Radius()}
	faces := f.confirm(picture, nil, []box{place})
	if !slices.ContainsFunc(faces, liesOn) {
		faces = f.search(picture, faces)
	}
	if len(faces) == 0 || slices.ContainsFunc(faces, liesOn) {
		return points.CheckInside(width, height)
	}
	for _, face := range faces {
		if best := likeliest(corrections, face); fitsWell(best.points, face) {
			return fmt.Errorf("%w, but they would %s", ErrOffFace, best.remedy)
		}
	}
	return fmt.Errorf("%w; were they placed on another photo, or before it was cropped or turned?", ErrOffFace)
}

// correction is points with one common mistake undone.
type correction struct {
	points Shape
	remedy string
}

func commonCorrections(points Shape, width, height float64) []correction {
	flipped := points.Flipped(height)
	swapped := points.mapped(func(p Point) Point { return Point{X: p.Y, Y: p.X} })
	corrections := []correction{{flipped, "if y were counted down from the top"}, {swapped, "if x and y were swapped"}}
	// Scales that keep the points' centre in the picture, in steps of 1%.
	centre := points.Centre()
	for scale := min(width/centre.X, height/centre.Y, 100); scale > 0.02; scale /= 1.01 {
		if math.Abs(math.Log(scale)) > 0.1 {
			remedy := fmt.Sprintf("if multiplied by about %.2g; were they placed on a copy of another size?", scale)
			corrections = append(corrections, correction{Zoom(scale).Shape(points), remedy})
		}
	}
	return corrections
}

// agrees reports whether points may be meant for a face. Nothing says where those of
// an unknown scheme belong, so they pass if they are on the head and no correction explains them.
func agrees(points Shape, corrections []correction, face Shape) bool {
	if _, known := recognise(points); known {
		return fitsWell(points, face)
	}
	best := likeliest(corrections, face).points
	gain := float64(len(points)) * (gap(points, face) - gap(best, face))
	return onHead(points, face) && (gain < leastGain || !fitsWell(best, face))
}

func likeliest(corrections []correction, face Shape) (best correction) {
	best, least := corrections[0], math.Inf(1)
	for _, c := range corrections {
		if onHead(c.points, face) {
			if distance := gap(c.points, face); distance < least {
				best, least = c, distance
			}
		}
	}
	return best
}

func onHead(points, face Shape) bool {
	centre, reach, near := face.Centre(), headReach*EyeDistance(face), 0
	for _, p := range points {
		if r2.Norm2(r2.Sub(p, centre)) < reach*reach {
			near++
		}
	}
	return 2*near > len(points)
}

func fitsWell(points, face Shape) bool {
	if _, known := recognise(points); known {
		return gap(points, face) < mostFeatureGap
	}
	return float64(len(points))*(chanceGap-gap(points, face)) > leastFit
}

// gap says how far points are from a face: by eyes and mouth if their scheme is
// known, and otherwise by their mean distance from the nearest outline or pupil.
func gap(points, face Shape) float64 {
	eyes := EyeDistance(face)
	if scheme, known := recognise(points); known {
		// Some programs take left and right to be the sitter's.
		given, seen := scheme.features(points), knownSchemes[Points].features(face)
		return min(given.Distance(seen), given.pick([]int{1, 0, 2}).Distance(seen)) / eyes
	}
	sum := 0.0
	for _, p := range points {
		nearest := min(r2.Norm2(r2.Sub(p, face[leftPupil])), r2.Norm2(r2.Sub(p, face[rightPupil])))
		for _, outline := range Outlines {
			for i, end := range outline[1:] {
				nearest = min(nearest, squaredToSegment(p, face[outline[i]], face[end]))
			}
		}
		sum += min(math.Sqrt(nearest)/eyes, unmarked)
	}
	return sum / float64(len(points))
}

func squaredToSegment(p, a, b Point) float64 {
	along, from := r2.Sub(b, a), r2.Sub(p, a)
	share := min(max(r2.Dot(from, along)/r2.Norm2(along), 0), 1)
	return r2.Norm2(r2.Sub(from, r2.Scale(share, along)))
}
