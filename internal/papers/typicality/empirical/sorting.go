// Package empirical tests the typicality model on the members of a face space, as
// Figs 3 and 4 of Ryali & Yu (2018) do. Each is judged at its held-out place, and
// never by a discriminant that was fitted with it.
package empirical

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"beholder/internal/face/facespace"
	"beholder/internal/face/typicality"
)

// Each analysis has a stream of its own, so that adding one changes no other.
func random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// leastCategory leaves a category learnable once a fold is held out.
const leastCategory = typicality.MinCategory + 1

// Sorting is the task of telling apart the two commonest categories of a column.
type Sorting struct {
	Column     string    `json:"column"`
	Categories [2]string `json:"categories"` // in alphabetical order
	space      *facespace.Space
	members    [2][]int // of each category
}

// NewSorting finds a column's two categories.
func NewSorting(space *facespace.Space, column string) (Sorting, error) {
	groups := typicality.Groups(space.Labels(column))
	common := slices.SortedFunc(maps.Keys(groups), func(a, b string) int {
		return cmp.Or(len(groups[b])-len(groups[a]), cmp.Compare(a, b))
	})
	if len(common) < 2 || len(groups[common[1]]) < leastCategory {
		return Sorting{}, fmt.Errorf("a task needs two categories of at least %d faces each", leastCategory)
	}
	first, second := min(common[0], common[1]), max(common[0], common[1])
	return Sorting{column, [2]string{first, second}, space, [2][]int{groups[first], groups[second]}}, nil
}

// learn fits the task without some of the members.
func (s Sorting) learn(without ...int) (*typicality.Task, error) {
	labels := make([]string, len(s.space.Members))
	for k, members := range s.members {
		for _, i := range members {
			labels[i] = s.Categories[k]
		}
	}
	return s.space.LearnTask(labels, without...)
}

func (s Sorting) face(member int) []float64 { return s.space.Members[member].HeldOut }
