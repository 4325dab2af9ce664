package empirical

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/face/typicality"
	"beholder/internal/stats"
)

// LeastPairs is the fewest pairs of parents that give an interval worth showing.
const LeastPairs = 5

// RatedBlend is a blend of two members, rated with and without a task.
type RatedBlend struct {
	First, Second     int     // the parents' places among the members
	Weight            float64 // the second parent's share
	NoTask, AfterTask float64
}

// BlendStudy is Fig 4.
type BlendStudy struct {
	Sorting
	Simulated bool        `json:"simulated"` // the ratings were made up, to test the analysis
	Blends    int         `json:"blends"`
	Pairs     int         `json:"pairs"`
	Steps     []BlendStep `json:"steps"`

	// For each blend, typicality in the task's subspace, and what the task did to its rating.
	Typicality  []float64      `json:"typicality"`
	Shift       []float64      `json:"shift"`
	Correlation stats.Estimate `json:"correlation"`
}

// BlendStep holds the means of the blends at one share of the second category, to the nearest tenth.
type BlendStep struct {
	Weight    float64        `json:"weight"`
	Position  stats.Estimate `json:"position"` // on the discriminant, in a Spread's units
	Whole     stats.Estimate `json:"whole_space"`
	InTask    stats.Estimate `json:"in_task"`
	NoTask    stats.Estimate `json:"no_task"`
	AfterTask stats.Estimate `json:"after_task"`
	Shift     stats.Estimate `json:"shift"`
}

// StudyBlends asks whether the task lowers the ratings of the blends that it makes atypical.
func (s Sorting) StudyBlends(blends []RatedBlend) (*BlendStudy, error) {
	return s.studyBlends(blends, func(_, _ []float64) (noTask, afterTask []float64) {
		for _, b := range blends {
			noTask, afterTask = append(noTask, b.NoTask), append(afterTask, b.AfterTask)
		}
		return noTask, afterTask
	})
}

// raters give each blend's two ratings. Simulated ones go by its typicality in the whole space, and in the task.
type raters func(whole, inTask []float64) (noTask, afterTask []float64)

// studyBlends gives each pair a discriminant fitted without it.
func (s Sorting) studyBlends(blends []RatedBlend, rate raters) (_ *BlendStudy, err error) {
	var positions, whole, inTask []float64
	var pairs []pair
	tasks, atTenth := map[pair]*typicality.Task{}, map[int][]int{}
	for i, b := range blends {
		pairs = append(pairs, pair{b.First, b.Second})
		parents := pairs[i].unordered()
		if tasks[parents] == nil {
			if tasks[parents], err = s.learn(b.First, b.Second); err != nil {
				return nil, err
			}
		}
		face := typicality.Blend(s.face(b.First), s.face(b.Second), b.Weight)
		positions = append(positions, tasks[parents].Subspace.Standardised(face))
		whole = append(whole, s.space.NoTask().Judge(face).Typicality)
		inTask = append(inTask, tasks[parents].Judge(face).Typicality)
		tenth := int(math.Round(10 * b.Weight))
		if slices.Contains(s.members[1], b.First) && slices.Contains(s.members[0], b.Second) {
			tenth = 10 - tenth
		}
		atTenth[tenth] = append(atTenth[tenth], i)
	}
	if len(tasks) < LeastPairs {
		const text = "the rated blends come from %d pairs of parents; it takes at least %d"
		return nil, fmt.Errorf(text, len(tasks), LeastPairs)
	}
	noTask, afterTask := rate(whole, inTask)
	shift := floats.SubTo(make([]float64, len(blends)), afterTask, noTask)
	if floats.Max(shift)-floats.Min(shift) < 1e-9 {
		return nil, errors.New("the task shifts every rating by the same amount, so there is nothing to correlate")
	}
	study := &BlendStudy{Sorting: s, Blends: len(blends), Pairs: len(tasks), Typicality: inTask, Shift: shift}
	study.Correlation = correlationOverPairs(pairs, inTask, shift)
	for _, tenth := range slices.Sorted(maps.Keys(atTenth)) {
		mean := func(values []float64) stats.Estimate {
			return meanOverPairs(stats.Pick(pairs, atTenth[tenth]), stats.Pick(values, atTenth[tenth]))
		}
		study.Steps = append(study.Steps, BlendStep{
			Weight: float64(tenth) / 10, Position: mean(positions), Whole: mean(whole), InTask: mean(inTask),
			NoTask: mean(noTask), AfterTask: mean(afterTask), Shift: mean(shift),
		})
	}
	return study, nil
}

// PaperCorrelation is what the paper found in its Fig 4.
const PaperCorrelation = 0.30

// SimulateBlends is StudyBlends on made-up ratings, whose shift under the task
// is built to have the given correlation with typicality. It tests the analysis
// and is no evidence for the model.
func (s Sorting) SimulateBlends(correlation float64, seed uint64) (*BlendStudy, error) {
	const pairs, baseRating, spread = 20, 4, 0.5
	rng, first, second := random(seed), s.members[0], s.members[1]
	var blends []RatedBlend
	for range pairs {
		a, b := first[rng.IntN(len(first))], second[rng.IntN(len(second))]
		for step := range blendsOfPair {
			blends = append(blends, RatedBlend{First: a, Second: b, Weight: float64(step) / (blendsOfPair - 1)})
		}
	}
	// vary adds to ratings noise that follows some values.
	vary := func(ratings, values []float64) (varied []float64) {
		mean, sd := stat.MeanStdDev(values, nil)
		for i, v := range values {
			noise := correlation*(v-mean)/sd + math.Sqrt(1-correlation*correlation)*rng.NormFloat64()
			varied = append(varied, ratings[i]+spread*noise)
		}
		return varied
	}
	study, err := s.studyBlends(blends, func(whole, inTask []float64) (noTask, afterTask []float64) {
		noTask = vary(slices.Repeat([]float64{baseRating}, len(blends)), whole)
		return noTask, vary(noTask, inTask)
	})
	if err == nil {
		study.Simulated = true
	}
	return study, err
}
