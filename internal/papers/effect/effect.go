// Package effect analyses an experiment: what a number or a condition does to ratings or to choices, with both the
// raters and the source pictures taken as samples. It needs no images.
package effect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"beholder/internal/compute/parallel"
	"beholder/internal/sheet"
	"beholder/internal/stats"
	"beholder/internal/trial"
)

// ErrNoExperiment says that no column was named, and that the pictures are not versions of each other.
var ErrNoExperiment = errors.New("no source has versions that differ")

// Request names the columns of an experiment. A table of stimuli among the trials' columns supplies Vary and Within.
type Request struct {
	Vary   string `json:"vary"`
	Within string `json:"within,omitempty"` // the source of which a picture is a version
	// Group marks pictures or sources that are related in another way, such as one artist's.
	Group      string   `json:"group,omitempty"`
	By         string   `json:"by,omitempty"`
	Covariates []string `json:"covariates,omitempty"`

	Sheet      sheet.Options `json:"-"`
	NameRaters bool          `json:"-"`
}

// Experiment is a finished analysis, and its summary.json.
type Experiment struct {
	Version  int    `json:"version"`
	Software string `json:"software"`
	Request
	Choices bool      `json:"choices"`
	Series  []*Series `json:"series"`
	// Differences test, for each manipulation, whether its effect differs between the groups of By.
	Differences []*Series `json:"differences,omitempty"`
	Notes       []string  `json:"notes,omitempty"`
	// Reading says how the sheet was read, starting with the answers' column.
	Reading     []string `json:"-"`
	identifiers []string // of the raters, unless they may be named
}

// Series is one manipulation, such as that of one layer, in one group. Among Differences it spans several groups,
// and its Effect and Test are those of the interaction.
type Series struct {
	Name    string `json:"name,omitempty"`
	Sources int    `json:"sources"`
	Raters  int    `json:"raters,omitempty"`
	Trials  int    `json:"trials"`
	Formula string `json:"formula"` // in lme4's notation
	// Effect is the confirmatory test. With over two labels that is Test, and this is the clearest contrast.
	Effect     Estimate     `json:"effect"`
	Test       *stats.FTest `json:"test,omitempty"`
	SideBias   *Estimate    `json:"side_bias,omitempty"`
	Means      []Estimate   `json:"means,omitempty"`
	Contrasts  []Estimate   `json:"contrasts,omitempty"`
	Covariates []Estimate   `json:"covariates,omitempty"`

	*design      `json:"-"`
	manipulation string
	groups       []string    // labels of By; one is empty if there are none
	answers      []answer    // shams' too
	tested       []condition // those in the confirmatory test
	unknown      []string    // the terms that have no estimate
}

// Estimate is a row of effect.csv.
type Estimate struct {
	Term string `json:"term"`
	stats.Coefficient
	HolmP float64 `json:"p_holm"`

	condition, against condition
	shares             errorShares
}

// Analyse finds the effect in each series. The columns are those that describe the pictures.
func (r Request) Analyse(t *trial.Table, columns []string) (*Experiment, error) {
	d, err := newDesign(r, t, columns)
	if err != nil {
		return nil, err
	}
	if (r.Within == "" || r.Within == r.Group) && countLevels(d.all, bySource).varied == 0 {
		if d.Within = ""; r.Vary == "" { // the sources can only be compared with each other
			return nil, ErrNoExperiment
		}
	}
	e, all := &Experiment{Version: 1, Request: d.Request, Choices: t.IsChoice(), Notes: d.notes}, d.series()
	d.several = len(all) > 1
	var failure error
	if e.Series, failure = e.fitEach(all, (*Series).fit); e.Series == nil {
		return nil, cmp.Or(failure, fmt.Errorf("no picture has a value of %q", d.Vary))
	}
	e.Differences, _ = e.fitEach(acrossGroups(e.Series), (*Series).confirm)
	return e, nil
}

// fitEach returns the series that could be fitted, with p values that allow for their number, and notes the rest.
func (e *Experiment) fitEach(all []*Series, fit func(*Series) error) (fitted []*Series, firstFailure error) {
	failures := make([]error, len(all))
	parallel.Each(len(all), func(i int) { failures[i] = fit(all[i]) })
	for i, s := range all {
		if failures[i] == nil {
			fitted = append(fitted, s)
		} else {
			e.Notes = append(e.Notes, fmt.Sprintf("%s is left out: %v.", s.Name, failures[i]))
		}
		for _, term := range s.unknown {
			e.Notes = append(e.Notes, s.titled(fmt.Sprintf("The answers are too few, or too alike, for %q.", term)))
		}
	}
	stats.Holm(fitted, func(s **Series) *float64 { return &(*s).Effect.HolmP })
	return fitted, cmp.Or(failures...)
}

// Columns lists the columns that are named, none of which can be the answers.
func (r Request) Columns() []string {
	named := append([]string{r.Vary, r.Within, r.Group, r.By}, r.Covariates...)
	return slices.DeleteFunc(named, func(name string) bool { return name == "" })
}
