package typicality

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/stats"
)

// Memory says how familiar faces are remembered.
type Memory struct {
	Share    float64 // of all the faces met that are familiar
	Features int     // extreme coordinates remembered of each
	SD       float64 // on those
}

// Remember returns a category for each familiar face, and a last one for strangers. A familiar
// face keeps its own values on its most extreme coordinates, and is like a stranger on the others.
func (m Memory) Remember(faces ...[]float64) (people []Category) {
	strangers := Standard(len(faces[0]))
	for _, face := range faces {
		mean, sd := slices.Clone(strangers.Mean), slices.Clone(strangers.SD)
		for _, c := range byExtremity(face)[:m.Features] {
			mean[c], sd[c] = face[c], m.SD
		}
		people = append(people, Category{"familiar", m.Share / float64(len(faces)), NewGaussian(mean, sd)})
	}
	return append(people, Category{"strangers", 1 - m.Share, strangers})
}

// Recognition returns the task of looking for two parents in a face. It attends to size
// coordinates: each parent in turn adds its most extreme one that is not yet taken.
func Recognition(people []Category, size int, a, b []float64) *Task {
	var taken []int
	orders := [2][]int{byExtremity(a), byExtremity(b)}
	for turn := range size {
		order := orders[turn%2]
		free := slices.IndexFunc(order, func(c int) bool { return !slices.Contains(taken, c) })
		taken = append(taken, order[free])
	}
	within := slices.Clone(people)
	for i, person := range people {
		within[i].Gaussian = NewGaussian(stats.Pick(person.Mean, taken), stats.Pick(person.SD, taken))
	}
	return &Task{Subspace: Axes(len(a), taken...), Categories: within, Whole: people}
}

// byExtremity numbers a face's coordinates from the most extreme to the least.
func byExtremity(face []float64) []int {
	keys, order := make([]float64, len(face)), make([]int, len(face))
	for i, coordinate := range face {
		keys[i] = -math.Abs(coordinate)
	}
	floats.ArgsortStable(keys, order)
	return order
}
