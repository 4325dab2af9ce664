package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/vgg"
	"beholder/internal/stimuli/sculpt/series"
)

func init() {
	var plan series.Plan
	var out string
	cmd := &cobra.Command{
		Use:   "sculpt IMAGE... --layer LAYER --shift=-0.5,0.5 --out DIR",
		Short: "Make the same picture sparser or denser in one layer",
		Long: `Make the same picture sparser or denser in one layer.

Detail that the picture already has is made stronger in some places and fainter in others.
Its sharpness, mean lightness, contrast and saturation stay constant. DIR gets a PNG for each
target, stimuli.csv with what the saved files measure, and contact.html, which shows them.
A picture stops where it would look retouched; the exit status is then 1. A run that was
stopped goes on when it is started again.`,
		Example: `  beholder sculpt photos --layer conv3_3 --shift=-0.5,0,0.5 --sham --out stimuli
  beholder sculpt photos --layer conv3_3 --to mean --out equal`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&plan.Layer, "layer", "",
		"the `LAYER` to change, such as conv1_2 (fine detail), conv3_3 (textures) or conv5_2 (objects)")
	flags.Float64SliceVar(&plan.Shifts, "shift", nil,
		"a `LIST` of how far to move it, in standard deviations of everyday photos; below 0 is denser")
	flags.Lookup("shift").DefValue = "" // or the help would show an empty list
	flags.StringVar(&plan.To, "to", "", "`GINI|mean`: bring every picture to this value, in place of --shift")
	flags.BoolVar(&plan.Sham, "sham", false, "add for each shift an edit as large, which leaves the layer as it was")
	flags.BoolVar(&plan.Free, "free", false, "let sharpness move too, which goes further but confounds the result")
	flags.StringVarP(&out, "out", "o", "", "the `DIR` for the pictures, stimuli.csv and a contact sheet")
	completeWith(cmd, "layer", network.Names(vgg.Architecture.Layers[:vgg.NumConv]))
	engine := addEngineFlags(cmd, provenance.Quantized)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return runSculpt(engine, args, plan, out) }
	addCommand(root, cmd, "layer", "out")
}

func runSculpt(flags *engineFlags, args []string, plan series.Plan, out string) error {
	if err := plan.Check(); err != nil {
		return err
	}
	paths, err := findImages(args, series.Command)
	if err != nil {
		return err
	}
	engine, err := flags.settings().Open()
	if err != nil {
		return err
	}
	job := series.Job{Plan: plan, Engine: engine, Software: software, Progress: status.Set, Note: note}
	made, missed, err := job.Write(out, paths)
	if err != nil {
		return err
	}
	fmt.Printf("Targets reached: %d of %d. Look at the pictures in %s; their measures are in %s.\n",
		made-missed, made, filepath.Join(out, series.ContactName), filepath.Join(out, series.TableName))
	if missed > 0 {
		return fmt.Errorf("%d of %d targets were not reached; ask for a smaller shift, or leave those pictures out",
			missed, made)
	}
	return nil
}
