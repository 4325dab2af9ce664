package names

import (
	"cmp"
	"fmt"
	"slices"

	"beholder/internal/sheet/cell"
)

// Matches is how a column, or a row of titles, names the images.
type Matches struct {
	Matched  int  // cells
	Images   int  // that they name
	Numbers  bool // the matches are bare numbers, but for a title
	Wrapped  bool // some cell says more than the name
	Evidence int  // that these cells are the names

	m       *Matcher
	cells   []string
	weakest fit             // that counts
	folders map[string]bool // that the cells give for images which they surely name
}

// The evidence of one image. Numbers count least, since row numbers and ratings can name images by accident.
const fileWeight, textWeight, numberWeight = 6, 4, 2

// MatchAll takes cells that all differ. One may fit an image by accident, so a fit short of exact counts only as
// the rule: if most cells have it or, as when only some of the rated images are given, most images do.
func (m *Matcher) MatchAll(cells []string) Matches {
	s := Matches{m: m, cells: cell.Filter(cells, func(text string) bool { return text != "" })}
	s.folders = map[string]bool{}
	for _, given := range cells {
		if found := m.find(given); found.images != nil && !found.elsewhere {
			s.folders[found.name.folder()] = true
		}
	}
	isRule := func(t Matches) bool { return 2*t.Matched > len(s.cells) || 2*t.Images > len(m.Paths) }
	all, sure := s.tally(inText), s.tally(loose)
	if isRule(all) && all.Matched > 2*sure.Matched {
		return all
	} else if isRule(sure) {
		return sure
	}
	return s.tally(exact)
}

func (s Matches) tally(weakest fit) Matches {
	weights, words := map[int]int{}, 0
	s.weakest = weakest
	for _, given := range s.cells {
		found, weight := s.find(given), textWeight
		switch {
		case found.images == nil:
			continue
		case found.name.ext != "":
			weight = fileWeight
		case cell.IsNumber(given):
			weight, words = numberWeight, words-1
		}
		// A row that was cut at the wrong separator also holds a name among other text.
		if s.Matched, words = s.Matched+1, words+1; found.rest != "" {
			weight, s.Wrapped = weight-1, true
		}
		weights[found.images[0]] = max(weights[found.images[0]], weight)
	}
	s.Images, s.Numbers = len(weights), words == 0 || words == 1 && s.Matched > 1
	for _, weight := range weights {
		s.Evidence += weight
	}
	return s
}

func (s Matches) find(given string) match {
	found := s.m.find(given)
	if found.fit < s.weakest || found.elsewhere && !s.folders[found.name.folder()] {
		found.images = nil
	}
	return found
}

// Fits tells whether a cell is taken to name an image.
func (s Matches) Fits(given string) bool { return s.find(given).images != nil }

// Example names an image, for a message about cells that name none.
func (m *Matcher) Example(cells []string) string {
	if i := slices.IndexFunc(cells, func(given string) bool { return m.find(given).elsewhere }); i >= 0 {
		return m.Paths[m.find(cells[i]).images[0]] + ", in another folder; if they are the same pictures, give that " +
			"folder as the images' own"
	}
	return cell.List(cell.ShortNames(m.Paths[:1], m.Paths)...)
}

// Names tells whether a cell is the very name of an image, and not a number that might be.
func (m *Matcher) Names(given string) bool {
	return !cell.IsNumber(given) && m.find(given).images != nil && m.find(given).fit > inText
}

// None stands for no image.
const None = -1

// Found is what a cell says of the images, by their places in Paths.
type Found struct {
	Image int
	// Near is an image that the cell may mean, though it is not taken to. If IsRival, the
	// doubt stands even if other cells name that image.
	Near    int
	IsRival bool
	IsLoose bool   // it is not quite the file's own name
	Rest    string // what the cell says besides the name
}

// Resolve settles what each cell names. Of names that fit one image and cannot be of one file, the closest has it.
// What a title says besides the name is its question.
func (s Matches) Resolve(areTitles bool) (find func(given string) Found, err error) {
	paths, closest, all := s.m.Paths, map[int]match{}, map[string]Found{}
	for _, given := range s.cells {
		if found := s.find(given); len(found.images) > 1 {
			err = cmp.Or(err, fmt.Errorf("%s could be %s or %s; give its extension or folder",
				cell.List(given), paths[found.images[0]], paths[found.images[1]]))
		} else if hint := cell.EncodingHint(given); found.images == nil && hint != "" && given[0] != '<' &&
			(!areTitles || cell.HasExtension(given)) {
			err = cmp.Or(err, fmt.Errorf("the name %s matches no image%s", cell.List(given), hint))
		} else if found.images != nil && found.closeness > closest[found.images[0]].closeness {
			closest[found.images[0]] = found
		}
	}
	for _, given := range s.cells {
		found := s.m.find(given)
		if len(found.images) != 1 {
			continue
		}
		image, isCounted := found.images[0], s.find(given).images != nil
		best, folder := closest[image], s.m.names[image].folder()
		// A spreadsheet or R may have respelled the name in some of the files.
		isRespelled := found.name.ext == "" && found.fit == loose
		switch {
		case !isCounted:
			all[given] = Found{Image: None, Near: image}
		case !found.name.conflicts(best.name) || areTitles && found.fit == inText ||
			isRespelled && spelling(found.name.stem) == spelling(best.name.stem):
			isMoved := len(found.name.folders) > 0 && folder != "" && found.name.folder() != folder
			all[given] = Found{Image: image, Near: None, IsLoose: found.fit != exact || isMoved, Rest: found.rest}
		case found.closeness == best.closeness:
			err = cmp.Or(err, fmt.Errorf("%q and %q both match %s; name it as it is on disk", best.given, given,
				paths[image]))
		case isRespelled:
			all[given] = Found{Image: None, Near: image, IsRival: true}
		}
	}
	return func(given string) Found {
		if found, ok := all[given]; ok {
			return found
		}
		return Found{Image: None, Near: None}
	}, err
}
