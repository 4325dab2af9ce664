package typicality

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/stats"
)

// MinCategory is the fewest faces from which a category is learned.
const MinCategory = 5

// Groups lists the faces that bear each label. It leaves out the empty label,
// and those that fewer than MinCategory faces bear.
func Groups(labels []string) map[string][]int {
	groups := map[string][]int{}
	for face, label := range labels {
		groups[label] = append(groups[label], face)
	}
	maps.DeleteFunc(groups, func(label string, faces []int) bool { return label == "" || len(faces) < MinCategory })
	return groups
}

// Fold deals faces in turn into folds, and returns those of one fold and the rest.
func Fold(count, fold, folds int) (dealt, rest []int) {
	for face := range count {
		if face%folds == fold {
			dealt = append(dealt, face)
		} else {
			rest = append(rest, face)
		}
	}
	return dealt, rest
}

// FitTask learns to tell labelled faces apart: a subspace of discriminants, and in it
// a Gaussian for each of the labels' Groups, in alphabetical order. Other faces are left out.
func FitTask(faces [][]float64, labels []string) (*Task, error) {
	byName := Groups(labels)
	if len(byName) < 2 {
		const text = "a task needs two categories of at least %d faces each, and there are %d"
		return nil, fmt.Errorf(text, MinCategory, len(byName))
	}
	names := slices.Sorted(maps.Keys(byName))
	var groups [][]int
	for _, name := range names {
		groups = append(groups, byName[name])
	}
	s, err := discriminant(faces, groups)
	if err != nil {
		return nil, err
	}
	positions, err := heldOutPositions(faces, groups, s)
	if err != nil {
		return nil, err
	}
	// One covariance for all, as the discriminant assumes: a small category could not estimate its own.
	means, covariance, _ := pooled(positions, groups)
	task, total := &Task{Subspace: s, HeldOut: positions}, float64(len(slices.Concat(groups...)))
	for k, name := range names {
		density, err := Correlated(means[k], covariance)
		if err != nil {
			return nil, err
		}
		task.Categories = append(task.Categories, Category{name, float64(len(groups[k])) / total, density})
	}
	return task, nil
}

// heldOutPositions places each face by a discriminant fitted without it. The
// faces that a discriminant was fitted to look far better separated than new
// ones will, so that even random labels would make two modes.
func heldOutPositions(faces [][]float64, groups [][]int, s Subspace) ([][]float64, error) {
	const folds = MinCategory
	centre, positions := Average(stats.Pick(faces, slices.Concat(groups...))), make([][]float64, len(faces))
	for fold := range folds {
		var heldOut []int
		var training [][]int
		for _, group := range groups {
			dealt, rest := Fold(len(group), fold, folds)
			heldOut, training = append(heldOut, stats.Pick(group, dealt)...), append(training, stats.Pick(group, rest))
		}
		without, err := discriminant(faces, training)
		if err != nil {
			return nil, err
		}
		// Every fold's axes put the centre where the task's own do.
		shift := s.Project(centre)
		floats.Sub(shift, without.Project(centre))
		for _, face := range heldOut {
			positions[face] = without.Project(faces[face])
			floats.Add(positions[face], shift)
		}
	}
	return positions, nil
}
