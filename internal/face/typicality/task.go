package typicality

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Category is a group, a person, or strangers.
type Category struct {
	Name   string
	Weight float64 // its share of all faces
	*Gaussian
}

// Task is what an observer is doing: where it looks, and which categories it
// tells apart. It may be shared between goroutines.
type Task struct {
	Subspace   Subspace
	Categories []Category // within the subspace
	// Whole, when set, has the same categories on all of a face's coordinates, and
	// recognises it from those: a person is known by more features than the subspace holds.
	Whole []Category
	// HeldOut, from FitTask, is the position of each face that it learned from,
	// by a discriminant fitted without that face; nil for the others.
	HeldOut [][]float64
}

// NoTask returns the observer who tells nothing apart, and looks at a subspace in which faces are so distributed.
func NoTask(s Subspace, faces *Gaussian) *Task {
	return &Task{Subspace: s, Categories: []Category{{"faces", 1, faces}}}
}

// Judgement is how a face looks under a task.
type Judgement struct {
	Category    int     // the most probable
	Probability float64 // of that category
	Typicality  float64 // the log density of its position in the subspace, within that category
}

// Judge recognises a face and measures its typicality within that category.
func (t *Task) Judge(face []float64) Judgement {
	position := t.Subspace.Project(face)
	if t.Whole == nil {
		return Recognise(t.Categories, position)
	}
	j := Recognise(t.Whole, face)
	j.Typicality = t.Categories[j.Category].LogProb(position)
	return j
}

// Recognise judges a position by the category with the highest posterior probability.
func Recognise(categories []Category, position []float64) Judgement {
	joint := make([]float64, len(categories))
	for i, c := range categories {
		joint[i] = math.Log(c.Weight) + c.LogProb(position)
	}
	best := floats.MaxIdx(joint)
	return Judgement{best, math.Exp(joint[best] - floats.LogSumExp(joint)), categories[best].LogProb(position)}
}

// Curve returns the typicality of evenly spaced blends from a to b, both included.
func (t *Task) Curve(a, b []float64, blends int) []float64 {
	curve := make([]float64, blends)
	for i := range curve {
		curve[i] = t.Judge(Blend(a, b, float64(i)/float64(blends-1))).Typicality
	}
	return curve
}
