// Package lab computes all that the lab page shows. The page only draws it.
package lab

import (
	"math/rand/v2"

	"beholder/internal/face/facespace"
	"beholder/internal/face/typicality"
)

// The shipped space's columns.
const sexColumn, ratingColumn = "sex", "attractiveness"

// Lab works on one face space.
type Lab struct {
	space   *facespace.Space
	scorer  *facespace.Scorer // knows no task
	sexes   []string
	sexTask *typicality.Task // learned from every member; only for drawing new faces
}

// New opens a space whose members are labelled with one of two sexes.
func New(space *facespace.Space) (l *Lab, err error) {
	l = &Lab{space: space, sexes: space.Labels(sexColumn)}
	if l.sexTask, err = space.LearnTask(l.sexes); err != nil {
		return nil, err
	}
	taskless := *space
	taskless.Tasks = nil
	l.scorer, err = taskless.NewScorer()
	return l, err
}

// Sides returns the side of the sex task that each member is labelled with.
func (l *Lab) Sides() []Side {
	all := make([]Side, len(l.sexes))
	for i, sex := range l.sexes {
		all[i] = Second
		if sex == l.sexTask.Categories[0].Name {
			all[i] = First
		}
	}
	return all
}

// Parent is a member of the space or, with a seed, a new face drawn from the
// model on one side of the sex task.
type Parent struct {
	Member int
	Seed   uint64
	Side   Side
}

func (l *Lab) coordinates(p Parent) []float64 {
	if p.Seed == 0 {
		return l.space.Members[p.Member].Coordinates
	}
	const clearly = 0.999
	rng := rand.New(rand.NewPCG(p.Seed, 0))
	for {
		drawn := typicality.Standard(l.space.Dimensions()).Draw(rng)
		if j := l.sexTask.Judge(drawn); (sides[j.Category] == First) == (p.Side == First) && j.Probability > clearly {
			return drawn
		}
	}
}
