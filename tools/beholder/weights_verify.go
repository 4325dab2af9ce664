package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint/reference"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
)

// verifyTolerance bounds any difference in a layer, as a share of its largest value.
const verifyTolerance = 1e-4

func init() {
	cmd := &cobra.Command{
		Use:   "verify [IMAGE]",
		Short: "Check this machine's engine against onnx-go on the same weights",
		Long: `Run an image, or a built-in pattern, through Beholder's engine and through onnx-go
with the same float weights, and compare every value of every layer.`,
		Args: needs(cobra.MaximumNArgs(1)),
	}
	flags := addWeightsFlags(cmd, provenance.Full, floatWeightsUsage)
	addResizeFlag(cmd, &flags.Resize)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in := reference.Pattern()
		if len(args) == 1 {
			if in, err = batch.Input(args[0], flags.Resize); err != nil {
				return err
			}
		}
		return verifyEngine(cmd.Context(), flags, in)
	}
	weightsGroup.AddCommand(cmd)
}

func verifyEngine(ctx context.Context, flags *engineFlags, in *photo.Input) error {
	weights, origin, err := flags.settings().FloatWeights(ctx)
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
