package sheet

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/publish/table"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
)

// column finds a column, and the sheet that has it. If two sheets have the title and differ
// in it, the name must start with one's file, as in people.csv:age.
func (s *Sheet) column(name string) (owner *part, c *grid.Column, err error) {
	var titles []string
	for _, p := range s.parts {
		title := strings.TrimPrefix(name, p.prefix())
		// A place, such as "3", is that of a column of the sheet itself.
		if found := p.Called(title); found == nil || owner != nil && !found[0].Is(func(t string) bool {
			return SameTitle(t, title)
		}) {
			continue
		}
		own, err := p.Column(title)
		switch {
		case err != nil:
			return nil, nil, err
		case owner == nil:
			owner, c = p, own
		case !s.agree(owner, c, p, own):
			return nil, nil, fmt.Errorf("%s and %s both have a column %q, and differ in it; say which by writing "+
				"%s or %s", owner.Name, p.Name, name, owner.prefix()+name, p.prefix()+name)
		}
	}
	if owner != nil {
		return owner, c, nil
	}
	for _, p := range s.parts {
		titles = append(titles, grid.Titles(p.Columns)...)
	}
	return nil, nil, grid.NoColumn(s.File, name, titles)
}

func (p *part) prefix() string {
	return filepath.Base(p.Origins[0].File) + ":"
}

// agree tells whether two sheets' columns say the same of every image that both name, so that they are one column.
func (s *Sheet) agree(p *part, a *grid.Column, q *part, b *grid.Column) bool {
	if slices.ContainsFunc(p.Namings, func(n *layout.Naming) bool { return n.Column == a }) && a.Is(cell.ImageTitle) {
		return true
	}
	for id, rows := range q.rowsOf {
		values := slices.Concat(a.All(p.rowsOf[id]), b.All(rows))
		differs := func(value string) bool { return !cell.SameValue(value, values[0]) }
		isOnlyHere := p.rowsOf[id] == nil && p != s.parts[0]
		if rows != nil && (isOnlyHere || p.rowsOf[id] != nil && slices.ContainsFunc(values, differs)) {
			return false
		}
	}
	return true
}

// accept marks the columns that are never a reason to refuse the answers.
func (s *Sheet) accept(o Options) error {
	for i, name := range slices.Concat(o.Repeats, o.NotRatings) {
		isKnown := i >= len(o.Repeats) || name == "rater"
		for _, p := range s.parts {
			if found := p.Called(strings.TrimPrefix(name, p.prefix())); name != "" && found != nil {
				p.settled.Accepted, isKnown = append(p.settled.Accepted, found...), true
			}
		}
		if !isKnown {
			_, _, err := s.column(name)
			return err
		}
	}
	return nil
}

var isKey = regexp.MustCompile(`@[0-9a-f]{8}$`).MatchString

// keys returns what a sheet that Beholder wrote gives as an image's key, or "". A user's own column of that title
// has none.
func (p *part) keys() func(id int) string {
	c, err := p.Column(table.KeyColumn)
	return func(id int) string {
		if err != nil || p.rowsOf[id] == nil || !isKey(c.Cell(p.rowsOf[id][0])) {
			return ""
		}
		return c.Cell(p.rowsOf[id][0])
	}
}

// keys returns the key of every image: its true one, or else one that a joined sheet gives.
func (s *Sheet) keys(images []string, o Options) []string {
	keys := make([]string, len(images))
	if o.KeysOf != nil {
		keys = o.KeysOf(images)
	}
	for _, p := range s.parts[1:] {
		keyOf := p.keys()
		for id := range keys {
			keys[id] = cmp.Or(keys[id], keyOf(id))
		}
	}
	return keys
}

// KeysOf returns the keys that the sheet gives to some images, or "" for those that it gives none.
func (s *Sheet) KeysOf(images []string) []string {
	keys, keyOf, byPath := make([]string, len(images)), s.parts[0].keys(), map[string]string{}
	for i, path := range s.Images {
		byPath[path] = keyOf(s.ids[i])
	}
	for i, path := range images {
		keys[i] = byPath[path]
	}
	return keys
}

// checkKeys refuses a sheet whose keys prove that it is about other files of the same names as the images, or as
// those of another sheet.
func (s *Sheet) checkKeys(o Options) error {
	var known, knownFrom []string
	for _, p := range s.parts {
		keyOf := p.keys()
		for image, id := range s.ids {
			key := keyOf(id)
			if key == "" {
				continue
			} else if known == nil {
				known, knownFrom = make([]string, len(s.ids)), slices.Repeat([]string{"the images"}, len(s.ids))
				if o.KeysOf != nil {
					known = o.KeysOf(s.Images)
				}
			}
			if known[image] == "" {
				known[image], knownFrom[image] = key, p.Name
			} else if table.Checksum(key) != table.Checksum(known[image]) {
				return p.Errorf("its %s is not the same file as %s in %s; make it from the same files, or delete its "+
					"column %q to go by the names alone", key, known[image], knownFrom[image], table.KeyColumn)
			}
		}
	}
	return nil
}

func (s *Sheet) noteJoined() {
	s.notes = s.parts[0].Notes
	for _, p := range s.parts[1:] {
		own, file := p.Notes, filepath.Base(p.Name)
		p.noteNames(&own, p.Chosen(p.rows))
		for _, note := range own.Routine {
			s.notes.Note("%s: %s", file, note)
		}
		for _, warning := range own.Warnings {
			s.notes.Warn("%s: %s", file, warning)
		}
		var absent []string
		for _, id := range cell.Filter(s.ids, func(id int) bool { return p.rowsOf[id] == nil }) {
			absent = append(absent, p.Paths[id])
		}
		if absent != nil {
			s.notes.Note("%s", cell.Counted("Images that "+file+" does not name", cell.ShortNames(absent, p.Paths)))
		}
	}
}
