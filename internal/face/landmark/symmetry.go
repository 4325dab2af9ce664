package landmark

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// Pairing gives each point of a scheme its counterpart on the other side of the
// face. A point on the midline is its own.
type Pairing []int

// Mirror returns a shape as it lies in the mirror image of a picture of some width.
func (p Pairing) Mirror(s Shape, width float64) Shape {
	mirrored := make(Shape, len(s))
	for i, point := range s {
		mirrored[p[i]] = Point{X: width - point.X, Y: point.Y}
	}
	return mirrored
}

// Symmetrical returns the mean of a shape and its Mirror.
func (p Pairing) Symmetrical(s Shape, width float64) Shape { return Mean(s, p.Mirror(s, width)) }

// Asymmetry returns the Procrustes distance between a shape and its mirror image.
func (p Pairing) Asymmetry(s Shape) float64 { return ProcrustesDistance(s, p.Mirror(s, 0)) }

// Pair returns the pairing of the scheme of an upright shape, which is best a mean
// of many faces. It returns nil for a scheme that is not the same on both sides.
func Pair(s Shape) Pairing {
	if scheme, known := recognise(s); known {
		return scheme.opposite
	}
	return pairByPosition(s.normalised())
}

func pairByPosition(s Shape) Pairing {
	const rounds, mostMismatch = 3, 0.15 // in radii of the shape
	flipped := s.mapped(func(p Point) Point { return Point{X: -p.X, Y: p.Y} })
	var pairing Pairing
	// Each round's pairs say better where the midline is.
	for range rounds {
		pairing = pairNearest(s, flipped)
		flipped = Align(flipped.pick(pairing), s).Shape(flipped)
	}
	for i, p := range flipped.pick(pairing) {
		if !(r2.Norm(r2.Sub(p, s[i])) < mostMismatch) {
			return nil
		}
	}
	return pairing
}

// pairNearest pairs each point with the one whose reflection is nearest, best matches first.
func pairNearest(s, flipped Shape) Pairing {
	type match struct {
		a, b     int
		distance float64
	}
	var matches []match
	for a := range s {
		for b := range a + 1 {
			matches = append(matches, match{a, b, r2.Norm2(r2.Sub(s[a], flipped[b]))})
		}
	}
	slices.SortStableFunc(matches, func(x, y match) int { return cmp.Compare(x.distance, y.distance) })
	pairing := slices.Repeat(Pairing{-1}, len(s))
	for _, m := range matches {
		if pairing[m.a] < 0 && pairing[m.b] < 0 {
			pairing[m.a], pairing[m.b] = m.b, m.a
		}
	}
	return pairing
}
