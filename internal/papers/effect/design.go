package effect

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/stats"
	"beholder/internal/trial"
)

// condition is a value of the varied column.
type condition struct {
	value float64 // a number or, for labels, the label's place
	sham  bool    // the control for that value
}

// stimulus is a picture as it was shown: under one condition, and with one set of covariates.
type stimulus struct {
	condition
	id, source, group int
	series, by        string
	original          bool // belongs to every series of its source
	covariates        []float64
	showing           int // where it was first shown, as an index into a column
}

// answer is a rating of shown, or 1 if shown was chosen over other.
type answer struct {
	shown, other *stimulus
	rater        int
	value, votes float64
}

func (a answer) stimuli() []*stimulus {
	if a.other == nil {
		return []*stimulus{a.shown}
	}
	return []*stimulus{a.shown, a.other}
}

// design is the trials in an experiment's terms.
type design struct {
	Request
	wording
	amounts        []float64 // that a table of stimuli asked for, in each showing
	table          *trial.Table
	columns        []string
	pictures       []string // of each showing
	several        bool     // series
	labels         []string // the conditions, unless they are numbers
	sources        []string
	covariateNames []string
	all            []answer
	notes          []string
}

func newDesign(r Request, t *trial.Table, columns []string) (*design, error) {
	d := &design{Request: r, table: t, columns: columns, pictures: picturesOf(t)}
	d.wording = wording{r.Vary, "unit of " + r.Vary}
	made := d.readStimuli()
	if d.Vary == "" {
		return nil, ErrNoExperiment
	}
	texts := map[string][]string{}
	// A column that was found unasked is read again here, so that one in doubt stops the run.
	found := slices.DeleteFunc([]string{"sham", "layer"}, func(name string) bool { return !d.has(name) })
	for _, name := range slices.Concat(d.Columns(), found, []string{""}) {
		var err error
		if texts[name], err = d.column(name); err != nil {
			return nil, err
		}
	}
	if i := slices.IndexFunc(texts["sham"], isUnclear); i >= 0 {
		return nil, fmt.Errorf(`the column "sham" must say true or false, and not %q`, texts["sham"][i])
	}
	if made.sources = d.pictures; d.Within != "" {
		made.nameSources(texts[d.Within], texts[d.Vary], d.pictures)
	}
	values, labels := code(texts[d.Vary])
	covariates := d.encodeCovariates(texts)
	d.labels = labels

	shown, distinct := make([]*stimulus, len(d.pictures)), map[[4]string]*stimulus{}
	sources, groups := stats.Numbering[string]{}, stats.Numbering[string]{}
	for i, picture := range d.pictures {
		key := [4]string{picture, texts[d.Vary][i], texts[d.By][i]}
		s := stimulus{condition: condition{values[i], made.sham[i]}, series: made.series[i], by: key[2], showing: i}
		complete := !math.IsNaN(s.value) && made.sources[i] != "" && (d.By == "" || s.by != "")
		for _, column := range covariates {
			s.covariates, complete = append(s.covariates, column[i]), complete && !math.IsNaN(column[i])
			key[3] += fmt.Sprint(column[i], " ")
		}
		if complete && distinct[key] == nil {
			s.id, s.source, s.original = len(distinct), sources.Of(made.sources[i]), made.original[i]
			s.group = groups.Of(cmp.Or(texts[d.Group][i], made.sources[i]))
			distinct[key] = new(s)
		} else if complete && distinct[key].source != sources.Of(made.sources[i]) {
			return nil, fmt.Errorf("%q is no picture's source, as it has several values for %s", d.Within, picture)
		}
		shown[i] = distinct[key]
	}
	d.sources = slices.SortedFunc(maps.Keys(sources), func(a, b string) int { return sources[a] - sources[b] })
	d.setAnswers(shown)
	return d, nil
}

// setAnswers puts every rater's answers in one order, which lets the model pool raters.
func (d *design) setAnswers(shown []*stimulus) {
	trials := d.table.Trials
	for i, t := range trials {
		a := answer{shown: shown[i], rater: t.Rater, value: t.Answer, votes: t.Votes}
		if t.Other != trial.None {
			a.other = shown[len(trials)+i]
		}
		if a.shown != nil && (a.other != nil || t.Other == trial.None) {
			d.all = append(d.all, a)
		}
	}
	slices.SortStableFunc(d.all, func(a, b answer) int { return cmp.Or(a.rater-b.rater, a.shown.id-b.shown.id) })
	if lost := len(trials) - len(d.all); lost > 0 {
		d.notes = append(d.notes, fmt.Sprintf("%d of %d answers are left out, since they lack one of: %s.",
			lost, len(trials), strings.Join(d.Columns(), ", ")))
	}
}

// series divides the answers between the manipulations and the groups.
func (d *design) series() (all []*Series) {
	changed := slices.DeleteFunc(stimuliOf(d.all), func(s *stimulus) bool { return s.original })
	seriesOf := func(i int) [2]string { return [2]string{changed[i].series, changed[i].by} }
	for _, own := range stats.Gather(len(changed), seriesOf) {
		first, hasSource := changed[own[0]], map[int]bool{}
		for _, i := range own {
			hasSource[changed[i].source] = true
		}
		answers := keep(d.all, func(s *stimulus) bool {
			return s.by == first.by && (s.original && hasSource[s.source] || !s.original && s.series == first.series)
		})
		all = append(all, &Series{
			Name:   strings.Trim(first.series+", "+first.by, ", "),
			design: d, answers: answers, manipulation: first.series, groups: []string{first.by},
		})
	}
	slices.SortFunc(all, func(a, b *Series) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func (d *design) name(c condition) string {
	name := strconv.FormatFloat(c.value, 'g', 6, 64)
	if d.labels != nil {
		name = d.labels[int(c.value)]
	}
	if c.sham {
		return "sham " + name
	}
	return name
}

// keep returns the answers that show only such stimuli.
func keep(answers []answer, wanted func(*stimulus) bool) []answer {
	return slices.DeleteFunc(slices.Clone(answers), func(a answer) bool {
		return !wanted(a.shown) || a.other != nil && !wanted(a.other)
	})
}

func stimuliOf(answers []answer) (stimuli []*stimulus) {
	seen := map[*stimulus]bool{nil: true}
	for _, a := range answers {
		for _, s := range [2]*stimulus{a.shown, a.other} {
			if !seen[s] {
				seen[s], stimuli = true, append(stimuli, s)
			}
		}
	}
	return stimuli
}
