package landmark

import (
	"errors"

	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/photo"
)

// Marks returns the three places that anyone can point to, in a shape of the
// 86-point scheme: the left pupil, the right pupil and the middle of the mouth.
func Marks(s Shape) Shape { return Shape{s[leftPupil], s[rightPupil], s[73:].Centre()} }

// ErrMarks reports marks that no face could have.
var ErrMarks = errors.New("the three marks do not form a face; put one on each eye and one on the mouth")

// FromMarks places points on a face that Find refused, given its eyes and mouth
// in any order, the mouth lowest.
func (m *Model) FromMarks(picture *photo.Picture, marks [3]Point) (Shape, error) {
	// A share of the distance between the eyes.
	const mostAstray, leastEyeDistance = 0.2, 8
	for eye := range 2 {
		if marks[eye].Y > marks[2].Y {
			marks[eye], marks[2] = marks[2], marks[eye]
		}
	}
	if marks[0].X > marks[1].X {
		marks[0], marks[1] = marks[1], marks[0]
	}
	fits := func(s Shape) bool {
		for i, mark := range Marks(s) {
			if !(r2.Norm(r2.Sub(mark, marks[i])) <= mostAstray*EyeDistance(s)) {
				return false
			}
		}
		return EyeDistance(s) >= leastEyeDistance
	}
	rough := Align(Marks(m.start), marks[:]).Shape(m.start)
	if !fits(rough) {
		return nil, ErrMarks
	}
	// The model knows the outlines better than the mean face does, unless it wanders off the marks.
	if refined, _ := (&fitter{Model: m}).refine(picture, rough); fits(refined) {
		return refined, nil
	}
	return rough, nil
}
