package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"beholder/internal/measure/batch"
	"beholder/internal/papers/effect"
	"beholder/internal/publish/report"
	"beholder/internal/rating/versions"
	"beholder/internal/sheet"
	"beholder/internal/sheet/cell"
)

// studyExperiment fails with effect.ErrNoExperiment if no column is named, and no table of stimuli shows one.
func (f *studyFlags) studyExperiment(sheets []string) (page report.Report, err error) {
	e := f.experiment
	e.Group, e.By, e.Covariates = f.Group, f.By, f.Covariates
	ratings, err := f.readExperiment(e, sheets)
	if err != nil {
		return page, err
	}
	isGuessed := f.sheet.Rating == "" && !ratings.Trials().IsChoice() && !cell.RatingTitle(ratings.Name)
	if isGuessed && (cell.RatingTitle(e.Vary) || cell.AnswerTitle(e.Vary)) {
		return page, fmt.Errorf("%s: %q looks like the answers; give --vary the column that you changed, "+
			"or name the answers with --rating COLUMN", ratings.File, e.Vary)
	}
	ratings.SkipCodes(e.Vary, e.Covariates)
	result, err := e.Analyse(ratings.Trials(), ratings.Columns())
	if err != nil && !strings.HasPrefix(err.Error(), ratings.File) {
		err = fmt.Errorf("%s: %w", ratings.File, err)
	}
	if err != nil {
		return page, err
	}
	say(printable(ratings.Notes()[0])) // which names the answers' column
	result.Software, result.Notes = software, slices.Concat(ratings.Warnings(), result.Notes)
	if page = result.Report(); !f.NameRaters {
		page.Raters = ratings.Identifiers()
	}
	page.Fold("How the sheet was read", report.Paragraph(page.Numbered(strings.Join(ratings.Notes(), " "))))
	return page, nil
}

// readExperiment joins the sheets to --table, and to any table of stimuli that lies with the images.
func (f *studyFlags) readExperiment(e effect.Request, sheets []string) (_ *sheet.Ratings, err error) {
	flags := *f.sheet
	if f.table != "" && len(sheets) == 0 {
		sheets = []string{f.table}
	} else if f.table != "" {
		flags.join = append(slices.Clip(flags.join), f.table)
	}
	var images []string
	if flags.images != "" {
		if images, err = batch.Find(flags.images); err != nil {
			return nil, err
		}
	}
	given, tables := flags.inputs(sheets), versions.Near(images)
	for _, table := range tables {
		if !slices.ContainsFunc(given, func(file string) bool { return sameContent(file, table.Path) }) {
			flags.join = append(slices.Clip(flags.join), table.Path)
		}
	}
	isMade := func(file string) bool { table := versions.Open(file); return table != nil && table.HasAmount }
	if e.Vary == "" && (!slices.ContainsFunc(flags.inputs(sheets), isMade) || f.table != "" && !isMade(f.table)) {
		if slices.ContainsFunc(tables, (*versions.Table).HasVersions) && isFromExperiment(sheets) {
			const cause = "%s shows versions of each source; name its column of conditions with --vary COLUMN"
			return nil, fmt.Errorf(cause, tables[0].Path)
		}
		return nil, effect.ErrNoExperiment
	}
	files, options, err := flags.open(sheets, e.Columns()...)
	if err != nil {
		return nil, err
	}
	if options.WithinSets = true; images != nil {
		return files.Ratings(images, options)
	}
	alone, err := files.Alone(options)
	if err != nil {
		return nil, err
	}
	return alone.Ratings()
}

// isFromExperiment tells the files of participants, who each saw one version of a source.
func isFromExperiment(sheets []string) bool {
	files, _ := sheet.Open(sheets...)
	return len(files) > 0 && bytes.Contains(files[0].Data, []byte("beholder_task"))
}

func sameContent(a, b string) bool {
	first, _ := os.ReadFile(a)
	second, _ := os.ReadFile(b)
	return slices.Equal(first, second)
}
