package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"beholder/internal/measure/batch"
	"beholder/internal/sheet"
)

// sheetFlags are the flags of every command that reads a sheet.
type sheetFlags struct {
	images string
	join   []string
	sheet.Options
}

// addTableFlags adds the flags for any sheet about images.
func addTableFlags(cmd *cobra.Command) *sheetFlags {
	f, flags := &sheetFlags{}, cmd.Flags()
	flags.StringArrayVar(&f.Where, "where", nil,
		"keep the rows that meet a `CONDITION`: COLUMN=A, COLUMN=A,B or COLUMN!=A; may be repeated")
	flags.StringArrayVar(&f.join, "join", nil, "add the columns of a `SHEET` about the images; may be repeated")
	flags.StringVar(&f.ImageColumn, "image-column", "", "the `COLUMN` of image names, if several could be")
	flags.StringVar(&f.Worksheet, "worksheet", "", "the workbook's tab, by `NAME`, if several name images")
	flags.StringVar(&f.TitlesRow, "titles-row", "", "the `ROW` that holds the titles, if it is not found; 0 for none")
	flags.StringSliceVar(&f.Missing, "missing", nil,
		"the `CODES` that stand for no answer, such as -99,999; none says that every other number is real")
	flags.StringVar(&f.Rater, "rater", "", "the `COLUMN` that says who gave each rating, if its title does not")
	flags.StringSliceVar(&f.Repeats, "repeats", nil,
		"the `COLUMNS` to average over, though they tell an image's ratings apart")
	return f
}

// addRatingFlags adds those that say where a sheet's ratings are, too.
func addRatingFlags(cmd *cobra.Command) *sheetFlags {
	f, flags := addTableFlags(cmd), cmd.Flags()
	flags.StringVar(&f.Rating, "rating", "", "the `COLUMN` of ratings, or their question, if several could be")
	flags.StringSliceVar(&f.Pair, "pair", nil, "the columns `LEFT,RIGHT`, if each row is a choice between two images")
	flags.StringSliceVar(&f.RaterColumns, "rater-columns", nil,
		"the `COLUMNS` that hold one rater each: titles, FIRST:LAST or all")
	flags.StringSliceVar(&f.Counts, "counts", nil,
		"the `COLUMNS` that count the votes for each point of the scale: titles, FIRST:LAST or all")
	flags.StringSliceVar(&f.Levels, "levels", nil,
		"the `ANSWERS` that are words or keys, from lowest to highest, as WORD=NUMBER, or for LEFT,RIGHT")
	return f
}

// addSheetFlags adds --images as well.
func addSheetFlags(cmd *cobra.Command) *sheetFlags {
	f := addRatingFlags(cmd)
	cmd.Flags().StringVar(&f.images, "images", "", "the `DIR` that holds the images, in any folders below it")
	cobra.CheckErr(cmd.MarkFlagDirname("images"))
	return f
}

// open reads a sheet's files, and those to join to it. The columns in otherUses,
// such as groups and covariates, are not ratings.
func (f *sheetFlags) open(paths []string, otherUses ...string) (files sheet.Files, o sheet.Options, err error) {
	o = f.Options
	o.NotRatings, o.Folder = otherUses, f.images
	if f.images != "" {
		o.KeysOf = batch.Keys
	}
	if files, err = sheet.Open(paths...); err == nil {
		o.Join, err = sheet.Open(f.join...)
	}
	return files, o, err
}

// inputs lists what no output may replace.
func (f *sheetFlags) inputs(paths []string) []string { return slices.Concat(paths, f.join) }

// ratings matches a sheet to the images below --images.
func (f *sheetFlags) ratings(paths []string, otherUses ...string) (*sheet.Ratings, error) {
	images, err := batch.Find(f.images)
	if err != nil {
		return nil, err
	}
	return f.ratingsOf(paths, images, otherUses...)
}

// ratingsOf matches a sheet to images, and says on standard error what it found.
func (f *sheetFlags) ratingsOf(paths, images []string, otherUses ...string) (*sheet.Ratings, error) {
	files, options, err := f.open(paths, otherUses...)
	if err != nil {
		return nil, err
	}
	ratings, err := files.Ratings(images, options)
	if err != nil {
		return nil, err
	}
	notes := ratings.Notes()
	for i, note := range notes {
		if i == len(notes)-len(ratings.Warnings()) {
			fmt.Fprintln(os.Stderr)
		}
		fmt.Fprintln(os.Stderr, note)
	}
	return ratings, nil
}

// imageName returns an image's path below --images.
func (f *sheetFlags) imageName(path string) string {
	if name, err := filepath.Rel(f.images, path); err == nil && name != "." {
		return filepath.ToSlash(name)
	}
	return filepath.Base(path)
}
