package reference

import (
	"fmt"
	"math"
	"math/rand/v2"

	"beholder/internal/network"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
)

// Compare runs an input through onnx-go and through our engine. It returns each
// layer's largest difference, as a share of its largest value.
func Compare(weights []vgg.Weights, preprocess vgg.Preprocess, in *photo.Input) (differences []float64, err error) {
	model := vgg.NewModel(preprocess)
	model.Append(weights...)
	runner, expected := model.NewRunner(), normalized(in, preprocess)
	runner.Start(in)
	for i := range weights {
		if expected, err = runLayer(i, weights[i], expected); err != nil {
			return nil, fmt.Errorf("onnx-go, at %s: %w", vgg.Shapes[i].Name, err)
		}
		differences = append(differences, relativeDifference(runner.Next(), expected.Data().([]float32)))
	}
	return differences, nil
}

// relativeDifference takes onnx-go's values as [channel][y][x].
func relativeDifference(layer network.Layer, planes []float32) float64 {
	difference, largest, positions := 0.0, math.SmallestNonzeroFloat32, layer.Side*layer.Side
	for i, want := range planes {
		got := layer.Values[i%positions*layer.Channels+i/positions]
		difference, largest = max(difference, math.Abs(float64(got-want))), max(largest, float64(want))
	}
	return difference / largest
}

// Pattern has gradients, edges at many scales and noise, to stir every layer.
func Pattern() *photo.Input {
	var in photo.Input
	noise := rand.New(rand.NewPCG(1, 1))
	for i := range in {
		x, y, colour := i/3%photo.Side, i/3/photo.Side, i%3
		in[i] = uint8([3]int{x ^ y, (x*x + y*y) / 40, x + y/2}[colour] + noise.IntN(16))
	}
	return &in
}
