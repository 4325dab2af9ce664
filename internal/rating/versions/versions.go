// Package versions reads stimuli.csv and transforms.csv, the tables that say which pictures are versions of one
// source. Sculpt and faces transform write them, and so may a user, with the columns image and source.
package versions

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/publish/output"
	"beholder/internal/publish/table"
	"beholder/internal/sheet"
	"beholder/internal/stats/ridge"
)

// Table is one such file. Its Images are names as the file spells them.
type Table struct {
	Path            string
	Images, Sources []string
	// HasAmount says that it has the column in which Beholder gives the size of a change.
	HasAmount bool
}

// SourceCount is the number of different sources.
func (t *Table) SourceCount() int {
	return len(slices.Compact(slices.Sorted(slices.Values(t.Sources))))
}

// HasVersions tells whether any source has several pictures.
func (t *Table) HasVersions() bool { return t.SourceCount() < len(t.Sources) }

// Paths returns the tables that a folder holds.
func Paths(dir string) (paths []string) {
	for _, name := range output.SourceLists {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// Near reads the tables in the folders of some pictures, and in the nearest folder that holds them all.
func Near(pictures []string) (tables []*Table) {
	if len(pictures) == 0 {
		return nil
	}
	common := filepath.Dir(pictures[0])
	var dirs []string
	for _, picture := range pictures {
		for common != filepath.Dir(common) &&
			!strings.HasPrefix(filepath.Clean(picture), common+string(filepath.Separator)) {
			common = filepath.Dir(common)
		}
		dirs = append(dirs, filepath.Dir(picture))
	}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(append(dirs, common)))) {
		for _, file := range Paths(dir) {
			if found := Open(file); found != nil {
				tables = append(tables, found)
			}
		}
	}
	return tables
}

// Open returns nil unless a file has the name and the columns of a Table.
func Open(file string) *Table {
	if !slices.Contains(output.SourceLists, filepath.Base(file)) {
		return nil
	}
	files, err := sheet.Open(file)
	if err != nil {
		return nil
	}
	rows, err := files.Alone(sheet.Options{ImageColumn: "image"})
	if err != nil {
		return nil
	}
	sources, err := rows.Labels("source")
	if err != nil {
		return nil
	}
	hasAmount := slices.Contains(rows.Header, "shift") || slices.Contains(rows.Header, "by")
	return &Table{file, rows.Images, sources, hasAmount}
}

// Identify gives the rows of one source one name, from the columns source and source_key. Two runs may spell a
// path differently, and two sources may share a name, so the key's checksum decides where there is one.
func Identify(sources, keys []string) []string {
	names, byChecksum := slices.Clone(sources), map[string]string{}
	for i, key := range keys {
		if checksum := table.Checksum(key); checksum != "" {
			byChecksum[checksum] = cmp.Or(byChecksum[checksum], BaseName(sources[i])+"@"+checksum)
			names[i] = byChecksum[checksum]
		}
	}
	return names
}

// madeName ends the name of a stimulus, and serves where its table is not at hand.
var madeName = regexp.MustCompile(`_(conv\d_\d_(denser|sparser|sham|unchanged|gini|free).*|(minus|plus)[\d.]+)$`)

// HasMadeName tells whether a picture is named as sculpt and faces transform name theirs.
func HasMadeName(picture string) bool { return madeName.MatchString(stem(picture)) }

// SourcesOf names the source of each picture that is a version or a source, and gives "" for any other.
func SourcesOf(pictures []string) []string {
	sourceOf := map[string]string{}
	for _, picture := range pictures {
		if HasMadeName(picture) {
			sourceOf[stem(picture)] = madeName.ReplaceAllString(stem(picture), "")
		}
	}
	for _, t := range Near(pictures) {
		// In a user's table, a handful of sources are the archives that the pictures came from.
		originals := t.HasAmount || t.SourceCount() >= ridge.MinRows
		for i, source := range t.Sources {
			if originals && source != "" {
				sourceOf[stem(t.Images[i])] = stem(source)
			}
		}
	}
	sources, named := make([]string, len(pictures)), map[string]string{}
	for _, source := range sourceOf {
		named[source] = source
	}
	for i, picture := range pictures {
		name := stem(picture) // which ends in _0 for a face that was transformed by 0
		sources[i] = cmp.Or(sourceOf[name], named[name], named[strings.TrimSuffix(name, "_0")])
	}
	return sources
}

// BaseName drops the folders from a path that any system wrote.
func BaseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

func stem(name string) string { return strings.TrimSuffix(BaseName(name), path.Ext(BaseName(name))) }
