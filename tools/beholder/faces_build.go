package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/face/facespace"
	"beholder/internal/face/portraits"
	"beholder/internal/publish/output"
	"beholder/internal/sheet"
)

type buildFlags struct {
	portraits           portraits.Run
	out, labels, credit string
	tasks               []string
	dimensions          int
	sheet               *sheetFlags
}

func init() {
	var f buildFlags
	cmd := &cobra.Command{
		Use:   "build PATH... --out FILE",
		Short: "Build a face space from portraits",
		Long: `Build a face space, an active appearance model, from portraits and folders of them.

A malformed file of points stops the build. An image that has no points, or no single
frontal face, is named and left out. With --where, only the faces of the rows kept are used.`,
		Example: `  beholder faces build portraits --labels people.xlsx --out people.space
  beholder faces build portraits --landmarks points.csv --dimensions 30 --out people.space`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.out, "out", "o", "", "save the space as `FILE`")
	flags.StringVar(&f.labels, "labels", "", "`SHEET` with a row an image and a column a label, such as sex or age")
	flags.StringSliceVar(&f.tasks, "task", nil,
		"`COLUMN` of categories to tell apart; may be repeated (default: each column of 2 to 8 words)")
	flags.IntVar(&f.dimensions, "dimensions", facespace.DefaultDimensions,
		"size of the space, which needs 2 more faces than this")
	flags.StringVar(&f.credit, "credit", "", "`TEXT` that names the portraits' source and terms")
	f.sheet = addTableFlags(cmd)
	addPortraitFlags(cmd, &f.portraits, pointsAsFound, "faces, in each pass", "left out ")
	addCommand(facesGroup, cmd, "out")
}

func (f *buildFlags) run(_ *cobra.Command, args []string) error {
	images, err := findPortraits(args, "")
	if err != nil {
		return err
	}
	if err := output.Check(f.out, "faces build"); err != nil {
		return err
	}
	labels, err := f.readLabels(images)
	if err != nil {
		return err
	}
	if len(f.sheet.Where) > 0 {
		images = labels.Images
	}
	space, err := f.portraits.Build(images, f.dimensions, portraits.Labels{Sheet: labels, Tasks: f.tasks})
	if err != nil {
		return err
	}
	space.Credit = f.credit
	if err := output.Write(f.out, "faces build", space.Write); err != nil {
		return err
	}
	points := "given"
	if space.Automatic {
		points = "automatic"
	}
	const summary = "%s: %d of %d faces, %d %s points each; %d dimensions hold %.0f%% of their variance; tasks: %s"
	show(printable(fmt.Sprintf(summary, f.out, len(space.Members), len(images), space.Points(), points,
		space.Dimensions(), 100*space.Explained, cmp.Or(strings.Join(space.Tasks, ", "), "none"))))
	return nil
}

func (f *buildFlags) readLabels(images []string) (*sheet.Sheet, error) {
	if f.labels == "" {
		if len(f.tasks)+len(f.sheet.Where)+len(f.sheet.join) > 0 {
			return nil, errors.New("--task, --where and --join apply to the sheet that --labels gives")
		}
		return nil, nil
	}
	files, options, err := f.sheet.open([]string{f.labels})
	if err != nil {
		return nil, err
	}
	labels, err := files.Match(images, options)
	if err == nil {
		say(labels.Notes()...)
	}
	return labels, err
}
