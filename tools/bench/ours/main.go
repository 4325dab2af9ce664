// Command ours times the parts of Beholder that have no command of their own,
// and prints the seconds as the peers do.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"beholder/build/must"
	"beholder/internal/compute/kernel"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/setup"
	"beholder/internal/network/checkpoint"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
	"beholder/internal/sheet"
	"beholder/internal/stats/ridge"
)

// A timing carries values by which to check that both sides did the same work.
type timing struct {
	Seconds float64   `json:"seconds"`
	Values  []float64 `json:"values"`
}

func main() {
	var result timing
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "prepare":
		result = prepare(args[1])
	case len(args) == 2 && args[0] == "validate":
		result = validate(args[1])
	case len(args) == 3 && args[0] == "backward":
		result = backward(args[1], args[2])
	default:
		log.Fatal("usage: ours prepare PHOTO | validate TABLE.csv | backward PHOTO WEIGHTS")
	}
	fmt.Printf("%s\n", must.Get(json.Marshal(result)))
}

// secondsEach runs work once to warm up, and then on the clock.
func secondsEach(runs int, work func()) float64 {
	work()
	start := time.Now()
	for range runs {
		work()
	}
	return time.Since(start).Seconds() / float64(runs)
}

// prepare goes from a file's bytes to the network's pixels, as often as the peer.
func prepare(path string) timing {
	data := must.Get(os.ReadFile(path))
	return timing{Seconds: secondsEach(3, func() { must.Get(photo.Decode(data)).Input(photo.Bicubic) })}
}

// validate runs 10 folds x 100 on one of the authors' tables.
func validate(path string) timing {
	table := must.Get(must.Get(sheet.Open(path)).Alone(sheet.Options{}))
	predictors := mat.NewDense(len(table.Images), vgg.NumLayers, nil)
	for column, layer := range vgg.Shapes {
		predictors.SetCol(column, must.Get(table.Measure(layer.Name)))
	}
	problem := ridge.Problem{X: predictors, Y: must.Get(table.Measure("rating"))}
	start := time.Now()
	validation := must.Get(ridge.Validate(problem, must.Get(ridge.NewFolds(len(problem.Y), nil, 100, 1))))
	return timing{time.Since(start).Seconds(), []float64{validation.R2Paper}}
}

// backward goes from the pixels to the last convolution and back. A layer that is
// left as it is stands for the gradient of half its sum of squares. The values
// are the logarithms of the gradient's length in strips of the picture.
func backward(path, weights string) (result timing) {
	const runs, strips = 20, 14
	settings := setup.Settings{
		Weights: weights, Jobs: 1, NoCache: true,
		Fetch: func(checkpoint.HubFile) error { return nil }, // they were fetched for the peer
	}
	model := must.Get(must.Get(settings.Open()).Model())
	network, gradient := model.(*vgg.Model).NewNetwork(), new(vgg.Gradient)
	input := must.Get(batch.Input(path, photo.Bicubic))
	result.Seconds = secondsEach(runs, func() {
		network.Trace(input, vgg.NumConv-1)
		network.Backward(gradient)
	})
	for strip := range slices.Chunk(gradient[:], len(gradient)/strips) {
		result.Values = append(result.Values, math.Log(float64(kernel.Dot(strip, strip)))/2)
	}
	return result
}
