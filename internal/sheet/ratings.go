package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/answers"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/check"
	"beholder/internal/sheet/grid"
	"beholder/internal/stats"
	"beholder/internal/trial"
)

// Ratings is a sheet cut down to the images that have an answer. Unlisted includes those whose answers are missing.
type Ratings struct {
	*Sheet
	Name        string    // of the rating's column; "rating" if it has none
	Values      []float64 // each image's mean, in which each rater counts once, or its score from choices
	Reliability *trial.Reliability

	trials  *trial.Table
	answers *answers.Answers
}

// Trials returns the answers one by one. Its Pictures are the Images.
func (r *Ratings) Trials() *trial.Table { return r.trials }

// Identifiers lists the raters, and then all that the sheet names, such as those whom a condition leaves out.
func (r *Ratings) Identifiers() []string {
	if r.answers.Rater == nil {
		return r.trials.Raters
	}
	return slices.Concat(r.trials.Raters, r.answers.Rater.Values(r.answers.Sheet.Rows(), math.MaxInt))
}

// Ratings reads a sheet's answers about some images or, if those are nil, about the images that it names.
// A refusal also gives those that its likeliest remedy would meet, so that one message has every setting.
func (files Files) Ratings(images []string, o Options) (*Ratings, error) {
	const mostAhead = 4
	files = files.cached()
	r, err := files.ratings(images, o)
	asked, _ := errors.AsType[*advice.Error](err)
	for i := 0; i < mostAhead && asked != nil; i++ {
		remedy := asked.Remedies[0]
		if remedy.Candidates != nil {
			remedy.Value = remedy.Candidates[0].Value
		}
		if remedy.Value == "" {
			break
		}
		o = o.With(remedy.Setting, remedy.Value)
		_, further := files.ratings(images, o)
		next, _ := errors.AsType[*advice.Error](further)
		if next == nil {
			break
		}
		_, cause, _ := strings.Cut(next.Error(), ": ")
		if strings.HasSuffix(asked.Error(), cause) {
			break
		}
		next.Cause = fmt.Errorf("if it is %q, there is more: %s", remedy.Value, cause)
		asked.Next, asked = next, next
	}
	return r, err
}

func (files Files) ratings(images []string, o Options) (*Ratings, error) {
	var err error
	if images == nil {
		images, o, err = files.named(o)
	}
	if err != nil {
		return nil, err
	}
	s, err := files.match(images, o)
	if err != nil {
		return nil, err
	}
	return s.ratings()
}

// answers reads and checks the sheet's answers, or else those in one column.
func (p *part) answers(c *grid.Column) (*answers.Answers, error) {
	o := p.Options
	if c != nil {
		o.Rating, o.RaterColumns, o.Counts = p.NameOf(c), nil, nil
	}
	a, err := answers.Read(p.Table, p.rows, p.rater, o)
	if err != nil {
		return nil, err
	}
	return a, check.Trials(a, p.settled)
}

// ratings finds the answers, and gives each image its score.
func (s *Sheet) ratings() (*Ratings, error) {
	p, c, o := s.parts[0], (*grid.Column)(nil), s.parts[0].Options
	if o.Rating != "" && p.Called(o.Rating) == nil && p.Questions == nil {
		if owner, column, err := s.column(o.Rating); err == nil {
			p, c = owner, column
		}
	}
	a, err := p.answers(c)
	if err != nil {
		return nil, err
	}
	// The answers may have settled on another column of names.
	own, sheet := *p, *s
	own.assign(a.Namings)
	sheet.parts, sheet.Unmatched = slices.Clone(s.parts), a.Unmatched
	sheet.parts[slices.Index(s.parts, p)] = &own
	if a.Labels = sheet.labeller(a, false); a.IsChoice() {
		a.OtherLabels = sheet.labeller(a, true)
	}
	all := &Ratings{Sheet: &sheet, Name: a.Question, answers: a}
	kept := a.Keep(func(i int) bool {
		one := a.Trials[i]
		return s.isKept(one.Picture) && (one.Other == trial.None || s.isKept(one.Other))
	})
	r := all.of(kept, kept.Scores())
	if len(r.Values) == 0 {
		return nil, fmt.Errorf("%s: every rating is missing (%s)", s.File, a.Source)
	} else if len(r.Values) > 1 && slices.Min(r.Values) == slices.Max(r.Values) && !a.IsChoice() {
		return nil, fmt.Errorf("%s: all ratings are equal (%v), so there is nothing to fit", s.File, r.Values[0])
	}
	r.notes.Warnings = slices.Concat(r.notes.Warnings, a.Warnings)
	own.noteNames(&r.notes, a.Namings)
	if kept.Raters != nil {
		r.notes.Note("%s", a.RatersInWords(kept.Raters))
	}
	r.notes.Routine = slices.Concat(r.notes.Routine, a.Routine)
	return r, r.checkChoices()
}

// checkChoices refuses scores that cannot be compared, unless that is not needed.
func (r *Ratings) checkChoices() error {
	sets, finite := r.trials.Sets()
	if !finite {
		r.notes.Note("Some images won or lost every choice against the rest, so each is also given one draw with " +
			"an average image.")
	}
	if len(sets) < 2 {
		return nil
	}
	names := cell.ShortNames([]string{r.Images[sets[0][0]], r.Images[sets[1][0]]}, r.Images)
	apart := fmt.Sprintf("the images fall into %d sets that no choice connects, such as those of %s and %s, so "+
		"scores compare only within a set", len(sets), names[0], names[1])
	if !r.parts[0].Options.WithinSets {
		return fmt.Errorf("%s: %s; keep one set, or study the pairs as an experiment", r.File, apart)
	}
	r.notes.Note("%s.", strings.Replace(apart, "the", "The", 1))
	return nil
}

// of returns the ratings that some of the trials give.
func (r *Ratings) of(t *trial.Table, scores []float64) *Ratings {
	s, part := *r.Sheet, *r
	part.Sheet, part.trials = &s, t
	s.keepImages(func(id int) bool {
		return len(s.Images) < len(t.Pictures) && s.parts[0].Paths[id] == t.Pictures[len(s.Images)]
	})
	part.Values, part.Reliability = scores, t.Reliability()
	return &part
}

// Keep returns the ratings of some of the images, whose scores stay as they are. The others join Unlisted.
func (r *Ratings) Keep(keep func(image int) bool) *Ratings {
	kept := cell.Filter(stats.Indices(len(r.Images)), keep)
	return r.of(r.trials.KeepPictures(kept), stats.Pick(r.Values, kept))
}

// labeller returns the function that gives a column's text for each of the answers, or for its second picture.
func (s *Sheet) labeller(a *answers.Answers, ofOther bool) func(string) ([]string, error) {
	return func(name string) ([]string, error) {
		p, c, err := s.column(name)
		if err != nil {
			return nil, err
		} else if c == a.Rater && c.Is(cell.RaterTitle) {
			return nil, fmt.Errorf("%q names the raters, who are allowed for already; choose another column", name)
		}
		labels, level := make([]string, len(a.Trials)), p.level(c)
		if p.Table != a.Sheet || level == OfImage && !a.IsChoice() {
			ofImage, err := p.labelsOf(c)
			for i := 0; i < len(labels) && err == nil; i++ {
				if labels[i] = ofImage[a.Trials[i].Picture]; ofOther {
					labels[i] = ofImage[a.Trials[i].Other]
				}
			}
			return labels, err
		}
		// A rater's sex or age may be written in one of their rows only.
		labelOf, ofRater := spellings(c), map[int]string{}
		for i := 0; level == OfRater && i < len(p.rows); i++ {
			if rater := p.rater.Code(p.rows[i]); rater != 0 {
				ofRater[rater] = cmp.Or(ofRater[rater], labelOf(p.rows[i]))
			}
		}
		for i, row := range a.Rows {
			if labels[i] = labelOf(row); labels[i] == "" && level == OfRater {
				labels[i] = ofRater[p.rater.Code(row)]
			}
		}
		return labels, nil
	}
}

// Notes says in a few sentences how the sheet was understood, and ends with the Warnings.
func (r *Ratings) Notes() []string {
	rated, unrated := "are rated", "Images with no rating"
	if r.trials.IsChoice() {
		rated = fmt.Sprintf("have Bradley-Terry scores from %d choices", len(r.trials.Trials))
	}
	if r.parts[0].Options.Where != nil {
		unrated += ", or that a condition leaves out"
	}
	notes := slices.Concat([]string{
		fmt.Sprintf("%d images %s, from %.4g to %.4g (%s).", len(r.Values), rated, slices.Min(r.Values),
			slices.Max(r.Values), r.answers.Source),
		cell.Counted(unrated, cell.ShortNames(r.Unlisted, r.parts[0].Paths)),
		cell.Counted("Ratings with no image", r.Unmatched),
	}, r.notes.Routine)
	if r.Reliability != nil {
		notes = append(notes, r.Reliability.String())
	}
	return r.withWarnings(notes)
}
