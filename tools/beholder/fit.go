package main

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/publish/output"
	"beholder/internal/rating/fitting"
	"beholder/internal/rating/training"
)

type fitFlags struct {
	sheet, test      *sheetFlags
	engine           *engineFlags
	job              training.Job
	out, predictions string
	card, testSheet  string
}

func init() {
	f := fitFlags{test: &sheetFlags{}}
	cmd := &cobra.Command{
		Use:   "fit SHEET... --images DIR --out MODEL.json",
		Short: "Fit a model that predicts your ratings, and measure it on held-out images",
		Long: `Fit a model that predicts your ratings, and measure it on held-out images.

Apply it with analyze --model, or drop it on the page. A bad image is named and left
out, with exit status 1. Measurements are cached, so a second fit takes seconds.`,
		Example: `  beholder fit ratings.xlsx --images stimuli --out model.json
  beholder fit ratings.csv --images art --group artist --predictors sparsity,classic --out model.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags, job := cmd.Flags(), &f.job
	flags.StringVarP(&f.out, "out", "o", "", "write the model to `FILE`, or - for standard output")
	flags.TextVar(&job.Predictors, "predictors", block.List{block.SigLIP},
		"what the model reads: a `LIST` from "+block.All.String()+"; sparsity is the paper's")
	flags.StringVar(&job.Group, "group", "", "hold out together the images that share a label in this `COLUMN`")
	flags.StringSliceVar(&job.Subgroups, "subgroups", nil, "report the error for each combination of these `COLUMNS`")
	flags.Float64SliceVar(&job.Scale, "scale", nil,
		"the rating scale's ends, as `LOW,HIGH` (default: the ratings' range)")
	flags.Lookup("scale").DefValue = ""
	flags.Uint64Var(&job.Seed, "seed", fitting.DefaultSeed, "seed of the folds, intervals and permutations")
	flags.StringVar(&f.predictions, "predictions", "", "write every fold and held-out prediction to this CSV `FILE`")
	flags.StringVar(&f.card, "card", "", "JSON `FILE` of the title, question, raters, credit, terms and caution")
	addChoiceFlag(cmd, &job.Admit, "admit", "rate only pictures similar to yours, or any but text and blanks",
		fitting.Similar, fitting.Pictures)
	addChoiceFlag(cmd, &job.Portraits, "portraits", "rate a face's crop; framed if your images already are such crops",
		training.No, training.Crop, training.Framed)
	flags.StringVar(&f.testSheet, "test", "", "also score the model on another `SHEET` of ratings")
	flags.StringVar(&f.test.images, "test-images", "", "the `DIR` of that sheet's images")
	f.sheet, f.engine = addSheetFlags(cmd), addEngineFlags(cmd, provenance.Quantized)
	cmd.MarkFlagsRequiredTogether("test", "test-images")
	addCommand(root, cmd, "images", "out")
}

func (f *fitFlags) run(cmd *cobra.Command, paths []string) (err error) {
	job, weights := &f.job, f.engine.Weights
	if !cmd.Flags().Changed("predictors") && weights != provenance.Quantized && weights != provenance.Full {
		job.Predictors = block.List{block.Features} // or the user's own weights would go unused
	}
	if err := f.readInputs(paths); err != nil {
		return err
	}
	if job.Engine, err = f.engine.settings().Open(job.Blocks()...); err != nil {
		return err
	}
	job.Name, job.Progress, job.LeftOut = f.sheet.imageName, status.Set, note
	result, err := job.Run()
	if status.Clear(); err != nil {
		return err
	}
	model, err := result.Model.Bytes()
	if err := cmp.Or(output.CheckPartial(f.out, result.Failure), err); err != nil {
		return err
	}
	if err = output.WriteFile(f.out, "fit", model); err == nil && f.predictions != "" {
		err = output.Write(f.predictions, "fit --predictions", result.WritePredictions)
	}
	if err != nil {
		return err
	}
	for _, line := range append(result.Notes, fitting.Summary(result.Model)...) {
		show(printable(line))
	}
	return result.Failure
}

// readInputs finds every fault that it can before the long work starts.
func (f *fitFlags) readInputs(paths []string) (err error) {
	job := &f.job
	if job.Ratings, err = f.sheet.ratings(paths, append([]string{job.Group}, job.Subgroups...)...); err != nil {
		return err
	}
	if f.testSheet != "" {
		f.test.Missing = f.sheet.Missing
		if job.Test, err = f.test.ratings([]string{f.testSheet}); err != nil {
			// Its remedies are dropped, since the flags that they name apply to the other sheet.
			return errors.New(err.Error() + "; beholder ratings can write a plain sheet for --test")
		}
		job.TestName = path.Join(filepath.Base(filepath.Dir(f.testSheet)), filepath.Base(f.testSheet))
	}
	if f.card != "" {
		if job.Card, err = training.ReadCard(f.card); err != nil {
			return err
		}
	}
	job.Card.Title = cmp.Or(job.Card.Title, filepath.Base(paths[0]))
	if filepath.Clean(f.out) == filepath.Clean(f.predictions) {
		return errors.New("--out and --predictions must be two files")
	}
	inputs := append(f.sheet.inputs(paths), f.card, f.testSheet)
	err = output.Check(f.out, "fit", inputs...)
	if f.predictions != "" {
		err = errors.Join(err, output.Check(f.predictions, "fit --predictions", inputs...))
	}
	return cmp.Or(job.Check(job.Ratings), err)
}
