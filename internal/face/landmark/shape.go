// Package landmark finds a face in a photo and places points on it: pigo
// proposes boxes, and a cascade of linear regressions on gradient histograms
// (Xiong & De la Torre 2013) moves a mean shape onto the face.
package landmark

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// Point is a position in an upright picture. The top left pixel covers (0, 0)
// to (1, 1), and y grows downwards.
type Point = r2.Vec

// Shape is the points of one face, in the order of its scheme.
type Shape []Point

// Centre returns the mean of the points.
func (s Shape) Centre() Point {
	var sum Point
	for _, p := range s {
		sum = r2.Add(sum, p)
	}
	return r2.Scale(1/float64(len(s)), sum)
}

// Radius returns the root mean square distance of the points from their centre.
func (s Shape) Radius() float64 {
	centre, sum := s.Centre(), 0.0
	for _, p := range s {
		sum += r2.Norm2(r2.Sub(p, centre))
	}
	return math.Sqrt(sum / float64(len(s)))
}

// Bounds returns the smallest box that holds the points.
func (s Shape) Bounds() r2.Box {
	box := r2.Box{Min: s[0], Max: s[0]}
	for _, p := range s {
		box.Min = Point{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
		box.Max = Point{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
	}
	return box
}

// Flipped returns the points with y counted from the other end of a picture of some height.
func (s Shape) Flipped(height float64) Shape {
	return s.mapped(func(p Point) Point { return Point{X: p.X, Y: height - p.Y} })
}

// Outside counts the points that are not in a picture.
func (s Shape) Outside(width, height int) int {
	frame, count := r2.NewBox(0, 0, float64(width), float64(height)), 0
	for _, p := range s {
		if !frame.Contains(p) {
			count++
		}
	}
	return count
}

// CheckInside reports points of which too many are not in a picture.
func (s Shape) CheckInside(width, height int) error {
	if outside := s.Outside(width, height); outside > len(s)/5 {
		const text = "%d of its %d points lie outside the picture; were they placed on a larger copy?"
		return fmt.Errorf(text, outside, len(s))
	}
	return nil
}

// Distance returns the mean distance between corresponding points.
func (s Shape) Distance(other Shape) float64 {
	sum := 0.0
	for i, p := range s {
		sum += r2.Norm(r2.Sub(p, other[i]))
	}
	return sum / float64(len(s))
}

// Sum returns the pointwise weighted sum of shapes, as they lie.
func Sum(shapes []Shape, weights []float64) Shape {
	sum := make(Shape, len(shapes[0]))
	for i, shape := range shapes {
		for j, p := range shape {
			sum[j] = r2.Add(sum[j], r2.Scale(weights[i], p))
		}
	}
	return sum
}

// Mean is Sum with even weights.
func Mean(shapes ...Shape) Shape {
	return Sum(shapes, slices.Repeat([]float64{1 / float64(len(shapes))}, len(shapes)))
}

// Procrustes returns the mean of shapes once position, size and tilt are
// removed. It is centred on the origin, has radius 1 and is tilted as the
// shapes are on average.
func Procrustes(shapes []Shape) Shape {
	aligned := make([]Shape, len(shapes))
	for i, shape := range shapes {
		aligned[i] = shape.normalised()
	}
	mean := Mean(aligned...).normalised()
	const rounds = 4 // faces differ little, so the mean settles in two
	for range rounds {
		for i, shape := range shapes {
			aligned[i] = Align(shape, mean).Shape(shape)
		}
		mean = Mean(aligned...).normalised()
	}
	return mean
}

// ProcrustesDistance returns how much two shapes differ once both are centred, scaled
// to a centroid size of 1 and turned to match: the root of their summed squared distances.
func ProcrustesDistance(a, b Shape) float64 {
	a, b = a.normalised(), b.normalised()
	a = Align(a, b).Shape(a).normalised()
	sum := 0.0
	for i, p := range a {
		sum += r2.Norm2(r2.Sub(p, b[i]))
	}
	return math.Sqrt(sum / float64(len(a)))
}

func (s Shape) normalised() Shape {
	return Shift(r2.Scale(-1, s.Centre())).Then(Zoom(1 / s.Radius())).Shape(s)
}

// Similarity turns, scales and shifts the plane. With points as complex
// numbers it is p → factor·p + offset.
type Similarity struct{ factor, offset complex128 }

// Zoom scales about the origin.
func Zoom(scale float64) Similarity { return Similarity{factor: complex(scale, 0)} }

// Shift moves by a vector.
func Shift(by Point) Similarity { return Similarity{1, toComplex(by)} }

// Tilt turns clockwise about the origin.
func Tilt(radians float64) Similarity { return Similarity{factor: cmplx.Rect(1, radians)} }

// Align returns the similarity that takes one shape nearest to another, by
// least squares.
func Align(from, to Shape) Similarity {
	fromCentre, toCentre := toComplex(from.Centre()), toComplex(to.Centre())
	var cross, squares complex128
	for i := range from {
		p := toComplex(from[i]) - fromCentre
		cross += cmplx.Conj(p) * (toComplex(to[i]) - toCentre)
		squares += cmplx.Conj(p) * p
	}
	factor := cross / squares
	return Similarity{factor, toCentre - factor*fromCentre}
}

// Then returns t followed by next.
func (t Similarity) Then(next Similarity) Similarity {
	return Similarity{next.factor * t.factor, next.factor*t.offset + next.offset}
}

// Inverse returns the similarity that undoes t.
func (t Similarity) Inverse() Similarity {
	return Similarity{1 / t.factor, -t.offset / t.factor}
}

// Scale returns the factor by which t stretches distances.
func (t Similarity) Scale() float64 { return cmplx.Abs(t.factor) }

// Point returns where t takes a point.
func (t Similarity) Point(p Point) Point {
	z := t.factor*toComplex(p) + t.offset
	return Point{X: real(z), Y: imag(z)}
}

// Shape returns a moved copy of a shape.
func (t Similarity) Shape(s Shape) Shape { return s.mapped(t.Point) }

func (s Shape) mapped(move func(Point) Point) Shape {
	moved := make(Shape, len(s))
	for i, p := range s {
		moved[i] = move(p)
	}
	return moved
}

func toComplex(p Point) complex128 { return complex(p.X, p.Y) }
