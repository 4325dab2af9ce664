// Package sheet reads ratings, choices and labels as people and their programs save
// them, and joins them to image files. Each stage is a package of its own:
//
//   - grid cuts a file into cells, with xlsx for workbooks.
//   - layout finds the titles and the images' names, with names, and stacks the files into one table.
//   - answers lists that table's answers as trials.
//   - check looks at the trials, with the statistics of package trial, for what must not be averaged.
//
// They share cell, for what a text means, and option, for what the user said and is told. This package
// runs them, joins other sheets and keeps the rows that were asked for.
//
// An option that is given is obeyed. Otherwise a stage tries its guesses against the images, and notes
// the one that it took. What stays in doubt is refused, with the row or column and a remedy.
package sheet

import (
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/option"
)

// Options say what a sheet leaves open.
type Options = option.Options

// SameTitle tells whether titles differ only in letter case and punctuation, as Conv1.1 and conv1_1 do.
func SameTitle(a, b string) bool { return cell.PlainTitle(a) == cell.PlainTitle(b) }

// ShortNames returns paths without the folders that all share.
func ShortNames(paths []string) []string { return cell.ShortNames(paths, paths) }
