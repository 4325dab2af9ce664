package sheet

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/answers"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/check"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/layout"
	"beholder/internal/sheet/names"
	"beholder/internal/sheet/option"
)

// Sheet is a table matched to images, with those that are joined to it.
type Sheet struct {
	File   string // for messages
	Header []string
	// Images are those that the sheet names, in the order in which they were
	// given. Labels, Numbers and Regressors return one value for each.
	Images    []string
	Unlisted  []string // images that the sheet does not name, or that a condition left out
	Unmatched []string // names in the sheet that are of no image

	ids    []int             // the place of each of Images among all that were given
	parts  []*part           // the sheet itself, and then those that are joined to it
	isKept func(id int) bool // by the conditions on joined sheets
	notes  option.Notes
}

// part is one sheet, cut to the rows that meet the conditions.
type part struct {
	*layout.Table
	rows     []int
	rowsOf   [][]int // by the image's place among all
	rater    *grid.Column
	settled  check.Settled
	isJoined bool
}

// Match reads a sheet that says something of each image, and matches its names to their paths.
func (files Files) Match(images []string, o Options) (*Sheet, error) {
	s, err := files.match(images, o)
	if err == nil {
		err = s.parts[0].checkOnePicture()
	}
	return s, err
}

// checkOnePicture refuses to pick one of two pictures in a row, unless a title or an option says which.
func (p *part) checkOnePicture() error {
	own := p.Chosen(p.rows)[0]
	if p.Asked != nil || own.Is(cell.ImageTitle) {
		return nil
	}
	other := p.Partner(own, p.rows, func(n *layout.Naming) bool { return n.Numbers || p.IsLabel(n.Column) })
	if other == nil {
		return nil
	}
	return advice.With(p.Errorf("the columns %q and %q both name images", own.Title, other.Title),
		option.Choose("choose one", option.ImageColumn, p.Table.Table, []*grid.Column{own.Column, other.Column},
			p.rows))
}

func (files Files) match(images []string, o Options) (*Sheet, error) {
	if len(images) == 0 && len(files) > 0 {
		return nil, fmt.Errorf("%s: there are no images to match its names to", files[0].Name)
	}
	s := &Sheet{parts: []*part{nil}}
	m := names.New(images, o.Folder, func() []string { return s.keys(images, o) })
	for _, file := range alike(o.Join) {
		joined, err := readPart(file, m, Options{NotRatings: o.NotRatings, Missing: o.Missing, Repeats: o.Repeats})
		if err == nil {
			err = joined.checkOnePicture()
		}
		if err != nil {
			return nil, err
		}
		s.parts, joined.isJoined = append(s.parts, joined), true
	}
	main, err := readPart(files, m, o)
	if err != nil {
		return nil, err
	}
	s.parts[0], s.File, s.Header = main, main.Name, grid.Titles(main.Columns)
	s.isKept, err = s.keepWhere(o.Where)
	if err != nil {
		return nil, err
	}
	for _, p := range s.parts {
		if p.rater, err = answers.FindRater(p.Table, p.rowsOf, p.Options.Rater); err != nil {
			return nil, err
		}
	}
	if s.keepImages(func(id int) bool { return s.isKept(id) && main.rowsOf[id] != nil }); s.Images == nil {
		return nil, fmt.Errorf("%s: no image is left in the rows that meet %s", s.File, strings.Join(o.Where, " and "))
	}
	s.noteJoined()
	s.Unmatched = layout.Unmatched(main.Chosen(main.rows), main.rows)
	return s, cmp.Or(s.accept(o), s.checkKeys(o))
}

// alike groups the files that have the same titles, as men.csv and women.csv might, into one sheet.
func alike(files Files) (groups []Files) {
	var headers [][]string
	for _, file := range files {
		own := Files{file}.Header(Options{})
		i := slices.IndexFunc(headers, func(header []string) bool { return own != nil && slices.Equal(header, own) })
		if i < 0 {
			i, headers, groups = len(groups), append(headers, own), append(groups, nil)
		}
		groups[i] = append(groups[i], file)
	}
	return groups
}

func readPart(files Files, m *names.Matcher, o Options) (*part, error) {
	t, err := layout.Read(files, m, o)
	if err != nil {
		return nil, err
	}
	p := &part{Table: t, rows: t.Rows()}
	chosen := t.Chosen(p.rows)
	for _, n := range chosen {
		if err = n.Err; err != nil {
			return nil, err
		}
	}
	p.assign(chosen)
	return p, nil
}

// assign gives each row to the images that it names.
func (p *part) assign(namings []*layout.Naming) {
	p.rowsOf = make([][]int, len(p.Paths))
	for _, n := range namings {
		for _, row := range p.rows {
			if id := n.Image(row); id != names.None {
				p.rowsOf[id] = append(p.rowsOf[id], row)
			}
		}
	}
}

// keepImages sorts all the images into Images and Unlisted.
func (s *Sheet) keepImages(keep func(id int) bool) {
	s.Images, s.Unlisted, s.ids = nil, nil, nil
	for id, path := range s.parts[0].Paths {
		if keep(id) {
			s.Images, s.ids = append(s.Images, path), append(s.ids, id)
		} else {
			s.Unlisted = append(s.Unlisted, path)
		}
	}
}

// Table reads any sheet that has a header, without regard to images.
func (files Files) Table(o Options) (*layout.Table, error) {
	return layout.Read(files, names.New(nil, "", func() []string { return nil }), o)
}

// Header returns its titles, or nil if it cannot be read.
func (files Files) Header(o Options) []string {
	t, err := files.Table(Options{Worksheet: o.Worksheet, TitlesRow: o.TitlesRow})
	if err != nil {
		return nil
	}
	return grid.Titles(t.Columns)
}

// Alone is Match for a sheet whose images are not at hand.
func (files Files) Alone(o Options) (*Sheet, error) {
	files = files.cached()
	images, o, err := files.named(o)
	if err != nil {
		return nil, err
	}
	return files.Match(images, o)
}

// named returns the names that stand for a sheet's images: its own or else, as for an experiment's results, those
// of the sheet that is joined to it. The options that it returns read the sheet against them.
func (files Files) named(o Options) (images []string, _ Options, _ error) {
	t, err := files.Table(o)
	if err != nil {
		return nil, o, err
	}
	rows, first := t.Rows(), t.Columns[0]
	columns := cell.Filter(t.Columns, func(c *grid.Column) bool {
		return c.Mostly(rows, cell.HasExtension) && !t.IsLabel(c)
	})
	if asked := cmp.Or(strings.Join(o.Pair, ","), o.ImageColumn); asked != "" {
		if columns, err = t.List(asked); err != nil {
			return nil, o, err
		}
	} else if titled := grid.Titled(t.Columns, cell.ImageTitle); titled != nil {
		columns = titled[:1]
	} else if columns == nil && o.Join == nil && len(first.All(rows)) == len(rows) &&
		(cell.IDTitle(first.Title) || !first.Mostly(rows, cell.IsNumber)) {
		columns = t.Columns[:1]
	}
	for _, c := range columns {
		images = append(images, cell.Filter(c.All(rows), func(name string) bool {
			return name != "" && (len(name) >= len("grand averages") || !cell.SummaryLabel(name))
		})...)
	}
	switch {
	case o.Join != nil && (images == nil || names.IsDigest(images[0])):
		images, _, err = alike(o.Join)[0].named(Options{})
	case images == nil:
		err = advice.With(fmt.Errorf(`%s: no column is called "image", or names any`, t.Name),
			option.Choose("choose the one that names the rows", option.ImageColumn, t.Table, t.Columns, rows))
	case len(columns) == 1 && o.Pair == nil:
		o.ImageColumn = t.NameOf(columns[0])
	}
	o.Folder = ""
	return cell.Distinct(images), o, err
}

// MatchNames returns the path of each name that is of an image, by the rules for a sheet's names.
// It is for files that are not sheets.
func MatchNames(file string, given, images []string) (map[string]string, error) {
	given = cell.Distinct(given)
	find, err := names.New(images, "", func() []string { return nil }).MatchAll(given).Resolve(false)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	paths := map[string]string{}
	for _, name := range given {
		if f := find(name); f.Image != names.None {
			paths[name] = images[f.Image]
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: no name in it matches an image: it has %s", file, cell.List(given...))
	}
	return paths, nil
}

// noteNames says where the names are, and shows one that was not taken as it stands.
func (p *part) noteNames(notes *option.Notes, namings []*layout.Naming) {
	n := namings[0]
	if p.Asked == nil && !p.Untitled && n.Title != "" && !cell.ImageTitle(n.Title) {
		notes.Note("The images are named in column %q.", n.Title)
	}
	if i := slices.IndexFunc(p.rows, func(row int) bool { return n.Of(row).IsLoose && n.Cell(row) != "" }); i >= 0 {
		path := p.Paths[n.Image(p.rows[i])]
		name := cell.ShortNames([]string{path}, append(slices.Clip(p.Paths), filepath.Dir(path)+"/"))[0]
		notes.Note("Names are not quite the files' own: %s is taken to be %s.", cell.List(n.Cell(p.rows[i])), name)
	}
}

// Notes says in a few sentences what was guessed, and ends with the Warnings.
func (s *Sheet) Notes() []string {
	notes := s.notes
	s.parts[0].noteNames(&notes, s.parts[0].Chosen(s.parts[0].rows))
	return s.withWarnings(notes.Routine)
}

func (s *Sheet) withWarnings(routine []string) []string {
	for _, warning := range s.Warnings() {
		routine = append(slices.Clip(routine), "Check: "+warning)
	}
	return routine
}

// Warnings returns what needs the user's attention.
func (s *Sheet) Warnings() []string { return s.notes.Warnings }
