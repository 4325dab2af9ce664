package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"beholder/internal/stimuli/morph"
)

func init() {
	var b morph.Blends
	cmd := &cobra.Command{
		Use:   "blend PATH... --out DIR",
		Short: "Morph between two portraits, or average many, as stimuli",
		Long: `Morph between two portraits, or average many, in colour.

Two portraits give a morph series, and more give their average. The blends are PNG files,
framed alike, each with its points in a .tem file; ` + morph.BlendList + ` lists the portraits in each,
with their weights.`,
		Example: `  beholder faces blend a.jpg b.jpg --steps 11 --out morphs
  beholder faces blend portraits --average 2,4,8,16 --draws 5 --background white --out averages`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return blendFaces(b, args, cmd.Flags().Changed("steps"))
		},
	}
	cmd.Flags().IntVar(&b.Steps, "steps", 11, "pictures in a morph series, the two parents included")
	cmd.Flags().IntSliceVar(&b.Sizes, "average", nil, "average `N` portraits drawn at random; may be a list")
	cmd.Flags().IntVar(&b.Draws, "draws", 1, "averages to draw for each N")
	cmd.Flags().Uint64Var(&b.Seed, "seed", 1, "seed of those draws")
	addPictureFlags(cmd, &b.Pictures)
	cmd.MarkFlagsMutuallyExclusive("steps", "average")
	addCommand(facesGroup, cmd, "out")
}

func blendFaces(b morph.Blends, args []string, series bool) error {
	images, err := findPortraits(args, b.Dir)
	if err != nil {
		return err
	}
	if series && len(images) != 2 {
		return fmt.Errorf("a morph series runs between two portraits, not %d", len(images))
	}
	count, err := b.Make(images)
	if err == nil {
		showPicturesMade(count, b.Dir, morph.BlendList)
	}
	return err
}
