// Package option holds what passes between the user and every stage of reading a sheet: the
// options that describe it, the remedies that ask for one, and the notes on what was guessed.
package option

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
)

// Options say what a sheet leaves open. All may be empty, and one that is given is obeyed.
type Options struct {
	Worksheet string
	// TitlesRow is the row that holds the titles, counted from 1, or "0" if there are none.
	TitlesRow string
	// ImageColumn and Rating name a column each, or several with commas between. With
	// one column an image, Rating is their question.
	ImageColumn, Rating string
	// Pair names the columns of the left and the right picture, if each row is a choice between two.
	Pair []string
	// RaterColumns hold one rater each, and Counts the votes for one point of the
	// scale each. Both list titles and ranges (FIRST:LAST), or are "all".
	RaterColumns, Counts []string
	Rater                string // the column that names the raters
	// Missing lists what stands for no answer, such as -99. Any other number that
	// looks like such a code is refused, unless the list holds "none".
	Missing []string
	// Levels are the answers that are words or keys, as WORD=NUMBER or in order: from the
	// lowest point of the scale up, or the left picture's and then the right's.
	Levels []string
	// Where keeps the rows that meet every condition: COLUMN=A[,B] or COLUMN!=A[,B].
	Where []string
	// Repeats are columns to average over, and NotRatings those that the analysis uses as
	// labels. That answers differ in either is never a reason to refuse them.
	Repeats, NotRatings []string
	// WithinSets accepts choices that leave sets of pictures unconnected, whose scores cannot be compared.
	WithinSets bool
	// Join holds sheets about the images, each of which adds its columns.
	Join []grid.File
	// Folder is where the images were looked for. The folders below it are part of their names.
	Folder string
	// KeysOf, if set, returns the true keys of some of the images, which any keys in the sheets must fit.
	KeysOf func(images []string) []string
}

// The settings that remedies name.
const (
	Worksheet    advice.Setting = "worksheet"
	TitlesRow    advice.Setting = "titles-row"
	ImageColumn  advice.Setting = "image-column"
	Rating       advice.Setting = "rating"
	Pair         advice.Setting = "pair"
	RaterColumns advice.Setting = "rater-columns"
	Counts       advice.Setting = "counts"
	Rater        advice.Setting = "rater"
	Missing      advice.Setting = "missing"
	Levels       advice.Setting = "levels"
	Where        advice.Setting = "where"
	Repeats      advice.Setting = "repeats"
)

// With returns the options with a setting added, as a flag or a control spells its value.
func (o Options) With(setting advice.Setting, value string) Options {
	texts := map[advice.Setting]*string{
		Worksheet: &o.Worksheet, TitlesRow: &o.TitlesRow, ImageColumn: &o.ImageColumn, Rating: &o.Rating,
		Rater: &o.Rater,
	}
	lists := map[advice.Setting]*[]string{
		Pair: &o.Pair, RaterColumns: &o.RaterColumns, Counts: &o.Counts, Missing: &o.Missing, Levels: &o.Levels,
		Repeats: &o.Repeats,
	}
	if text := texts[setting]; text != nil {
		*text = value
	} else if list := lists[setting]; list != nil {
		for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' }) {
			*list = append(slices.Clip(*list), strings.TrimSpace(item))
		}
	} else if setting == Where && value != "" {
		o.Where = append(slices.Clip(o.Where), value)
	}
	return o
}

// IsMissing tells whether a cell is listed as standing for no answer.
func (o Options) IsMissing(text string) bool {
	return slices.ContainsFunc(o.Missing, func(code string) bool {
		return cell.SameValue(cell.Bare(text), strings.TrimSpace(code)) ||
			strings.EqualFold(strings.TrimSpace(code), text)
	})
}

// AlsoMissing is the way out of adding codes to those that stand for no answer.
func (o Options) AlsoMissing(action string, codes ...string) advice.Remedy {
	return Remedy(action, Missing, strings.Join(slices.Concat(o.Missing, codes), ","))
}

// Remedy is a way out that gives a setting a value.
func Remedy(action string, setting advice.Setting, value string) advice.Remedy {
	return advice.Remedy{Action: action, Setting: setting, Value: value}
}

// Choose is a way out that leaves the user to pick a column, and shows what each holds in some rows.
func Choose(action string, setting advice.Setting, t *grid.Table, columns []*grid.Column, rows []int) advice.Remedy {
	const mostColumns, examples, longest = 200, 4, 24
	remedy := Remedy(action, setting, "")
	for _, c := range columns[:min(len(columns), mostColumns)] {
		candidate := advice.Candidate{Value: c.Title}
		if c.Title == "" || len(t.Called(c.Title)) > 1 {
			candidate.Value = t.NameOf(c)
		}
		values := c.Values(rows, 2*examples)
		for _, value := range values[:min(len(values), examples)] {
			candidate.Examples = append(candidate.Examples, cell.Shorten(value, longest))
		}
		remedy.Candidates = append(remedy.Candidates, candidate)
	}
	return remedy
}

// Notes say how a sheet was understood. Warnings are those that need the user's attention.
type Notes struct{ Routine, Warnings []string }

// Note adds a routine line, without touching what a copy shares.
func (n *Notes) Note(format string, args ...any) {
	n.Routine = append(slices.Clip(n.Routine), fmt.Sprintf(format, args...))
}

// Warn adds a warning.
func (n *Notes) Warn(format string, args ...any) {
	n.Warnings = append(slices.Clip(n.Warnings), fmt.Sprintf(format, args...))
}
