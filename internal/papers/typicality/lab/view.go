package lab

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/face/typicality"
	"beholder/internal/papers/typicality/abstract"
)

// view is a task, and the map that shows what it attends to.
type view struct {
	Map
	task  *typicality.Task
	names []string // of each category
	place func(face []float64) Spot
}

func (l *Lab) newView(task *typicality.Task, place func([]float64) Spot, names ...string) view {
	v := view{task: task, names: names, place: place}
	for _, face := range l.space.Coordinates() {
		v.Crowd = append(v.Crowd, Dot{place(face), Neither})
	}
	return v
}

// overall keeps every face's true distance from the average, which is all that
// typicality depends on; a plain projection would crowd them round the centre.
// Directions come from the parents' plane, where their blends lie on a straight line.
func (l *Lab) overall(a, b []float64) view {
	inPlane := onPlane(floats.SubTo(make([]float64, len(a)), b, a), typicality.Blend(a, b, 0.5))
	v := l.newView(l.space.NoTask(), func(face []float64) Spot {
		at, distance := inPlane(face), floats.Norm(face, 2)
		sin, cos := math.Sincos(math.Atan2(at[1], at[0]))
		return Spot{distance * cos, distance * sin}
	}, "")
	halfWay := math.Sqrt(float64(len(a))) / 2 // to where most faces lie
	v.Regions = []Region{{Radius: Spot{halfWay, halfWay}, Side: Neither}}
	return v
}

func (l *Lab) familiar(a, b []float64) view {
	task := typicality.Recognition(abstract.Defaults().Memory().Remember(a, b), 2, a, b)
	v := l.newView(task, onPlane(task.Subspace...), "A", "B", stranger)
	v.Regions = regionsOf(task)
	return v
}

// bySex learns the task without the members that are mixed. Across the map is
// the discriminant; up is an axis that the task ignores.
func (l *Lab) bySex(mixed []int) (view, error) {
	task, err := l.space.LearnTask(l.sexes, mixed...)
	if err != nil {
		return view{}, err
	}
	v, unit := l.newView(task, onPlane(task.Subspace[0]), "a woman", "a man"), floats.Norm(task.Subspace[0], 2)
	for i, side := range l.Sides() {
		v.Crowd[i].Side = side
		if position := task.HeldOut[i]; position != nil {
			v.Crowd[i].At[0] = position[0] / unit
		}
	}
	for k, c := range task.Categories {
		v.Regions = append(v.Regions, Region{Spot{c.Mean[0] / unit, 0}, Spot{c.SD[0] / unit, 1}, sides[k]})
	}
	return v, nil
}

// onPlane places faces along two directions. It completes fewer to a plane, the same one each time.
func onPlane(directions ...[]float64) func(face []float64) Spot {
	plane := typicality.Span(rand.New(rand.NewPCG(1, 0)), len(directions[0]), 2, directions...)
	return func(face []float64) Spot { return Spot(plane.Project(face)) }
}
