package landmark

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/stats"
)

// Points is the size of the scheme that a Model places: SCUT-FBP5500's.
const Points = 86

// MostPoints is the size of the largest scheme that is read from files.
const MostPoints = 1000

// Left and right are as seen in the picture.
const (
	leftPupil  = 58
	rightPupil = 59
)

// Outlines lists the points to join with lines: face, brows, eyes, nose and
// mouth. A closed outline ends on its first point.
var Outlines = [][]int{loop(0, 21), loop(22, 31), loop(32, 41), loop(42, 49), loop(50, 57), run(60, 72), loop(73, 85)}

// opposite gives each point's counterpart on the other side of the face.
var opposite = Pairing{
	0, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1,
	36, 35, 34, 33, 32, 41, 40, 39, 38, 37, 26, 25, 24, 23, 22, 31, 30, 29, 28, 27,
	54, 53, 52, 51, 50, 57, 56, 55, 46, 45, 44, 43, 42, 49, 48, 47, 59, 58,
	72, 71, 70, 69, 68, 67, 66, 65, 64, 63, 62, 61, 60,
	79, 78, 77, 76, 75, 74, 73, 85, 84, 83, 82, 81, 80,
}

// knownScheme is a way of placing points that is common enough to know by heart.
type knownScheme struct {
	opposite                 Pairing
	leftEye, rightEye, mouth []int // points whose centre is the feature's
	face                     []int // without ears, neck or hair
	outlines                 [][]int
}

// knownSchemes are, by their number of points, SCUT-FBP5500's, iBUG's (which
// dlib and OpenFace use) and the Face Research Lab's (WebMorph's default).
var knownSchemes = map[int]knownScheme{
	Points: {opposite, []int{leftPupil}, []int{rightPupil}, []int{73, 79}, run(0, 21), Outlines},
	68: {
		opposite: slices.Concat(
			run(16, 0), run(26, 17), run(27, 30), run(35, 31), // jaw, brows, nose
			run(45, 42), run(47, 46), run(39, 36), run(41, 40), // eyes
			run(54, 48), run(59, 55), run(64, 60), run(67, 65), // lips
		),
		leftEye: run(36, 41), rightEye: run(42, 47), mouth: []int{48, 54}, face: run(0, 26),
		outlines: [][]int{
			run(0, 16), run(17, 21), run(22, 26), run(27, 30), run(31, 35),
			loop(36, 41), loop(42, 47), loop(48, 59), loop(60, 67),
		},
	},
	189: {
		opposite: slices.Concat(
			[]int{1, 0, 10}, run(17, 11), []int{2}, run(9, 3), // pupils, irises
			run(27, 18), run(33, 28), run(43, 34), run(49, 44), // lids
			run(56, 60), []int{55}, run(50, 54), run(66, 70), run(61, 65), run(82, 71), run(86, 83), // nose, brows
			run(93, 87), run(98, 94), run(103, 99), run(108, 104), // lips
			run(112, 114), run(109, 111), run(120, 124), run(115, 119), run(133, 125), run(144, 134), // outline, ears
			run(157, 145), run(161, 163), run(158, 160), run(167, 169), run(164, 166), // head, creases, cheeks
			[]int{172, 173, 170, 171, 174, 175}, run(178, 176), run(182, 179), []int{184, 183, 187, 188, 185, 186},
		),
		leftEye: []int{0}, rightEye: []int{1}, mouth: []int{87, 93}, face: slices.Concat(run(109, 114), run(125, 144)),
	},
}

// recognise returns the scheme of a shape, if it is a known one. The count alone
// proves little, but other points paired in its way would be far from symmetrical.
func recognise(s Shape) (knownScheme, bool) {
	const mostAsymmetry = 0.35 // a half profile's
	scheme, known := knownSchemes[len(s)]
	return scheme, known && scheme.opposite.Asymmetry(s) < mostAsymmetry
}

// features returns the middles of the eyes and the mouth.
func (k knownScheme) features(s Shape) Shape {
	return Shape{s.pick(k.leftEye).Centre(), s.pick(k.rightEye).Centre(), s.pick(k.mouth).Centre()}
}

func (s Shape) pick(points []int) Shape { return stats.Pick(s, points) }

// Outlines lists the points to join with lines, if their scheme is known and does not bring its own.
func (s Shape) Outlines() [][]int {
	if scheme, known := recognise(s); known {
		return scheme.outlines
	}
	return nil
}

// Face returns the points without those on ears, neck and hair, as far as their scheme is known.
func (s Shape) Face() Shape {
	if scheme, known := recognise(s); known {
		return s.pick(scheme.face)
	}
	return s
}

// run counts from one point to another, up or down.
func run(first, last int) []int {
	var points []int
	for i := min(first, last); i <= max(first, last); i++ {
		points = append(points, i)
	}
	if first > last {
		slices.Reverse(points)
	}
	return points
}

func loop(first, last int) []int { return append(run(first, last), first) }

// EyeDistance returns the distance between the pupils of a shape in the
// 86-point scheme.
func EyeDistance(s Shape) float64 { return r2.Norm(r2.Sub(s[rightPupil], s[leftPupil])) }

// turn returns how far the nose lies from midway between the cheeks: 0 for a
// head that faces the camera, 1 when the nose has reached a cheek's outline.
func turn(s Shape) float64 {
	across := r2.Sub(s[rightPupil], s[leftPupil])
	along := func(part Shape) float64 { return r2.Dot(part.Centre(), across) }
	left, nose, right := along(s[6:8]), along(s[62:71]), along(s[15:17])
	return math.Abs(2*nose-left-right) / (right - left)
}
