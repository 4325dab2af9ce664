package study

import (
	"cmp"
	"fmt"
	"slices"

	"beholder/internal/compute/room"
	"beholder/internal/papers/design"
	"beholder/internal/publish/advice"
	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/stats/components"
	"beholder/internal/stats/ridge"
)

// SettingGroup is the setting that remedies name for Options.Group.
const SettingGroup advice.Setting = "group"

// Options are what a researcher may ask of a study, whatever its predictors.
type Options struct {
	Software string
	Seed     uint64
	// Group, By and Covariates name columns of the sheet, and may be empty.
	Group, By  string
	Covariates []string
	NameRaters bool
	// Progress, if set, is called from any goroutine.
	Progress func(stage string, done, total int)
}

// OtherColumns lists the sheet's columns that the options use, and that therefore are not the ratings.
func (o Options) OtherColumns() []string { return append([]string{o.Group, o.By}, o.Covariates...) }

// Data is what a study reads: NewData's trials, and the predictors that a source then adds.
// Every column has a value for each image.
type Data struct {
	Setting
	design.Design
	Images []string
	Keys   []string // as in table.KeyColumn; nil if they are not known

	// Layers names the predictors under study, and Metrics are ways to measure them. The findings use the first.
	Layers  []string
	Metrics []Metric
	// Rivals are other sets of predictors, beside which those are tried.
	Rivals []Rival
	// Components gives a layer's principal components, and may be nil.
	Components func(layer int) (components.Layer, error)
	// Measured is a paragraph of methods on where the predictors came from, and Standing
	// a sentence on how the study stands to any paper.
	Measured, Standing string

	options      Options
	identifiers  []string // of the raters
	classicNames []string // of the classic measures that can serve
}

// Metric is one measure of the predictors. Values has a column for each, and Columns their titles in a table.
type Metric struct {
	Name    string
	Columns []string
	Values  [][]float64
}

// Rival is a set of predictors of one kind.
type Rival struct {
	Kind RivalKind
	Metric
	usable [][]float64 // Values without the columns that cannot serve, and with gaps filled
}

// AddRival adds a set of predictors that has no gaps.
func (d *Data) AddRival(kind RivalKind, columns []string, values [][]float64) {
	d.Rivals = append(d.Rivals, Rival{kind, Metric{Columns: columns, Values: values}, values})
}

// bytesPerImage is the memory that the regressions and the report take: mostly each repeat's folds and predictions.
const bytesPerImage = 50_000

// CheckMemory refuses a study that will not fit beside the bytes that are taken.
func CheckMemory(rated *sheet.Ratings, taken int64) error {
	if err := room.CheckMemory(taken + bytesPerImage*int64(len(rated.Images))); err != nil {
		return fmt.Errorf("%s: cannot study %d images: %w", rated.File, len(rated.Images), err)
	}
	return nil
}

// NewData reads the trials and the columns that the options name, and checks that they can be validated.
func (o Options) NewData(rated *sheet.Ratings) (*Data, error) {
	rated.SkipCodes([]string{o.By}, nil)
	d := &Data{
		Version: summaryVersion, Software: o.Software, Seed: o.Seed, GroupedBy: o.Group, By: o.By,
		CovariateNames: o.Covariates, Rating: rated.Name, Choices: rated.Trials().IsChoice(), Notes: rated.Notes(),
		Images: slices.Clone(rated.Images), Design: design.Of(rated.Trials()),
		options: o, identifiers: rated.Identifiers(),
	}
	covariates, err := rated.Regressors(o.Covariates)
	if err = cmp.Or(CheckMemory(rated, 0), err); err != nil {
		return nil, err
	}
	if o.Group != "" {
		labels, err := rated.Labels(o.Group)
		if err != nil {
			return nil, err
		}
		d.Clusters = ridge.GroupsOf(labels)
	}
	var level sheet.Level
	if o.By != "" {
		if level, err = rated.Level(o.By); err != nil {
			return nil, err
		}
	}
	if err := d.arrange(covariates, level); err != nil {
		return nil, fmt.Errorf("%s: %w", rated.File, err)
	}
	return d, nil
}

func (d *Data) arrange(covariates []sheet.Regressor, byLevel sheet.Level) error {
	if err := d.AddCovariates(covariates...); err != nil {
		return err
	}
	if notes := d.AllowForPanels(); d.HasPanels() {
		d.Notes, d.CovariateNames = append(d.Notes, notes...), append(slices.Clip(d.CovariateNames), panelOfRaters)
	} else if notes != nil {
		d.Notes, d.GroupedBy = append(d.Notes, notes...), cmp.Or(d.GroupedBy, panelOfRaters)
	}
	if _, err := d.Folds(1, d.Seed); err != nil {
		return err
	}
	if len(d.Terms) > len(d.Images)/2 {
		cause := fmt.Errorf("the covariates make %d columns, too many for %d images", len(d.Terms), len(d.Images))
		const action = "keep the images of one person or artist together"
		return advice.With(cause, advice.Remedy{Action: action, Setting: SettingGroup})
	}
	if d.By == "" {
		return nil
	}
	notes, err := d.AddGroups(d.By, byLevel)
	d.ByLevel, d.Notes = d.Divided, append(d.Notes, notes...)
	return err
}

// AllowForCopies keeps the copies of each picture in one fold, and names them.
func (d *Data) AllowForCopies(sets copies.Sets) error {
	if d.KeepTogether(sets) {
		d.Notes, d.GroupedBy = append(d.Notes, copies.CrossNote(d.GroupedBy)), ""
	}
	d.GroupedBy = cmp.Or(d.GroupedBy, nearDuplicates)
	if len(sets) == 0 {
		return nil
	}
	d.Notes = append(d.Notes, sets.Note(d.Images))
	if _, err := d.Folds(1, d.Seed); err != nil {
		return fmt.Errorf("once copies of a picture are kept together, %w. %s", err, sets.Note(d.Images))
	}
	return nil
}

// What a study allows for without a column's being named.
const (
	nearDuplicates = "near-duplicates"
	panelOfRaters  = "the panel of raters"
)

func (d *Data) progress(stage string, done, total int) {
	if d.options.Progress != nil && stage != "" {
		d.options.Progress(stage, done, total)
	}
}

// Note tells the reader something about the data.
func (s *Setting) Note(format string, values ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, values...))
}
