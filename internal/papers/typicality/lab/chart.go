package lab

import (
	"math"

	"beholder/internal/face/typicality"
)

// Spot is a place on a Map.
type Spot [2]float64

// Side says to which of the two parents' categories something belongs.
type Side string

// Neither stands for strangers, and for everyone when there is no task.
const (
	Neither Side = "neither"
	First   Side = "first"
	Second  Side = "second"
)

var sides = [2]Side{First, Second}

// Map is two dimensions of a face space, in standard deviations.
type Map struct {
	Crowd   []Dot
	Regions []Region
	Path    []Spot
	Reach   float64 // from the centre to an edge
}

// Dot is one face.
type Dot struct {
	At   Spot
	Side Side
}

// Region is a category: an ellipse one standard deviation across each way.
type Region struct {
	Centre Spot
	Radius Spot
	Side   Side
}

// regionsOf shows a task's categories in their first two dimensions:
// everyone, or two groups, or strangers and the first two familiar faces.
func regionsOf(task *typicality.Task) (regions []Region) {
	add := func(c typicality.Category, side Side) {
		regions = append(regions, Region{Spot(c.Mean), Spot(c.SD), side})
	}
	count := len(task.Categories)
	if count != 2 {
		add(task.Categories[count-1], Neither)
	}
	if count >= 2 {
		add(task.Categories[0], First)
		add(task.Categories[1], Second)
	}
	return regions
}

// frame sets Reach so that every face is in view.
func (m *Map) frame() {
	m.Reach = 3
	include := func(at Spot) { m.Reach = max(m.Reach, 1.08*math.Abs(at[0]), 1.08*math.Abs(at[1])) }
	for _, dot := range m.Crowd {
		include(dot.At)
	}
	for _, at := range m.Path {
		include(at)
	}
}
