package main

import (
	"github.com/spf13/cobra"

	"beholder/internal/measure/provenance"
	"beholder/internal/measure/setup"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
)

// engineFlags are the flags of every command that runs the network.
type engineFlags struct {
	setup.Settings
	cmd *cobra.Command
}

// addEngineFlags adds --weights, which defaults to provenance.Quantized or
// provenance.Full, and --preprocess, --resize, --jobs and --no-cache.
func addEngineFlags(cmd *cobra.Command, defaultWeights string) *engineFlags {
	f := addWeightsFlags(cmd, defaultWeights, weightsUsage)
	addResizeFlag(cmd, &f.Resize)
	addJobsFlag(cmd, &f.Jobs)
	cmd.Flags().BoolVar(&f.NoCache, "no-cache", false, "neither read nor keep cached measurements")
	return f
}

// withNetwork adds --network, for a command that can work on the layers of either.
func (f *engineFlags) withNetwork() *engineFlags {
	const usage = "whose layers are measured; vgg16 is the paper's, and siglip takes its full weights (a download)"
	addChoiceFlag(f.cmd, &f.Network, "network", usage, zoo.VGG16.Name, zoo.SigLIP.Name)
	return f
}

const (
	weightsUsage      = "`quantized|full|FILE`: built in, full precision (a download), or your safetensors or ONNX file"
	floatWeightsUsage = "`full|FILE`: full precision (a download), or your safetensors or ONNX file"
)

func addWeightsFlags(cmd *cobra.Command, defaultWeights, usage string) *engineFlags {
	f := &engineFlags{cmd: cmd}
	cmd.Flags().StringVar(&f.Weights, "weights", defaultWeights, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("weights",
		cobra.FixedCompletions([]string{provenance.Quantized, provenance.Full}, cobra.ShellCompDirectiveDefault)))
	addChoiceFlag(cmd, &f.Preprocess, "preprocess", "how a weights FILE expects its pixels", vgg.Torch, vgg.Caffe)
	return f
}

func addResizeFlag(cmd *cobra.Command, resize *photo.Resize) {
	const usage = "how pictures are brought to 224x224 pixels; nearest is the paper's way"
	addChoiceFlag(cmd, resize, "resize", usage, photo.Bicubic, photo.Nearest)
}

// settings tells the flags that were given from their defaults.
func (f *engineFlags) settings() setup.Settings {
	s := f.Settings
	s.Note, s.Fetch = note, fetchWeights
	if s.Network == zoo.SigLIP.Name && !f.cmd.Flags().Changed("weights") {
		s.Weights = provenance.Full // its pack is made for ratings, and moves sparsity too far
	}
	if !f.cmd.Flags().Changed("preprocess") {
		s.Preprocess = ""
	}
	return s
}
