package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"beholder/build/must"
	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/network"
	"beholder/internal/network/zoo"
	"beholder/internal/rating/kind"
	"beholder/internal/stats/ridge"
)

// mostLevel is the largest stored weight. Finer steps change no guess.
const mostLevel = 999

// A recipe is how one network's classifier is trained.
type recipe struct {
	// drawnStep thins the drawn pictures.
	drawnStep int
	// penalty weighs half the squared weights against the summed log loss.
	penalty float64
	// balanced makes each kind count alike, however many examples it has.
	balanced bool
}

// SigLIP needs fewer examples, but knows subjects so well that it would take any painting of
// people for one of the many photos of them.
var recipes = map[*network.Architecture]recipe{zoo.VGG16: {1, 100, false}, zoo.SigLIP: {3, 300, true}}

// train fits a multinomial logistic regression.
func (r recipe) train(examples []example) *kind.Classifier {
	features := len(examples[0].row)
	z := mat.NewDense(len(examples), features+1, nil) // the last column is for the biases
	for i, e := range examples {
		z.SetRow(i, append(slices.Clip(e.row), 1))
	}
	mean, scale := ridge.ColumnMoments(z)
	mean, scale = mean[:features], scale[:features]
	ridge.RaiseQuiet(scale)
	for i, e := range examples {
		floats.Div(floats.SubTo(z.RawRowView(i)[:features], e.row, mean), scale)
	}
	weights, classes := r.minimise(z, examples), len(kind.All)
	c := &kind.Classifier{}
	for k := range classes {
		floats.Div(weights.Row(k)[:features], scale)
		c.Step = max(c.Step, floats.Norm(weights.Row(k)[:features], math.Inf(1))/mostLevel)
	}
	for k := range classes {
		bias, levels := weights.Row(k)[features], make([]int16, features)
		for j := range levels {
			levels[j] = int16(math.Round(weights.Row(k)[j] / c.Step))
			bias -= c.Step * float64(levels[j]) * mean[j]
		}
		c.Biases, c.Levels = append(c.Biases, bias), append(c.Levels, levels)
	}
	return c
}

// minimise returns a row of weights for each kind.
func (r recipe) minimise(z *mat.Dense, examples []example) linalg.Matrix {
	_, columns := z.Dims()
	shaped := func(values []float64) linalg.Matrix { return kernel.Shaped(values, len(kind.All), columns) }
	counts := map[kind.Kind]float64{}
	for _, e := range examples {
		counts[e.kind]++
	}
	// evaluate returns the loss, and adds its gradient to a matrix unless that is nil.
	evaluate := func(values, gradient []float64) (loss float64) {
		weights, scores := shaped(values), make([]float64, len(kind.All))
		for i, e := range examples {
			for k := range scores {
				scores[k] = kernel.Dot(weights.Row(k), z.RawRowView(i))
			}
			total, right := floats.LogSumExp(scores), slices.Index(kind.All, e.kind)
			share := 1.0
			if r.balanced {
				share = float64(len(examples)) / float64(len(counts)) / counts[e.kind]
			}
			loss += share * (total - scores[right])
			for k := 0; k < len(scores) && gradient != nil; k++ {
				excess := math.Exp(scores[k] - total)
				if k == right {
					excess--
				}
				kernel.Axpy(shaped(gradient).Row(k), z.RawRowView(i), share*excess)
			}
		}
		for k := range weights.Rows {
			penalised := weights.Row(k)[:columns-1]
			if loss += r.penalty / 2 * floats.Dot(penalised, penalised); gradient != nil {
				floats.AddScaled(shaped(gradient).Row(k)[:columns-1], r.penalty, penalised)
			}
		}
		return loss
	}
	problem := optimize.Problem{
		Func: func(values []float64) float64 { return evaluate(values, nil) },
		Grad: func(gradient, values []float64) {
			clear(gradient)
			evaluate(values, gradient)
		},
	}
	start, settings := make([]float64, len(kind.All)*columns), &optimize.Settings{GradientThreshold: 0.05}
	return shaped(must.Get(optimize.Minimize(problem, start, settings, &optimize.LBFGS{})).X)
}
