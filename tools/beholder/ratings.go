package main

import (
	"os"

	"github.com/spf13/cobra"

	"beholder/internal/publish/table"
)

func init() {
	cmd := &cobra.Command{
		Use:   "ratings SHEET... --images DIR",
		Short: "Show a ratings sheet as it is understood, as CSV of image,rating",
		Long: `Show a ratings sheet as it is understood, as CSV of image,rating.

A sheet is CSV, other separated text, .xlsx or JSON, as Excel, Qualtrics, jsPsych, PsychoPy,
Gorilla, MTurk or Google Forms saved it. Several files or a folder are read as one sheet.
It may have one row an image, one row a rating, or one row a rater with one column an image.
With --pair, each row is a choice between two images, and the rating is a Bradley-Terry score.`,
		Example: `  beholder ratings ratings.xlsx --images stimuli
  beholder ratings data/ --images stimuli --where trait=attractive
  beholder ratings choices.csv --images stimuli --pair left,right`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := addSheetFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		flags.WithinSets = true
		ratings, err := flags.ratings(args)
		if err != nil {
			return err
		}
		rows := table.NewWriter(os.Stdout)
		header, setOf := []string{"image", "rating"}, make([][]any, len(ratings.Images))
		// Scores from choices compare only within a set of connected images.
		if sets, _ := ratings.Trials().Sets(); len(sets) > 1 {
			header = append(header, "set")
			for set, images := range sets {
				for _, image := range images {
					setOf[image] = []any{set + 1}
				}
			}
		}
		rows.Row(header)
		for i, image := range ratings.Images {
			rows.Row(flags.imageName(image), table.Exact(ratings.Values[i]), setOf[i])
		}
		return rows.Flush()
	}
	addCommand(root, cmd, "images")
}
