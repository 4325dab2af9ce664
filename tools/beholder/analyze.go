package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/tabulate"
	"beholder/internal/network"
	"beholder/internal/network/zoo"
	"beholder/internal/publish/output"
	"beholder/internal/rating/rater"
)

type analyzeFlags struct {
	job         tabulate.Job
	engine      *engineFlags
	out, model  string
	part, parts uint64 // of --shard
}

const autoFormat = "auto"

func init() {
	f := &analyzeFlags{part: 1, parts: 1}
	cmd := &cobra.Command{
		Use:   "analyze PATH...",
		Short: "Measure images, and folders of them: sparsity in every layer, or the classic measures",
		Long: `Measure how sparsely each layer of VGG16, or of SigLIP, encodes images, or folders of them.
Add --measures classic for symmetry, Fourier slope, complexity and 44 other classic measures.

Rows follow the order of the arguments, and of the names in each folder. A bad file is
named and the rest go on, with exit status 1. Measurements are cached, so running a
stopped command again resumes it.`,
		Example: `  beholder analyze photo.jpg
  beholder analyze stimuli --weights full --out sparsity.csv
  beholder analyze stimuli --measures sparsity,classic --out measures.csv
  beholder analyze photo.jpg --maps heatmaps`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags, blocks := cmd.Flags(), strings.Split(block.All.String(), ",")
	flags.TextVar(&f.job.Blocks, "measures", block.List{block.Sparsity},
		"what to measure: a `LIST` of "+strings.Join(blocks, ", "))
	completeWith(cmd, "measures", blocks)
	flags.Var(positive(&f.job.LongSide), "long-side",
		"give each image a long side of N pixels for the classic measures")
	addChoiceFlag(cmd, &f.job.Format, "format", "auto is a table on a terminal, json for a .json file, otherwise csv",
		autoFormat, tabulate.Table, tabulate.CSV, tabulate.JSON)
	flags.StringVarP(&f.out, "out", "o", "", "write the results to `FILE`, or - for standard output")
	flags.Var(&parsedFlag{kind: "K/N", parse: f.parseShard}, "shard",
		"measure only the Kth of N equal parts of the images, K from 1")
	flags.StringVar(&f.model, "model", "", "predict ratings with a `FILE` from fit, or one of "+
		strings.Join(rater.Names(), ", ")+"; auto guesses each picture's kind")
	flags.StringVar(&f.job.Maps, "maps", "", "save each layer's heatmaps under `DIR`, as PNG and .npy")
	flags.StringVar(&f.job.Activations, "activations", "",
		"save each layer's activations under `DIR`, as .npy (54 MB an image for all)")
	flags.StringSliceVar(&f.job.Layers, "layers", nil, "save a `LIST` of layers, such as conv5_3,fc2 (default all)")
	cobra.CheckErr(errors.Join(cmd.MarkFlagDirname("maps"), cmd.MarkFlagDirname("activations")))
	completeWith(cmd, "layers", network.Names(slices.Concat(zoo.VGG16.Layers, zoo.SigLIP.Layers)))
	f.engine = addEngineFlags(cmd, provenance.Quantized).withNetwork()
	addCommand(root, cmd)
}

func (f *analyzeFlags) parseShard(text string) error {
	k, n, _ := strings.Cut(text, "/")
	var kErr, nErr error
	f.part, kErr = strconv.ParseUint(k, 10, 32)
	f.parts, nErr = strconv.ParseUint(n, 10, 32)
	if kErr != nil || nErr != nil || f.part < 1 || f.part > f.parts {
		return errors.New("give K/N with K from 1 to N, such as 3/10")
	}
	return nil
}

func (f *analyzeFlags) run(_ *cobra.Command, args []string) error {
	all, failure := findImages(args)
	if len(all) == 0 {
		return failure
	} else if failure != nil {
		say(failure.Error())
		failure = errors.New("some paths could not be read")
	}
	if err := cmp.Or(f.prepare(all), output.CheckPartial(f.out, failure)); err != nil {
		return err
	}
	write := func(w io.Writer) error {
		failed, err := f.job.Write(w)
		if failed > 0 {
			failure = fmt.Errorf("%d of %d images failed and have no row", failed, len(f.job.Paths))
		}
		return cmp.Or(err, output.CheckPartial(f.out, failure))
	}
	var err error
	if f.out == "" {
		err = write(aboveProgress{os.Stdout})
	} else {
		err = output.Write(f.out, "analyze", write)
	}
	return cmp.Or(err, failure)
}

// prepare completes the job, and finds every fault that it can before the long work starts.
func (f *analyzeFlags) prepare(all []string) (err error) {
	// Shards follow one another, so their rows, joined in order, are those of the whole list.
	first, end := (f.part-1)*uint64(len(all))/f.parts, f.part*uint64(len(all))/f.parts
	job := &f.job
	job.Paths, job.Format, job.Progress, job.Note = all[first:end], f.chosenFormat(), status.Set, note
	job.Names = output.SafeNames(all)[first:end] // from the whole list, so that shards cannot collide
	if !output.IsStream(f.out) {                 // which needs no room on a disk
		job.Out = f.out
	}
	if err := f.checkOut(all); err != nil {
		return err
	}
	if f.model == "" {
		job.Engine, err = f.engine.settings().Open(job.Measured()...)
	} else {
		err = f.openRated(job)
	}
	if err != nil {
		return err
	}
	return job.Check()
}

// openRated gives a job its model, and an engine that also has the networks which the model reads.
func (f *analyzeFlags) openRated(job *tabulate.Job) error {
	r, err := rater.Open(f.model)
	if err != nil {
		return err
	}
	if job.Engine, err = f.engine.settings().Open(job.Measured().With(r.Blocks()...)...); err != nil {
		return err
	}
	if err := r.Fits(job.Engine); err != nil {
		return err
	}
	if job.Annotator = r; r.Caution() != "" {
		say(r.Caution())
	}
	return nil
}

func (f *analyzeFlags) checkOut(images []string) error {
	if f.out == "" {
		return nil
	}
	workbook := slices.Contains([]string{".xlsx", ".xls", ".ods"}, strings.ToLower(filepath.Ext(f.out)))
	if workbook || batch.HasImageName(f.out) {
		return fmt.Errorf("%s: the results are text; give --out a name that ends in .csv or .json", f.out)
	}
	return output.Check(f.out, "analyze", append([]string{f.engine.Weights, f.model}, images...)...)
}

func (f *analyzeFlags) chosenFormat() tabulate.Format {
	switch {
	case f.job.Format != autoFormat:
		return f.job.Format
	case f.out == "" && isTerminal(os.Stdout):
		return tabulate.Table
	case strings.EqualFold(filepath.Ext(f.out), ".json"):
		return tabulate.JSON
	default:
		return tabulate.CSV
	}
}
