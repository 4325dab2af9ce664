package empirical

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"beholder/internal/face/typicality"
	"beholder/internal/stats"
)

const maxFolds, blendsOfPair = 10, 11

// TaskStudy is Fig 3.
type TaskStudy struct {
	Sorting
	Counts [2]int `json:"counts"`
	Pairs  int    `json:"pairs"`

	RandomAxis Spread                `json:"random_axis"`
	Whole      typicality.BlendCurve `json:"whole_space"`
	Random     typicality.BlendCurve `json:"random_plane"`
	Labelled   Discrimination        `json:"labelled"`
	// Shuffled is the control: the same analysis with the labels dealt at random.
	Shuffled Discrimination `json:"shuffled"`
}

// Discrimination is how held-out faces look along a discriminant.
type Discrimination struct {
	Accuracy stats.Estimate        `json:"accuracy"`
	Spread   Spread                `json:"spread"`
	Curve    typicality.BlendCurve `json:"curve"`
	// BlendPositions is where the curve's blends lie on average, in Spread's units.
	BlendPositions []float64 `json:"blend_positions"`
	pairs          []pair
}

// Study blends pairs of faces across the two categories.
func (s Sorting) Study(pairs int, seed uint64) (_ *TaskStudy, err error) {
	t, rng := &TaskStudy{Sorting: s, Counts: [2]int{len(s.members[0]), len(s.members[1])}, Pairs: pairs}, random(seed)
	if t.Labelled, err = s.discriminate(rng, pairs); err != nil {
		return nil, err
	}
	planes := make([]*typicality.Task, pairs)
	for i := range planes {
		plane := s.randomSubspace(rng, 2)
		cross := floats.Dot(plane[0], plane[1])
		covariance := []float64{floats.Dot(plane[0], plane[0]), cross, cross, floats.Dot(plane[1], plane[1])}
		faces, err := typicality.Correlated([]float64{0, 0}, mat.NewSymDense(2, covariance))
		if err != nil {
			return nil, err
		}
		planes[i] = typicality.NoTask(plane, faces)
	}
	t.Whole = s.blend(t.Labelled.pairs, func(int) *typicality.Task { return s.space.NoTask() })
	t.Random = s.blend(t.Labelled.pairs, func(i int) *typicality.Task { return planes[i] })
	axis := s.randomSubspace(rng, 1)
	t.RandomAxis = spreadOf(rng, s.members, func(i int) float64 { return axis.Standardised(s.face(i)) })

	all := slices.Concat(s.members[:]...)
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	s.members = [2][]int{all[:t.Counts[0]], all[t.Counts[0]:]}
	t.Shuffled, err = s.discriminate(rng, pairs)
	return t, err
}

// randomSubspace favours no direction among faces as they are before whitening.
func (s Sorting) randomSubspace(rng *rand.Rand, size int) typicality.Subspace {
	return s.space.TimesSpread(typicality.Span(rng, s.space.Dimensions(), size))
}

// discriminate learns the task several times, and each time judges the fold of faces that it has not seen.
func (s Sorting) discriminate(rng *rand.Rand, pairs int) (d Discrimination, err error) {
	// Each category is dealt evenly, so that every fold holds both.
	folds := make([][2][]int, min(maxFolds, len(s.members[0]), len(s.members[1])))
	for k, members := range s.members {
		for turn, i := range rng.Perm(len(members)) {
			folds[turn%len(folds)][k] = append(folds[turn%len(folds)][k], members[i])
		}
	}
	tasks, positions, right := make([]*typicality.Task, len(folds)), map[int]float64{}, 0.0
	for f, fold := range folds {
		if tasks[f], err = s.learn(slices.Concat(fold[:]...)...); err != nil {
			return d, err
		}
		for k, members := range fold {
			for _, i := range members {
				positions[i] = tasks[f].Subspace.Standardised(s.face(i))
				if tasks[f].Judge(s.face(i)).Category == k {
					right++
				}
			}
		}
	}
	// Pairs take each fold's faces in turn: none is a parent twice until all have been once.
	var start, end float64
	for i := range pairs {
		first, second, turn := folds[i%len(folds)][0], folds[i%len(folds)][1], i/len(folds)
		newPartners := turn / max(len(first), len(second))
		p := pair{first[turn%len(first)], second[(turn+newPartners)%len(second)]}
		d.pairs = append(d.pairs, p)
		start, end = start+positions[p.a]/float64(pairs), end+positions[p.b]/float64(pairs)
	}
	d.BlendPositions = floats.Span(make([]float64, blendsOfPair), start, end)
	d.Accuracy = wilson(right/float64(len(positions)), float64(len(positions)))
	d.Spread = spreadOf(rng, s.members, func(i int) float64 { return positions[i] })
	d.Curve = s.blend(d.pairs, func(i int) *typicality.Task { return tasks[i%len(folds)] })
	return d, nil
}

func (s Sorting) blend(pairs []pair, taskOf func(pair int) *typicality.Task) typicality.BlendCurve {
	curves := make([][]float64, len(pairs))
	for i, p := range pairs {
		curves[i] = taskOf(i).Curve(s.face(p.a), s.face(p.b), blendsOfPair)
	}
	return typicality.Summarise(curves, func(values []float64) stats.Estimate { return meanOverPairs(pairs, values) })
}
