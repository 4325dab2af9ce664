package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint/reference"
	"beholder/internal/network/zoo"
)

// verifyTolerance bounds any difference in a layer, as a share of its largest value.
const verifyTolerance = 1e-4

func init() {
	cmd := &cobra.Command{
		Use:   "verify [IMAGE]",
		Short: "Check this machine's engine against onnx-go on the same weights",
		Long: `Run an image, or a built-in pattern, through Beholder's engine and through onnx-go
with the same float weights, and compare every value of every layer.`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addWeightsFlags(cmd, provenance.Full, floatWeightsUsage)
	addResizeFlag(cmd, &flags.Resize)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return verifyEngine(flags, args) }
	addCommand(weightsGroup, cmd)
}

func verifyEngine(flags *engineFlags, images []string) (err error) {
	in := reference.Pattern()
	if len(images) == 1 {
		if in, err = batch.Input(images[0], flags.Resize); err != nil {
			return err
		}
	}
	weights, origin, err := flags.settings().FloatWeights()
	if err != nil {
		return err
	}
	differences, err := reference.Compare(weights, flags.Preprocess, in)
	if err != nil {
		return err
	}
	var failed []string
	fmt.Println("layer    largest difference, as a share of the largest value")
	for i, name := range network.Names(zoo.VGG16.Layers[:len(differences)]) {
		fmt.Printf("%-8s %.1e\n", name, differences[i])
		if !(differences[i] <= verifyTolerance) {
			failed = append(failed, name)
		}
	}
	if failed != nil {
		layers := strings.Join(failed, ", ")
		return fmt.Errorf("the engine and onnx-go differ by more than %.0e at %s (%s)", verifyTolerance, layers, origin)
	}
	_, err = fmt.Printf("\nall %d layers agree with onnx-go to %.0e (%s)\n", len(weights), verifyTolerance, origin)
	return err
}
