package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/sparsity"
	"beholder/internal/papers/effect"
	"beholder/internal/papers/predictors"
	"beholder/internal/papers/study"
	"beholder/internal/publish/report"
	"beholder/internal/sheet"
	"beholder/internal/stats/components"
)

type studyFlags struct {
	predictors.Request
	experiment effect.Request
	sheet      *sheetFlags
	engine     *engineFlags
	table, out string
}

// addStudyFlags adds what any study may be asked, whatever its predictors.
func addStudyFlags(cmd *cobra.Command, o *study.Options, out *string) {
	flags := cmd.Flags()
	flags.StringVarP(out, "out", "o", "", "write the report in `DIR`")
	flags.StringVar(&o.By, "by", "", "compare the groups of images, or of raters, that this `COLUMN` makes")
	flags.StringSliceVar(&o.Covariates, "covariates", nil, "`COLUMNS` about the images that every model also holds")
	flags.StringVar(&o.Group, "group", "", "hold out together the images that share a label in this `COLUMN`")
	flags.BoolVar(&o.NameRaters, "name-raters", false, "keep the raters' identifiers in the report")
	flags.Uint64Var(&o.Seed, "seed", 1, "seed of the folds, intervals and other random draws")
	o.Software = software
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
}

func init() {
	f := studyFlags{SketchWidth: components.SketchWidth}
	cmd := &cobra.Command{
		Use:   "study [SHEET...] --images DIR --out DIR",
		Short: "Ask whether sparsity predicts the ratings of your images, and write a report",
		Long: `Ask whether sparsity predicts the ratings of your images, and write a report.

It runs the analysis of Dibot et al. (2023), and says what sparsity adds to the classic
measures, such as symmetry and Fourier slope. With a row for each rating, it also says how
much of taste is shared, and whether the effect would hold for other raters.

It writes index.html, with each table as CSV and each figure as SVG, PDF and CSV. A run
that is stopped resumes. A bad image is named and left out, with exit status 1.

With --table in place of --images, it runs the parts that need no images. The ratings
are then in the table, or in SHEET. --predictors studies any of its columns.

With --vary, it analyses an experiment: the effect of what you changed in each picture.`,
		Example: `  beholder study ratings.xlsx --images stimuli --out report
  beholder study ratings.csv --images art --group artist --covariates year --by style --out report
  beholder study --table measures.csv --predictors 'stage*,typicality' --out report
  beholder study trials.csv --vary blur --within photo --out report`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	flags, metrics := cmd.Flags(), strings.Join(sparsity.MetricNames[:], ", ")
	addStudyFlags(cmd, &f.Options, &f.out)
	flags.StringVar(&f.table, "table", "", "a `FILE` of ready values: analyze's CSV, or your own")
	flags.StringSliceVar(&f.Columns, "predictors", nil, "study these `COLUMNS` of --table, by name or pattern (stage*)")
	flags.StringSliceVar(&f.Metrics, "metric", nil, "the `NAMES` to study, of "+metrics+" (default gini,treves_rolls)")
	flags.Var(positive(&f.SketchWidth), "sketch-width", "sums that stand in for a layer in a sketch")
	flags.TextVar(&f.Measures, "measures", predictors.Measures,
		"a `LIST`; sparsity alone leaves the classic measures out")
	flags.StringVar(&f.experiment.Vary, "vary", "",
		"an experiment: find the effect of the number or condition in this `COLUMN`")
	flags.StringVar(&f.experiment.Within, "within", "",
		"the `COLUMN` that names the source of which each picture is a version")
	usage := fmt.Sprintf("how to find principal components; auto is exact up to %d images", components.MaxExact)
	addChoiceFlag(cmd, &f.Components, "components", usage,
		predictors.Auto, predictors.Exact, predictors.Sketch, predictors.None)
	f.sheet, f.engine = addSheetFlags(cmd), addEngineFlags(cmd, provenance.Full).withNetwork()
	cmd.MarkFlagsOneRequired("images", "table", "vary", "join")
	ofImages := []string{"images", "network", "weights", "preprocess", "resize", "components", "sketch-width"}
	for _, flag := range ofImages {
		cmd.MarkFlagsMutuallyExclusive("table", flag)
	}
	cmd.MarkFlagsMutuallyExclusive("predictors", "metric")
	addCommand(root, cmd, "out")
}

func (f *studyFlags) run(cmd *cobra.Command, sheets []string) error {
	switch {
	case f.out == "":
		return errors.New("--out needs a folder")
	case f.table == "" && f.Columns != nil:
		return errors.New("--predictors names columns of a --table")
	case f.table == "" && len(sheets) == 0:
		return errors.New("name the ratings sheet: beholder study SHEET --images DIR --out DIR")
	}
	if err := cmp.Or(f.Check(), report.CheckFolder(f.out, "study")); err != nil {
		return err
	}
	f.Progress, f.Warn = status.Set, note
	page, err := f.studyExperiment(sheets)
	if errors.Is(err, effect.ErrNoExperiment) {
		switch {
		case f.experiment.Within != "" || f.table == "" && f.sheet.images == "":
			return errors.New("name what the experiment varied with --vary COLUMN, or give --images or --table")
		case f.table == "":
			return f.studyImages(cmd, sheets)
		}
		page, err = f.studyTable(sheets)
	}
	if err != nil {
		return err
	}
	return publication{dir: f.out, inputs: f.sheet.inputs(append(sheets, f.table))}.publish(cmd, page)
}

// studyExperiment fails with effect.ErrNoExperiment if the study is of another kind.
func (f *studyFlags) studyExperiment(sheets []string) (page report.Report, err error) {
	e, flags := f.experiment, *f.sheet
	e.Group, e.By, e.Covariates, e.NameRaters = f.Group, f.By, f.Covariates, f.NameRaters
	var images []string
	if flags.images != "" {
		if images, err = batch.Find(flags.images); err != nil {
			return page, err
		}
	}
	paths, err := e.Locate(effect.Paths{Trials: sheets, Join: flags.join}, f.table, images)
	if err != nil {
		return page, err
	}
	var files sheet.Files
	flags.join = paths.Join
	if files, e.Sheet, err = flags.open(paths.Trials, e.Columns()...); err != nil {
		return page, err
	}
	result, err := e.Study(files, images)
	if err != nil {
		return page, err
	}
	say(printable(result.Reading[0]))
	result.Software = software
	return result.Report(), nil
}

func (f *studyFlags) studyImages(cmd *cobra.Command, sheets []string) error {
	f.Name, f.Network, f.WeightsFile = f.sheet.imageName, f.engine.Network, f.engine.Weights
	f.Open = func() (*batch.Engine, error) { return f.engine.settings().Open() }
	ratings, err := f.sheet.ratings(sheets, f.OtherColumns()...)
	if err != nil {
		return err
	}
	result, err := f.OfImages(ratings)
	if err != nil {
		return err
	}
	return publication{
		dir: f.out, inputs: f.sheet.inputs(sheets), said: ratings.Notes(),
		failed: len(ratings.Images) - result.Images, images: len(ratings.Images),
	}.publish(cmd, result.Report())
}

func (f *studyFlags) studyTable(sheets []string) (page report.Report, err error) {
	table, tableErr := sheet.Open(f.table)
	ratings, options, err := f.sheet.open(sheets, f.OtherColumns()...)
	if err = cmp.Or(tableErr, err); err != nil {
		return page, err
	}
	result, err := f.OfTable(table, ratings, options)
	if err != nil {
		return page, err
	}
	return result.Report(), nil
}
