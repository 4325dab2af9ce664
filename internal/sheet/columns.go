package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/check"
	"beholder/internal/sheet/grid"
	"beholder/internal/stats"
)

// Columns lists the titles of the columns that may say something about each image, with those of joined sheets.
func (s *Sheet) Columns() (titles []string) {
	for _, p := range s.parts {
		names := p.Chosen(p.rows)[0].Column
		titles = append(titles, grid.Titles(cell.Filter(p.Columns, func(c *grid.Column) bool {
			return c.Title != "" && c != names && c != p.RowName
		}))...)
	}
	return cell.Distinct(titles)
}

// Level says what a column is about.
type Level int

// A column holds one value for each image, one for each rater, or neither.
const (
	OfImage Level = iota
	OfRater
	OfRating
)

// Level tells whether a column belongs to the images or varies within them.
func (s *Sheet) Level(name string) (Level, error) {
	p, c, err := s.column(name)
	if err != nil {
		return 0, err
	}
	return p.level(c), nil
}

func (p *part) level(c *grid.Column) Level {
	switch {
	case slices.Contains(p.Questions, c):
		return OfRating
	case p.RowName == nil && (p.hasRowAnImage() || c.Varying(p.rowsOf, false) == 0):
		return OfImage
	case p.rater != nil && c.Varying(p.rater.Groups(p.rows), false) == 0:
		return OfRater
	}
	return OfRating
}

// hasRowAnImage tells a sheet of facts from one of trials. A few images may have been entered twice.
func (p *part) hasRowAnImage() bool {
	var once, more int
	for _, rows := range p.rowsOf {
		once, more = once+min(len(rows), 1), more+min(len(rows)/2, 1)
	}
	return 4*more <= once
}

// spellings returns each row's label, in the first spelling of those that mean the same, or "" for a gap.
func spellings(c *grid.Column) func(row int) string {
	first := map[string]string{"": ""}
	return grid.Map(c, func(text string) string {
		if _, seen := first[cell.Key(text)]; !seen {
			first[cell.Key(text)] = text
		}
		return first[cell.Key(text)]
	})
}

// labelsOf returns a label for every image, and refuses an image that has two.
func (p *part) labelsOf(c *grid.Column) ([]string, error) {
	labels, labelOf := make([]string, len(p.rowsOf)), spellings(c)
	for id, rows := range p.rowsOf {
		for _, row := range rows {
			if label := labelOf(row); labels[id] == "" {
				labels[id] = label
			} else if label != "" && label != labels[id] && !cell.SameValue(label, labels[id]) {
				return nil, p.Origins[row].Errorf("%s has both %q and %q in column %q, which must hold one value "+
					"an image", cell.ShortNames(p.Paths[id:id+1], p.Paths)[0], labels[id], label, c.Title)
			}
		}
	}
	return labels, nil
}

// checkNoContradiction refuses an image that a sheet of facts lists twice, with two values.
func (p *part) checkNoContradiction(c *grid.Column) (err error) {
	hasSeveral := slices.ContainsFunc(p.rowsOf, func(rows []int) bool { return len(rows) > 1 })
	if hasSeveral && p.RowName == nil && (p.hasRowAnImage() || p.isJoined && p.File != nil) {
		_, err = p.labelsOf(c)
	}
	return err
}

// Labels returns each image's text in a column, or "" if it is missing. Labels
// that differ only in letter case take the first spelling.
func (s *Sheet) Labels(name string) ([]string, error) {
	p, c, err := s.column(name)
	if err != nil {
		return nil, err
	} else if p.RowName != nil {
		return nil, p.Errorf("%q belongs to the raters, as each row is one, and not to the images", name)
	}
	labels, err := p.labelsOf(c)
	if err != nil {
		return nil, err
	}
	return stats.Pick(labels, s.ids), nil
}

// Shared returns what every image has in a column that says how they were measured, such as the weights.
func (s *Sheet) Shared(name string) (string, error) {
	labels, err := s.Labels(name)
	if labels = cell.Filter(cell.Distinct(labels), func(label string) bool { return label != "" }); len(labels) > 1 {
		p, _, _ := s.column(name)
		const cause = "%s: the rows differ in their %s (%q and %q), so their values cannot be compared"
		return "", fmt.Errorf(cause, p.Name, name, labels[0], labels[1])
	}
	return strings.Join(labels, ""), err
}

// IsNumeric tells whether a column holds numbers, and not labels.
func (s *Sheet) IsNumeric(name string) (bool, error) {
	p, c, err := s.column(name)
	return err == nil && (slices.Contains(p.Questions, c) || c.Mostly(p.rows, cell.IsNumber)), err
}

// Numbers returns each image's mean in a column, or NaN if it is missing.
func (s *Sheet) Numbers(name string) ([]float64, error) { return s.numbers(name, false) }

// Measure is Numbers for a column that is to describe the images. It obeys and looks for codes for no answer,
// averages single ratings only as Ratings would, and refuses what is about the raters or the trials.
func (s *Sheet) Measure(name string) ([]float64, error) { return s.numbers(name, true) }

func (s *Sheet) numbers(name string, isMeasure bool) ([]float64, error) {
	p, c, err := s.column(name)
	if err != nil {
		return nil, err
	}
	if isMeasure {
		err = p.checkNoContradiction(c)
	}
	switch level := p.level(c); {
	case err != nil:
		return nil, err
	case level == OfRater && (isMeasure || p.RowName != nil):
		return nil, p.Errorf("%q belongs to the raters and not to the images, so its mean says nothing about an image",
			name)
	case level == OfRating && (isMeasure || p.RowName != nil):
		a, err := p.answers(c)
		if err != nil {
			return nil, err
		} else if !a.DiffersByPicture() {
			return nil, p.Errorf("%q varies as much within an image as between images, so it belongs to "+
				"the raters or the trials, and its mean says nothing about an image", name)
		}
		return stats.Pick(a.Scores(), s.ids), nil
	}
	means := make([]float64, len(s.ids))
	for image, id := range s.ids {
		count := 0.0
		for _, row := range p.rowsOf[id] {
			value, err := p.Number(c, row)
			if math.IsNaN(value) || isMeasure && p.Options.IsMissing(c.Cell(row)) {
				continue
			} else if err != nil {
				return nil, err
			}
			count++
			means[image] += (value - means[image]) / count
		}
		if count == 0 {
			means[image] = math.NaN()
		}
	}
	if isMeasure {
		if image, err := check.Codes(means, p.Options); err != nil {
			return nil, p.Origins[p.rowsOf[s.ids[image]][0]].Errorf("%w", err)
		}
	}
	return means, nil
}
