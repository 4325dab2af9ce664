package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"beholder/internal/stimuli/morph"
)

func init() {
	var t morph.Transforms
	var symmetrical bool
	cmd := &cobra.Command{
		Use:   "transform PATH... --from A --to B --by=-50,50 --out DIR",
		Short: "Make faces more masculine, more average, caricatured or symmetrical, as stimuli",
		Long: `Move each face along the difference between two portraits, or between the averages of two folders.

Without --from, a face moves from itself towards B, or away from B if --by is negative. The
pictures are PNG files, framed alike, each with its points in a .tem file; ` + morph.TransformList + `
says how each was made, and how far its typicality, position, asymmetry and smoothness moved.`,
		Example: `  beholder faces transform faces --from women --to men --by=-50,50 --change shape --out masculinity
  beholder faces transform faces --to everyone --by=-50,0,50 --out averageness
  beholder faces transform faces --symmetrical --background white --out symmetrical`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return transformFaces(t, symmetrical, args) },
	}
	flags := cmd.Flags()
	flags.StringVar(&t.From.Name, "from", "", "portrait or folder `A` where the difference starts (default: the face)")
	flags.StringVar(&t.To.Name, "to", "", "portrait or folder `B` where it ends")
	flags.BoolVar(&symmetrical, "symmetrical", false, "make each face symmetrical, or partly so with --by")
	flags.Float64SliceVar(&t.By, "by", nil, "`PERCENT` of the difference to add; may be a list")
	addChoiceFlag(cmd, &t.Change, "change", "what to change of each face", morph.Both, morph.Shape, morph.Colour)
	addPictureFlags(cmd, &t.Pictures)
	cmd.MarkFlagsOneRequired("to", "symmetrical")
	cmd.MarkFlagsMutuallyExclusive("to", "symmetrical")
	cmd.MarkFlagsMutuallyExclusive("from", "symmetrical")
	addCommand(facesGroup, cmd, "out")
}

func transformFaces(t morph.Transforms, symmetrical bool, args []string) (err error) {
	if symmetrical && len(t.By) == 0 {
		t.By = []float64{100}
	} else if !symmetrical && t.To.Name == "" {
		return errors.New("give --to a portrait or a folder")
	}
	for _, anchor := range []*morph.Anchor{&t.From, &t.To} {
		if anchor.Name == "" {
			continue
		}
		if anchor.Images, err = findPortraits([]string{anchor.Name}, t.Dir); err != nil {
			return err
		}
	}
	images, err := findPortraits(args, t.Dir)
	if err != nil {
		return err
	}
	made, err := t.Make(images)
	if err != nil {
		return err
	}
	show(made.Changes...)
	if showPicturesMade(made.Pictures, t.Dir, morph.TransformList); made.LeftOut > 0 {
		return fmt.Errorf("%d of %d portraits were not transformed", made.LeftOut, len(images))
	}
	return nil
}
