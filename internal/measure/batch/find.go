// Package batch finds images and measures them on all cores, in order,
// in bounded memory, through a cache that lets a stopped run resume.
package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/photo"
	"beholder/internal/publish/output"
)

// MapsSuffix ends the name of a folder of one image's heatmaps.
const MapsSuffix = ".maps"

// Search says how to look for images in folders.
type Search struct {
	// NotResultsOf names the commands whose stimuli are not inputs, unless a folder holds
	// nothing else. All other results, such as heatmaps, are always passed over in that way.
	NotResultsOf []string
	// Note, if set, is told of what was passed over and might be missed.
	Note func(error)
}

// Find is the zero Search's.
func Find(paths ...string) ([]string, error) { return Search{}.Find(paths...) }

// Find lists the given files, and the images in the given folders and those
// below, sorted by name within each folder. Hidden files and files that are not
// pictures are left out. A picture that cannot be read, such as a RAW file, is
// listed, so that it fails by name when it is used. A path that is missing,
// unreadable or holds no image is reported in the error, and the others are still listed.
func (s Search) Find(paths ...string) ([]string, error) {
	var images []string
	var errs []error
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			errs = append(errs, named(path, err))
		case !info.IsDir():
			images = append(images, path)
		default:
			found, err := s.below(path, info)
			images, errs = append(images, found...), append(errs, err)
		}
	}
	return images, errors.Join(errs...)
}

func (s Search) below(dir string, info fs.FileInfo) ([]string, error) {
	w := walker{Search: s}
	w.walk(dir, []fs.FileInfo{info})
	if len(w.twins) > 0 {
		w.note(fmt.Errorf("%s: passed over %d RAW or other unreadable files, such as %s, for the pictures of "+
			"the same name beside them", dir, len(w.twins), filepath.Base(w.twins[0])))
	}
	if own, _ := output.Separate(w.images, s.skips); len(own) > 0 {
		w.images = own
	}
	if len(w.images)+len(w.errs) == 0 {
		return nil, fmt.Errorf("%s: no JPEG, PNG, HEIC, WebP, AVIF, TIFF, GIF or BMP file in this folder", dir)
	}
	return w.images, errors.Join(w.errs...)
}

func (s Search) skips(command string) bool {
	stimuli := slices.Contains([]string{"sculpt", "faces blend", "faces transform"}, command)
	return !stimuli || slices.Contains(s.NotResultsOf, command)
}

func (s Search) note(err error) {
	if s.Note != nil {
		s.Note(err)
	}
}

type walker struct {
	Search
	images []string
	twins  []string // unreadable, beside a picture of the same name, as a camera saves RAW and JPEG
	errs   []error
}

// walk follows links, as filepath.WalkDir does not, except back into a parent.
func (w *walker) walk(dir string, parents []fs.FileInfo) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.errs = append(w.errs, named(dir, err))
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return isClutter(entry.Name()) })
	stems := map[string]bool{}
	for _, entry := range entries {
		if HasImageName(entry.Name()) {
			stems[stem(entry.Name())] = true
		}
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		var info fs.FileInfo
		var broken error
		if !entry.Type().IsRegular() {
			info, broken = os.Stat(path)
		}
		switch unreadable := photo.Unreadable(name) != nil; {
		case info != nil && info.IsDir():
			if !slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
				w.walk(path, append(parents, info))
			}
		case unreadable && stems[stem(name)]:
			w.twins = append(w.twins, path)
		case unreadable || HasImageName(name):
			w.images = append(w.images, path)
		case broken != nil && filepath.Ext(name) == "": // most likely a folder on a drive that is not there
			w.errs = append(w.errs, named(path, broken))
		case broken != nil:
			w.note(named(path, broken))
		case info != nil && !info.Mode().IsRegular(), !holdsPicture(path):
		case filepath.Ext(name) == "":
			w.images = append(w.images, path)
		default: // as likely a backup or a thumbnail as an image that is meant
			w.note(fmt.Errorf("%s: passed over, as it holds a picture but its name does not end as one's does", path))
		}
	}
}

func holdsPicture(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, 512)
	n, _ := file.Read(start)
	return photo.StartsAsPicture(start[:n])
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// HasImageName reports whether a path ends as an image file's does.
func HasImageName(path string) bool {
	return slices.Contains(photo.Extensions, strings.ToLower(filepath.Ext(path)))
}

// ClutterNames are the folders that macOS, Windows and Synology drives leave among photos.
var ClutterNames = []string{"__MACOSX", "$RECYCLE.BIN", "System Volume Information", "@eaDir"}

func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains(ClutterNames, name)
}
