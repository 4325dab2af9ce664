package names

import (
	"html"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"beholder/internal/publish/table"
	"beholder/internal/sheet/cell"
)

// fit is how surely a cell names an image.
type fit int

const (
	inText fit = iota // the name is somewhere within the cell: "face 001_03, liking"
	loose             // it is spelt otherwise, or the cell is a part of it: "Acorns.1", "X001"
	exact             // but for letter case, extension and folders, and any markup around it
)

// match is the set of images that fit a cell best.
type match struct {
	given     string
	name      name
	images    []int
	fit       fit
	closeness int    // ranks the matches of one image
	rest      string // what the cell says besides the name
	elsewhere bool   // the cell gives another folder, which may be that of other pictures
}

// index lists the images that have each key.
type index map[string][]int

// Matcher finds the image that a cell names.
type Matcher struct {
	Paths              []string
	root               string
	names              []name
	byPath, byFolder   index
	byStem, bySpelling index
	byPart, byDigest   func() index
	known              map[string]match
}

// New indexes the images below a folder, if one is given. keys returns theirs, and is called only if a cell needs them.
func New(paths []string, root string, keys func() []string) *Matcher {
	m := &Matcher{Paths: paths, root: root, known: map[string]match{}}
	for _, path := range paths {
		m.names = append(m.names, parseName(path))
	}
	indexBy := func(keysOf func(image int) []string) index {
		images := make(index, len(paths))
		for image := range paths {
			for _, key := range keysOf(image) {
				images[key] = append(images[key], image)
			}
		}
		return images
	}
	m.byPath = indexBy(func(i int) []string { return paths[i : i+1] })
	m.byFolder = indexBy(func(i int) []string { return []string{m.names[i].folder()} })
	m.byStem = indexBy(func(i int) []string { return []string{m.names[i].stem} })
	m.bySpelling = indexBy(func(i int) []string { return []string{spelling(m.names[i].stem)} })
	m.byPart = sync.OnceValue(func() index { return indexBy(func(i int) []string { return m.names[i].parts() }) })
	m.byDigest = sync.OnceValue(func() index {
		all := keys()
		return indexBy(func(i int) []string { return []string{table.Checksum(all[i])} })
	})
	return m
}

// atStart marks the parts that start a name, which are tried first.
const atStart = "^"

// parts spells the runs of tokens that may stand for a name, as 001 does for 001_03.jpg.
func (n name) parts() (parts []string) {
	tokens := plainTokens(n.stem)
	for start := range tokens {
		for end := start + 1; end <= len(tokens); end++ {
			// A number alone, such as a pose, comes in many names; after one word it is the identifier.
			if part := strings.Join(tokens[start:end], ""); start == 0 {
				parts = append(parts, atStart+part)
			} else if end-start > 1 || !cell.HasDigit(strings.Join(tokens[:start], "")) {
				parts = append(parts, part)
			}
		}
	}
	return cell.Distinct(parts)
}

// IsDigest knows the names that "beholder experiment" gives its pictures: the end of their keys.
var IsDigest = regexp.MustCompile(`^[0-9a-f]{8}\.\w+$`).MatchString

func (m *Matcher) find(given string) match {
	found, ok := m.known[given]
	if !ok {
		found = m.search(cell.Identifier(given))
		found.given = given
		m.known[given] = found
	}
	return found
}

// search looks up each file's name in a cell, which may be an address or markup. A cell with several names none.
func (m *Matcher) search(given string) (found match) {
	text := html.UnescapeString(strings.ReplaceAll(given, `\/`, "/"))
	if unescaped, err := url.PathUnescape(text); err == nil {
		text = unescaped
	}
	text = cell.Fold(strings.ReplaceAll(text, "%20", " "))
	ends := cell.ExtensionEnds(text)
	switch {
	case m.byPath[given] != nil:
		return m.closest(given, parseName(given), m.byPath[given], exact)
	case given == "" || cell.IsNumber(given) && !cell.IsDigits(given) && m.byStem[text] == nil:
		// A rating of 3.5 is not 3_5.jpg, but IAPS has a 2352.2.jpg.
		return match{}
	case ends == nil:
		return m.lookUp(given, text, "")
	}
	for _, end := range ends {
		next := m.lookUp(given, text[:end], text[end:])
		if len(ends) > 1 && next.fit != exact || next.images == nil {
			continue
		} else if found.images != nil && !slices.Equal(next.images, found.images) {
			return match{}
		}
		found = next
	}
	return found
}

// lookUp tries the ways in which a text can name an image, surest first. after is what follows its extension.
func (m *Matcher) lookUp(given, text, after string) match {
	n, before := m.fileName(text, after != "")
	spelt := spelling(n.stem)
	switch {
	case m.byStem[n.stem] != nil:
		found := m.closest(given, n, m.byStem[n.stem], exact)
		found.rest = join(before, after)
		return found
	case IsDigest(n.stem+n.ext) && m.byDigest()[n.stem] != nil:
		images := m.byDigest()[n.stem][:1] // of identical files, the first is taken
		return match{name: m.names[images[0]], images: images, fit: exact, closeness: 1}
	case m.bySpelling[spelt] != nil && spelt != "" && after == "":
		return m.closest(given, n, m.bySpelling[spelt], loose)
	case n.ext != "" || !cell.HasDigit(n.stem): // a word such as "face" stands for nothing
	case m.byPart()[atStart+spelt] != nil:
		return m.closest(given, n, m.byPart()[atStart+spelt], loose)
	case m.byPart()[spelt] != nil:
		return m.closest(given, n, m.byPart()[spelt], loose)
	}
	return m.within(strings.TrimSuffix(text, n.ext), after, n)
}

// fileName takes away the markup before a path. One that runs to the cell's end may itself hold brackets and quotes.
func (m *Matcher) fileName(text string, isEnclosed bool) (n name, before string) {
	const longestPath = 300
	n, openers, longest := parseName(text), "=", 0
	if isEnclosed {
		openers = "\"'<>[(=|,;\n"
	}
	for start := max(0, len(text)-longestPath); start < len(text) && n.ext != ""; start++ {
		if start == 0 || strings.IndexByte(openers, text[start-1]) >= 0 {
			if inner := parseName(text[start:]); m.byStem[inner.stem] != nil && len(inner.stem) >= longest {
				n, before, longest = inner, text[:start], len(inner.stem)
			}
		}
	}
	return n, before
}

// join puts together what stands before and after a name.
func join(before, after string) string {
	const punctuation = " \n_-–.:,;()[]'\""
	return strings.TrimSpace(strings.Trim(before, punctuation) + " " + strings.Trim(after, punctuation))
}

// within finds the longest name that is a run of a text's tokens. A name that
// has an extension may only have gained a prefix: a_blurred.jpg is not a.jpg.
func (m *Matcher) within(text, after string, n name) (best match) {
	const mostTokens, longestName = 80, 12
	places, longest := token.FindAllStringIndex(text, mostTokens+1), 0
	for first := 0; first < len(places) && len(places) <= mostTokens; first++ {
		var spelt []byte
		for count, last := range places[first:min(len(places), first+longestName)] {
			spelt = append(spelt, plain(text[last[0]:last[1]])...)
			images := m.bySpelling[string(spelt)]
			if images == nil || count < longest || n.ext != "" && first+count+1 < len(places) {
				continue
			}
			run, rest := text[places[first][0]:last[1]], join(text[:places[first][0]], text[last[1]:]+" "+after)
			switch {
			case cell.IsDigits(run) && (m.byStem[run] == nil || n.ext == "" && cell.NumbersOtherThings(rest)):
			case count == longest && best.closeness > 0 && !slices.Equal(images, best.images):
				best.images = nil
			default:
				best, longest = match{name: n, images: images, fit: inText, closeness: 1, rest: rest}, count
			}
		}
	}
	return best
}

// closest keeps the candidates that fit a name best: by shared folders, then stem, extension and letter case.
func (m *Matcher) closest(given string, n name, candidates []int, f fit) match {
	best := match{name: n, fit: f}
	for _, image := range candidates {
		file, shared := m.names[image], 0
		for shared < min(len(n.folders), len(file.folders)) && n.folders[shared] == file.folders[shared] {
			shared++
		}
		otherFolder := shared == 0 && len(n.folders) > 0
		if otherFolder && m.byFolder[n.folder()] != nil {
			continue
		}
		closeness := 1 + shared
		for _, same := range []bool{n.stem == file.stem, n.ext == file.ext, strings.HasSuffix(m.Paths[image], given)} {
			if closeness *= 2; same {
				closeness++
			}
		}
		if closeness > best.closeness {
			best.images, best.closeness, best.elsewhere = nil, closeness, otherFolder && m.needsFolder(image)
		}
		if closeness == best.closeness {
			best.images = append(best.images, image)
		}
	}
	return best
}

// needsFolder tells whether an image's folder helps to name it: it is the root's only one, or the name is a number.
func (m *Matcher) needsFolder(image int) bool {
	isBelow := m.root != "" && !slices.Contains([]string{filepath.Dir(m.Paths[image]), filepath.Clean(m.Paths[image])},
		filepath.Clean(m.root))
	return isBelow && (len(m.byFolder) == 1 || cell.IsDigits(m.names[image].stem))
}
