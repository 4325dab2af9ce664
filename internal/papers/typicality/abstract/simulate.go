package abstract

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/face/typicality"
	"beholder/internal/stats"
)

// Scenario says who is blended, and what the observer is doing.
type Scenario string

// Strangers and the groups without a task are judged in a random subspace.
const (
	Strangers      Scenario = "strangers"
	SameGroup      Scenario = "same_group"
	MixedGroup     Scenario = "mixed_group"
	SameGroupTask  Scenario = "same_group_task"
	MixedGroupTask Scenario = "mixed_group_task"
	// The paper can be read in two ways: a face is recognised from all its
	// dimensions (section 3.1.1), or from those attended to (section 2).
	Familiar           Scenario = "familiar"
	FamiliarInSubspace Scenario = "familiar_in_subspace"
)

// scenarios gives each its stream of random numbers.
var scenarios = []Scenario{
	Strangers, Familiar, SameGroup, MixedGroup, SameGroupTask, MixedGroupTask, FamiliarInSubspace,
}

// Pair is two parents and the task under which their blends are judged.
type Pair struct {
	A, B []float64
	Task *typicality.Task
}

// Blend returns the mean typicality of blends in a scenario (Figs 1c, 1f, 2c).
func (p Parameters) Blend(s Scenario) typicality.BlendCurve {
	draw := p.pairs(s)
	var curves [][]float64
	// Pairs drawn together are not independent, so each draw counts once.
	for trials := 0; trials < p.Trials || len(curves) < 2; {
		var drawn [][]float64
		for _, pair := range draw() {
			drawn = append(drawn, pair.Task.Curve(pair.A, pair.B, p.Blends))
		}
		curves, trials = append(curves, typicality.Average(drawn)), trials+len(drawn)
	}
	return typicality.Summarise(curves, stats.MeanOf)
}

// Example returns the first pair that Blend averages over.
func (p Parameters) Example(s Scenario) Pair { return p.pairs(s)()[0] }

// pairs returns a function that draws one pair or, for familiar faces, a new
// set of them paired off.
func (p Parameters) pairs(s Scenario) func() []Pair {
	rng := p.random(scenarioStream + slices.Index(scenarios, s))
	if s == Familiar || s == FamiliarInSubspace {
		return func() []Pair { return p.familiarPairs(s, rng) }
	}
	a, b := p.Parents(s)
	categories := []typicality.Category{{Weight: 1, Gaussian: typicality.Standard(p.Subspace)}}
	var attended typicality.Subspace // besides random directions
	if s == SameGroupTask || s == MixedGroupTask {
		attended, categories = typicality.Axes(p.Dims, 0), []typicality.Category{
			{Weight: 0.5, Gaussian: p.group(p.Subspace, -1)}, {Weight: 0.5, Gaussian: p.group(p.Subspace, 1)},
		}
	}
	return func() []Pair {
		pair := Pair{a.Draw(rng), b.Draw(rng), &typicality.Task{Categories: categories}}
		pair.Task.Subspace = typicality.Span(rng, p.Dims, p.Subspace, attended...)
		return []Pair{pair}
	}
}

// Parents returns the distributions that a scenario's parents come from.
func (p Parameters) Parents(s Scenario) (a, b *typicality.Gaussian) {
	switch s {
	case SameGroup, SameGroupTask:
		return p.group(p.Dims, -1), p.group(p.Dims, -1)
	case MixedGroup, MixedGroupTask:
		return p.group(p.Dims, -1), p.group(p.Dims, 1)
	default:
		return typicality.Standard(p.Dims), typicality.Standard(p.Dims)
	}
}

// group returns the group on one side, −1 or 1, of the first of some dimensions.
func (p Parameters) group(dims int, side float64) *typicality.Gaussian {
	g := typicality.Standard(dims)
	g.Mean[0], g.SD[0] = side*p.GroupMean, p.GroupSD
	return typicality.NewGaussian(g.Mean, g.SD)
}

func (p Parameters) familiarPairs(s Scenario, rng *rand.Rand) []Pair {
	faces, population := make([][]float64, p.Familiar), typicality.Standard(p.Dims)
	for i := range faces {
		faces[i] = population.Draw(rng)
	}
	people, pairs := p.Memory().Remember(faces...), make([]Pair, len(faces)/2)
	for i := range pairs {
		a, b := faces[2*i], faces[2*i+1]
		pairs[i] = Pair{a, b, typicality.Recognition(people, p.Subspace, a, b)}
		if s == FamiliarInSubspace {
			pairs[i].Task.Whole = nil
		}
	}
	return pairs
}

// Averages returns the mean typicality of the average of 1, 2, ... Faces
// strangers, in a random subspace (Fig 1b).
func (p Parameters) Averages() []stats.Estimate {
	rng := p.random(averagesStream)
	population, within := typicality.Standard(p.Dims), typicality.Standard(p.Subspace)
	values := make([][]float64, p.Faces)
	sum, average := make([]float64, p.Dims), make([]float64, p.Dims)
	for range p.Trials {
		subspace := typicality.Span(rng, p.Dims, p.Subspace)
		clear(sum)
		for i := range values {
			floats.Add(sum, population.Draw(rng))
			floats.ScaleTo(average, 1/float64(i+1), sum)
			values[i] = append(values[i], within.LogProb(subspace.Project(average)))
		}
	}
	means := make([]stats.Estimate, p.Faces)
	for i := range means {
		means[i] = stats.MeanOf(values[i])
	}
	return means
}

// AgeTask returns both accounts' predictions on synthetic, normally
// distributed ages (Fig 5).
func (p Parameters) AgeTask() (*typicality.AgePrediction, error) {
	rng := p.random(agesStream)
	ages := make([]float64, p.Ages)
	for i := range ages {
		ages[i] = p.AgeMean + p.AgeSD*rng.NormFloat64()
	}
	return typicality.AgeTask{Boundary: p.AgeBoundary, Noise: p.AgeNoise}.Predict(rng, ages)
}
