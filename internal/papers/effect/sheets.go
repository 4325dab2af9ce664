package effect

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/rating/versions"
	"beholder/internal/sheet"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/option"
)

const settingVary advice.Setting = "vary"

// Paths name an experiment's sheets of trials, and those that describe its pictures.
type Paths struct{ Trials, Join []string }

// Locate adds a table, if one is named, and any table of stimuli that lies with the images. It fails with
// ErrNoExperiment if no column is named, and no table of stimuli shows one.
func (r Request) Locate(p Paths, table string, images []string) (Paths, error) {
	if table != "" && len(p.Trials) == 0 {
		p.Trials = []string{table}
	} else if table != "" {
		p.Join = append(slices.Clip(p.Join), table)
	}
	given, near := slices.Concat(p.Trials, p.Join), versions.Near(images)
	for _, found := range near {
		if !slices.ContainsFunc(given, func(file string) bool { return sameContent(file, found.Path) }) {
			p.Join = append(slices.Clip(p.Join), found.Path)
		}
	}
	isMade := func(file string) bool { t := versions.Open(file); return t != nil && t.HasAmount }
	switch {
	case r.Vary != "", isMade(table), table == "" && slices.ContainsFunc(slices.Concat(p.Trials, p.Join), isMade):
		return p, nil
	case slices.ContainsFunc(near, (*versions.Table).HasVersions) && isFromExperiment(p.Trials):
		cause := fmt.Errorf("%s shows versions of each source", near[0].Path)
		return p, advice.With(cause, option.Remedy("name its column of conditions", settingVary, "COLUMN"))
	}
	return p, ErrNoExperiment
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

// Study reads the trials and analyses them. The images may be nil, and are never opened.
func (r Request) Study(files sheet.Files, images []string) (*Experiment, error) {
	r.Sheet.WithinSets = true
	rated, err := files.Ratings(images, r.Sheet)
	if err != nil {
		return nil, err
	}
	isGuessed := r.Sheet.Rating == "" && !rated.Trials().IsChoice() && !cell.RatingTitle(rated.Name)
	if isGuessed && (cell.RatingTitle(r.Vary) || cell.AnswerTitle(r.Vary)) {
		return nil, advice.With(fmt.Errorf("%s: %q looks like the answers", rated.File, r.Vary),
			option.Remedy("name what you changed", settingVary, "COLUMN"),
			option.Remedy("name the answers", option.Rating, "COLUMN"))
	}
	rated.SkipCodes([]string{r.Vary, r.By}, r.Covariates)
	e, err := r.Analyse(rated.Trials(), rated.Columns())
	if err != nil && !strings.HasPrefix(err.Error(), rated.File) {
		err = fmt.Errorf("%s: %w", rated.File, err)
	}
	if err != nil {
		return nil, err
	}
	e.Notes, e.Reading = slices.Concat(rated.Warnings(), e.Notes), rated.Notes()
	if !r.NameRaters {
		e.identifiers = rated.Identifiers()
	}
	return e, nil
}
