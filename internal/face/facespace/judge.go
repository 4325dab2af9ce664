package facespace

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/face/typicality"
	"beholder/internal/stats"
)

// NoTask returns the observer who attends to the whole space.
func (s *Space) NoTask() *typicality.Task {
	return typicality.NoTask(nil, typicality.Standard(s.Dimensions()))
}

// Typicality returns each member's held-out typicality under no task.
func (s *Space) Typicality() []float64 { return newJudge(s.NoTask(), s.HeldOut()).reference }

// LearnTask learns to tell the members' labels apart, from all but the given members.
func (s *Space) LearnTask(labels []string, without ...int) (*typicality.Task, error) {
	known := slices.Clone(labels)
	for _, member := range without {
		known[member] = ""
	}
	// The discriminant shrinks towards a sphere, which steadies it only before whitening.
	task, err := typicality.FitTask(s.TimesSpread(s.Coordinates()), known)
	if err == nil {
		task.Subspace = s.TimesSpread(task.Subspace)
	}
	return task, err
}

// TimesSpread multiplies each row by Spread. That undoes the whitening of
// faces, and lets axes that are meant for such faces take whitened ones.
func (s *Space) TimesSpread(rows [][]float64) (scaled [][]float64) {
	for _, row := range rows {
		scaled = append(scaled, floats.MulTo(make([]float64, len(row)), row, s.Spread))
	}
	return scaled
}

// judge measures typicality under one task, or none.
type judge struct {
	*typicality.Task
	positions [][]float64 // of the members in the subspace, held out
	reference []float64   // their typicalities
	means     [][]float64 // of those positions, in each category
}

func newJudge(task *typicality.Task, positions [][]float64) judge {
	j := judge{Task: task, positions: positions}
	for _, position := range positions {
		j.reference = append(j.reference, typicality.Recognise(task.Categories, position).Typicality)
	}
	return j
}

func (s *Space) taskJudge(labels []string) (judge, error) {
	whole, err := s.LearnTask(labels)
	if err != nil {
		return judge{}, err
	}
	const folds = 10
	positions := make([][]float64, len(labels))
	for fold := range folds {
		members, _ := typicality.Fold(len(labels), fold, folds)
		task, err := s.LearnTask(labels, members...)
		if err != nil || len(task.Categories) < len(whole.Categories) {
			task = whole // a category has no face to spare
		}
		for _, i := range members {
			positions[i] = task.Subspace.Project(s.Members[i].HeldOut)
		}
	}
	j, groups := newJudge(whole, positions), typicality.Groups(labels)
	for _, category := range whole.Categories {
		j.means = append(j.means, typicality.Average(stats.Pick(positions, groups[category.Name])))
	}
	return j, nil
}

// rank places a face, as split gives it, in the subspace, and ranks it among the members.
func (j judge) rank(shares, rest []float64) (position []float64, t Typicality) {
	position = slices.Clone(j.Subspace.Project(rest))
	for i, share := range shares {
		if share != 0 {
			floats.AddScaled(position, share, j.positions[i])
		}
	}
	value := typicality.Recognise(j.Categories, position).Typicality
	return position, Typicality{value, typicality.Percentile(j.reference, value)}
}

// contrasts returns a position's place between the first category, at −1, and each other, at 1.
func (j judge) contrasts(position []float64) (places []float64) {
	for k := 1; k < len(j.Categories); k++ {
		// The two share a covariance, so this is Fisher's discriminant between them.
		likelier := func(at []float64) float64 { return j.Categories[k].LogProb(at) - j.Categories[0].LogProb(at) }
		from, to := likelier(j.means[0]), likelier(j.means[k])
		places = append(places, 2*(likelier(position)-from)/math.Abs(to-from)-1)
	}
	return places
}
