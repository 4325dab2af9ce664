package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/sparsity"
	"beholder/internal/network/checkpoint"
	"beholder/internal/network/pack"
	"beholder/internal/network/quantize"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
)

func init() {
	var out string
	cmd := &cobra.Command{
		Use:   "quantize PHOTOS... --out DIR",
		Short: "Make a quantized pack from float weights and calibration photos",
		Long: `Round the weights to a pack, which --weights DIR then reads: about 18 MB for VGG16,
and 44 for SigLIP. Give 100 to 300 varied photos, as files or folders, with every
kind that you will measure among them: they show which errors cancel out.`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := addWeightsFlags(cmd, provenance.Full, floatWeightsUsage).withNetwork()
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` for the manifest and shards")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return quantizeWeights(flags, args, out) }
	addCommand(weightsGroup, cmd, "out")
}

func quantizeWeights(flags *engineFlags, photos []string, dir string) error {
	folder, err := quantize.OpenFolder(dir)
	if err != nil {
		return err
	}
	makeShards := vggShards
	if flags.Network == siglip.Architecture.Name {
		makeShards = siglipShards
	}
	shards, manifest, err := makeShards(flags, photos)
	if err != nil {
		return err
	}
	return folder.Save(shards, manifest)
}

func vggShards(flags *engineFlags, photos []string) (_ [][]byte, m pack.Manifest, err error) {
	inputs, err := calibrationInputs(photos, quantize.Views)
	if err != nil {
		return nil, m, err
	}
	layers, origin, err := flags.settings().FloatWeights()
	if err != nil {
		return nil, m, err
	}
	step := status.Counter("two views a photo, then layers", len(inputs)+vgg.NumLayers)
	shards, err := quantize.Shards(layers, flags.Preprocess, inputs, giniSlope, step)
	if err != nil {
		return nil, m, fmt.Errorf("%s: %w", flags.Weights, err)
	}
	return shards, pack.Manifest{Source: origin.Source, Preprocess: flags.Preprocess}, nil
}

func siglipShards(flags *engineFlags, photos []string) (_ [][]byte, m pack.Manifest, err error) {
	if flags.Weights != provenance.Full {
		return nil, m, errors.New("SigLIP's pack is made from its full weights; leave out --weights")
	}
	inputs, err := calibrationInputs(photos, func(picture *photo.Picture) []*photo.Input {
		return []*photo.Input{picture.Input(photo.Bicubic)}
	})
	if err == nil {
		err = fetchWeights(checkpoint.SigLIP)
	}
	if err != nil {
		return nil, m, err
	}
	weights, err := checkpoint.LoadSigLIP()
	if err != nil {
		return nil, m, err
	}
	shards, err := quantize.SigLIPShards(weights, inputs, status.Counter("blocks", siglip.NumBlocks))
	return shards, pack.Manifest{Network: siglip.Architecture.Name, Source: checkpoint.SigLIP.SHA256}, err
}

func giniSlope(values []float32) {
	var meter sparsity.Meter
	meter.Measure(values, 64)
	meter.Gradient(values)
}

func calibrationInputs(photos []string, views func(*photo.Picture) []*photo.Input) ([]*photo.Input, error) {
	paths, err := findImages(photos)
	if err != nil {
		return nil, err
	}
	if paths, err = quantize.Choose(paths); err != nil {
		return nil, err
	}
	var inputs []*photo.Input
	for _, path := range paths {
		err := batch.Use(path, func(picture *photo.Picture) error {
			inputs = append(inputs, views(picture)...)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return inputs, nil
}
