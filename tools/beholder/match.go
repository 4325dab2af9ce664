package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/publish/output"
	"beholder/internal/stimuli/match"
)

type matchFlags struct {
	table     *sheetFlags
	vary, out string
	controls  []string
	size      int
	tolerance float64
}

func init() {
	cmd := &cobra.Command{
		Use:   "match TABLE --vary COLUMN --control COLUMNS --size N --out FILE",
		Short: "Pick two sets of images that differ in one column and are alike in others",
		Long: `Pick two sets of images that differ in one column and are alike in others.

TABLE is any sheet about images, such as the one that analyze writes. The sets are saved
as CSV of image,set. The table that compares them is printed, and is saved beside them
with a figure of their distributions and their differences in the other columns.`,
		Example: "  beholder match measures.csv --join ratings.xlsx --vary gini_conv3_3 \\\n" +
			"    --control rms_contrast,beauty --size 30 --out sets.csv",
		Args: cobra.MinimumNArgs(1),
	}
	f, flags := &matchFlags{table: addTableFlags(cmd)}, cmd.Flags()
	flags.StringVar(&f.vary, "vary", "", "the `COLUMN` in which the sets are to be far apart")
	flags.StringSliceVar(&f.controls, "control", nil,
		"the `COLUMNS`, of numbers or labels, in which they are to be alike")
	flags.Var(positive(&f.size), "size", "images in each set")
	flags.Float64Var(&f.tolerance, "tolerance", match.DefaultTolerance,
		"how far the sets' means of a control may differ, in standard deviations (`SD`)")
	flags.StringVarP(&f.out, "out", "o", "", "write the sets to `FILE`, or - for standard output")
	cmd.RunE = f.run
	addCommand(root, cmd, "vary", "size", "out")
}

func (f *matchFlags) run(_ *cobra.Command, paths []string) error {
	if err := checkEnding(f.out, "the sets are saved as CSV", ".csv", ".txt", ""); err != nil {
		return err
	}
	stem := strings.TrimSuffix(f.out, filepath.Ext(f.out))
	outputs := []string{f.out}
	if !output.IsStream(f.out) {
		outputs = append(outputs, stem+"-balance.csv", stem+"-unmatched.csv",
			stem+"-distributions.svg", stem+"-distributions.pdf")
	}
	var inTheWay []error
	for _, path := range outputs {
		inTheWay = append(inTheWay, output.Check(path, "match", f.table.inputs(paths)...))
	}
	if err := errors.Join(inTheWay...); err != nil {
		return err
	}
	sets, err := f.pick(paths)
	if err != nil {
		return err
	}
	figure := sets.Figure()
	pdf, err := figure.PDF()
	if err != nil {
		return err
	}
	files := [][]byte{
		sets.CSV(), match.BalanceCSV(sets.Balances()), match.BalanceCSV(sets.Unmatched()), figure.SVG(), pdf,
	}
	// The sets come last, so that new ones never lie beside an old table.
	for i, data := range slices.Backward(files[:len(outputs)]) {
		if err := output.WriteFile(outputs[i], "match", data); err != nil {
			return err
		}
	}
	fmt.Print(sets)
	say("Wrote " + strings.Join(outputs, ", ") + ".")
	return nil
}

func (f *matchFlags) pick(paths []string) (*match.Sets, error) {
	files, options, err := f.table.open(paths)
	if err != nil {
		return nil, err
	}
	table, err := files.Alone(options)
	if err != nil {
		return nil, err
	}
	items, notes, err := match.ItemsOf(table, f.vary, f.controls)
	if err != nil {
		return nil, err
	}
	say(append(table.Notes(), notes...)...)
	sets, err := items.Pick(f.size, f.tolerance)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", table.File, err)
	}
	return sets, nil
}
