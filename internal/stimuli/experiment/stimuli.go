package experiment

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/publish/table"
	"beholder/internal/rating/versions"
	"beholder/internal/sheet"
	"beholder/internal/stats"
)

// Limits of an experiment. A source is one trial for every participant.
const maxSources, maxVersions = 2000, 24

// Stimuli are the image files that an experiment shows.
type Stimuli struct {
	// Sources lists each source's versions, in the order of their names.
	Sources [][]Picture
	// Notes name what was left out.
	Notes []string
}

// ReadStimuli groups the images of a folder by the sources in its table, keeping the rows
// that meet every condition in where. Without a table, each image is a source of its own.
func ReadStimuli(dir string, images, where []string, task Task) (*Stimuli, error) {
	s := &Stimuli{}
	paths, sources, err := s.readTable(dir, images, where)
	if err != nil {
		return nil, err
	}
	var pictures []Picture
	var sourceOf, twins []string
	digests := map[string][sha256.Size]byte{}
	for i, path := range paths {
		digest, err := batch.Digest(path)
		if err != nil {
			return nil, err
		}
		name := table.Checksum(provenance.ImageKey(path, digest)) + ".png"
		switch other, taken := digests[name]; {
		case !taken:
			digests[name] = digest
			pictures, sourceOf = append(pictures, Picture{path, name}), append(sourceOf, sources[i])
		case other == digest:
			twins = append(twins, path)
		default:
			const text = "%s: by chance its key is another picture's too; save it again to give it a new one"
			return nil, fmt.Errorf(text, path)
		}
	}
	for _, places := range stats.Partition(sourceOf) {
		s.Sources = append(s.Sources, stats.Pick(pictures, places))
	}
	s.leaveOut("the same file as another", twins)
	return s, s.check(dir, task)
}

// readTable returns the images to show, and the source of each.
func (s *Stimuli) readTable(dir string, images, where []string) (paths, sources []string, err error) {
	tables := versions.Paths(dir)
	if tables == nil && where != nil {
		return nil, nil, fmt.Errorf("%s: there is no stimuli.csv whose rows a condition could pick", dir)
	} else if tables == nil {
		return images, images, nil
	}
	files, err := sheet.Open(tables...)
	if err != nil {
		return nil, nil, err
	}
	rows, err := files.Match(images, sheet.Options{ImageColumn: "image", Where: where, Folder: dir})
	if err != nil {
		return nil, nil, err
	}
	if len(rows.Unmatched) > 0 {
		return nil, nil, fmt.Errorf("%s lists pictures that are not in %s: %s", rows.File, dir, some(rows.Unmatched))
	}
	names, err := rows.Labels("source")
	if err != nil {
		return nil, nil, err
	}
	// Both columns are Beholder's own, which a table made by hand may lack.
	keys, _ := rows.Labels("source_key")
	reached, _ := rows.Labels("reached")
	var unreached []string
	for i, source := range versions.Identify(names, keys) {
		if path := rows.Images[i]; reached != nil && strings.EqualFold(reached[i], "false") {
			unreached = append(unreached, path)
		} else {
			paths, sources = append(paths, path), append(sources, cmp.Or(source, path))
		}
	}
	s.leaveOut("short of their target", unreached)
	if where == nil {
		s.leaveOut("not in "+rows.File, rows.Unlisted)
	}
	return paths, sources, nil
}

func (s *Stimuli) check(dir string, task Task) error {
	if task == Choice {
		var single []string
		s.Sources = slices.DeleteFunc(s.Sources, func(versions []Picture) bool {
			if len(versions) == 1 {
				single = append(single, versions[0].Path)
			}
			return len(versions) == 1
		})
		s.leaveOut("their source's only version", single)
	}
	switch tooMany := slices.IndexFunc(s.Sources, func(v []Picture) bool { return len(v) > maxVersions }); {
	case len(s.Sources) == 0 && task == Choice:
		return fmt.Errorf("%s: a choice needs two versions of a picture; "+
			"list them in a stimuli.csv there, with the columns image and source", dir)
	case len(s.Sources) == 0:
		return fmt.Errorf("%s: no picture is left to show. %s", dir, strings.Join(s.Notes, " "))
	case len(s.Sources) > maxSources:
		return fmt.Errorf("%s: %d sources would be as many trials; the limit is %d", dir, len(s.Sources), maxSources)
	case tooMany >= 0:
		const text = "%s is one of %d versions of a source; the limit is %d"
		return fmt.Errorf(text, s.Sources[tooMany][0].Path, len(s.Sources[tooMany]), maxVersions)
	}
	return nil
}

func (s *Stimuli) leaveOut(reason string, paths []string) {
	if len(paths) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Pictures left out as %s: %d (%s).", reason, len(paths), some(paths)))
	}
}

func some(names []string) string {
	const shown = 3
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", ..."
	}
	return strings.Join(names, ", ")
}
