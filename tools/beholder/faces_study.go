package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"beholder/internal/face/shipped"
	"beholder/internal/measure/batch"
	"beholder/internal/papers/typicality/abstract"
	"beholder/internal/papers/typicality/facestudy"
	"beholder/internal/papers/typicality/writeup"
	"beholder/internal/publish/report"
	"beholder/internal/sheet"
)

type faceStudyFlags struct {
	facestudy.Request
	sheet                        *sheetFlags
	out, space, sparsity, blends string
}

func init() {
	var f faceStudyFlags
	cmd := &cobra.Command{
		Use:   "study [SHEET...] --out DIR",
		Short: "Ask whether typical faces are rated higher, and write a report",
		Long: `Ask whether typical faces are rated higher, and write a report.

It also runs the analyses of Ryali & Yu (2018) on the face space: whether a task, such as
sorting by sex, makes blends atypical (their Fig 3), and what an age task should do (Fig 5).
Labels, ages and ratings are those of the sheet that the space was built with, unless a
SHEET of ratings is given. With --images, that sheet rates other faces, which are placed in
the space as "faces score" places them.

To test whether a task lowers the ratings of blends (Fig 4), give --blends a sheet with a
row a blend and the columns first and second (the parents' images), weight (the second's
share, 0 to 1), no_task and task (its ratings).`,
		Example: `  beholder faces study --by sex --covariates age --out london
  beholder faces study ratings.csv --images portraits --out report
  beholder faces study ratings.xlsx --space people.space --task sex --out report`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addStudyFlags(cmd, &f.Options, &f.out)
	flags.StringVar(&f.space, "space", shipped.LondonName, "a `FILE` from \"faces build\"")
	flags.StringVar(&f.sparsity, "sparsity", "", "set sparsity beside typicality, from the `CSV` that analyze wrote")
	flags.StringSliceVar(&f.Tasks, "task", nil, "`COLUMNS` of categories to tell apart (default: the space's tasks)")
	flags.IntVar(&f.Pairs, "pairs", 60, "pairs of parents that are blended in each task")
	flags.StringVar(&f.blends, "blends", "", "a `SHEET` of blends rated without a task and after it")
	flags.BoolVar(&f.SimulateBlends, "simulate-blends", false, "test the analysis of blends on simulated ratings")
	flags.StringVar(&f.Age, "age", "", "the `COLUMN` of ages (default: age)")
	flags.BoolVar(&f.SyntheticAges, "synthetic-ages", false, "draw Fig 5 from made-up ages")
	flags.Float64Var(&f.AgeTask.Boundary, "age-boundary", 0, `the task is "older than this?" (default: the median age)`)
	flags.Float64Var(&f.AgeTask.Noise, "age-noise", abstract.Defaults().AgeNoise, "error of a perceived age, in years")
	f.sheet = addSheetFlags(cmd)
	addPortraitFlags(cmd, &f.Portraits, pointsAsBuilt, "faces", "")
	cmd.MarkFlagsMutuallyExclusive("blends", "simulate-blends")
	cmd.MarkFlagsMutuallyExclusive("age", "synthetic-ages")
	addCommand(facesGroup, cmd, "out")
}

func (f *faceStudyFlags) run(cmd *cobra.Command, sheets []string) (err error) {
	open := func(files *sheet.Files, path string) (err error) {
		if path != "" {
			*files, err = sheet.Open(path)
		}
		return err
	}
	err = cmp.Or(report.CheckFolder(f.out, "faces study"), open(&f.Sparsity, f.sparsity), open(&f.Blends, f.blends))
	if err != nil {
		return err
	}
	if f.Ratings, f.Sheet, err = f.sheet.open(sheets); err != nil {
		return err
	}
	if f.Space, err = shipped.Space(f.space); err != nil {
		return err
	}
	if f.sheet.images != "" {
		if f.Images, err = batch.Find(f.sheet.images); err != nil {
			return err
		}
	}
	f.Name = f.sheet.imageName
	result, err := f.Run()
	if err != nil {
		return err
	}
	return publication{
		dir: f.out, inputs: append(f.sheet.inputs(sheets), f.space, f.sparsity, f.blends, f.Portraits.Landmarks),
		failed: result.Failed, images: result.Failed + len(result.Rated),
	}.publish(cmd, writeup.Study{Study: result}.Report())
}
