package typicality

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/stats"
)

// Subspace is a list of axes. Nil stands for the whole space.
type Subspace [][]float64

// Project returns a face's coordinates along the axes.
func (s Subspace) Project(face []float64) []float64 {
	if s == nil {
		return face
	}
	position := make([]float64, len(s))
	for i, axis := range s {
		position[i] = floats.Dot(axis, face)
	}
	return position
}

// Standardised returns a face's place on the first axis, in standard deviations of all faces.
func (s Subspace) Standardised(face []float64) float64 {
	return floats.Dot(s[0], face) / floats.Norm(s[0], 2)
}

// Axes returns the subspace of the chosen coordinates, which must differ.
func Axes(dims int, coordinates ...int) Subspace {
	s := make(Subspace, len(coordinates))
	for i, coordinate := range coordinates {
		s[i] = make([]float64, dims)
		s[i][coordinate] = 1
	}
	return s
}

// Span returns orthonormal axes that hold the directions, the first along the first of them.
// It adds random ones, every orientation being equally likely, until there are size axes.
func Span(rng *rand.Rand, dims, size int, directions ...[]float64) Subspace {
	var axes stats.Basis
	for _, direction := range directions {
		axes.Add(direction)
	}
	for len(axes) < size {
		axes.Add(Standard(dims).Draw(rng))
	}
	return Subspace(axes)
}

// Blend returns the face a share w of the way from a to b.
func Blend(a, b []float64, w float64) []float64 {
	blend := floats.ScaleTo(make([]float64, len(a)), 1-w, a)
	floats.AddScaled(blend, w, b)
	return blend
}

// Average returns the even blend of one or more faces.
func Average(faces [][]float64) []float64 {
	mean := make([]float64, len(faces[0]))
	for _, face := range faces {
		floats.Add(mean, face)
	}
	floats.Scale(1/float64(len(faces)), mean)
	return mean
}
