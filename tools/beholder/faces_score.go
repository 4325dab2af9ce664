package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"beholder/internal/face/portraits"
	"beholder/internal/face/shipped"
	"beholder/internal/publish/output"
)

type scoreFlags struct {
	portraits              portraits.Run
	space, format, out     string
	positions, coordinates bool
}

func init() {
	var f scoreFlags
	cmd := &cobra.Command{
		Use:   "score PATH...",
		Short: "Measure how typical, distinctive and symmetrical faces are",
		Long: `Measure how typical faces are of a face space, overall and under each of its tasks,
and how distinctive and asymmetrical their shapes are.

Higher typicality means nearer the average face; the percentile ranks it among the faces of
the space. An image without one frontal face gets the reason in place of numbers, and the
exit status is 1.`,
		Example: `  beholder faces score portrait.jpg
  beholder faces score stimuli --space people.space --positions --out typicality.csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.space, "space", shipped.LondonName, "`FILE` from faces build, or the shipped space")
	flags.BoolVar(&f.positions, "positions", false, "add each face's position between a task's categories")
	flags.BoolVar(&f.coordinates, "coordinates", false, "add each face's coordinates in the space")
	addChoiceFlag(cmd, &f.format, "format", "auto is a table on a terminal, otherwise csv", "auto", "table", "csv")
	flags.StringVarP(&f.out, "out", "o", "", "write the results to `FILE`, or - for standard output")
	addPortraitFlags(cmd, &f.portraits, pointsAsBuilt, "faces", "")
	addCommand(facesGroup, cmd)
}

func (f *scoreFlags) run(_ *cobra.Command, args []string) error {
	images, findErr := findImages(args)
	if len(images) == 0 {
		return findErr
	}
	if err := f.checkOut(images); err != nil {
		return err
	}
	space, err := shipped.Space(f.space)
	if err != nil {
		return err
	}
	if f.positions && len(space.Tasks) == 0 {
		return fmt.Errorf("%s: it has no task, and so no discriminant; build it again with labels", f.space)
	}
	scores, err := f.portraits.Score(space, images)
	if err != nil {
		return err
	}
	text := portraits.Table.Text
	if f.format == "csv" || f.format == "auto" && (f.out != "" || !isTerminal(os.Stdout)) {
		text = portraits.Table.CSV
	}
	failure := findErr
	if failure == nil && scores.Failed > 0 {
		failure = fmt.Errorf("%d of %d images have no score", scores.Failed, len(images))
	}
	if err := output.CheckPartial(f.out, failure); err != nil {
		return err
	}
	err = output.WriteFile(cmp.Or(f.out, output.Stdout), "faces score", text(scores.Table(f.positions, f.coordinates)))
	if scores.Unlike > 0 {
		say(scores.Warning())
	}
	return cmp.Or(err, failure)
}

func (f *scoreFlags) checkOut(images []string) error {
	if f.out == "" {
		return nil
	}
	if err := checkEnding(f.out, "the results are text", ".csv", ".txt"); err != nil {
		return err
	}
	inputs := []string{f.space, f.portraits.Landmarks}
	for _, image := range images { // a later run would read such a file as the image's points
		inputs = append(inputs, portraits.Beside(image, ".csv"))
	}
	return output.Check(f.out, "faces score", inputs...)
}
