package sheet

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/publish/output"
	"beholder/internal/sheet/grid"
)

// File is a file's contents. Its name is for messages.
type File = grid.File

// Files are read as one sheet, such as one file a participant.
type Files []File

// One is a sheet that is a single file in memory.
func One(name string, data []byte) Files { return Files{{Name: name, Data: data}} }

func (files Files) cached() (all Files) {
	for _, file := range files {
		all = append(all, file.Cached())
	}
	return all
}

var sheetExtensions = []string{".csv", ".tsv", ".txt", ".xlsx", ".json"}

// Open reads files, and every sheet in or below folders, which may be packed as .zip.
func Open(paths ...string) (Files, error) {
	o := opener{room: grid.MostBytes}
	for _, given := range paths {
		if err := o.open(given); err != nil {
			return nil, err
		}
	}
	return o.files, nil
}

type opener struct {
	files Files
	room  int64
}

func (o *opener) open(given string) error {
	info, err := os.Stat(given)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return o.walk(os.DirFS(given), given)
	case strings.EqualFold(filepath.Ext(given), ".zip"):
		archive, err := zip.OpenReader(given)
		if err != nil {
			return fmt.Errorf("%s: %w", given, err)
		}
		defer func() { _ = archive.Close() }()
		return o.walk(archive, given)
	}
	return o.read(given, func() (fs.File, error) { return os.Open(given) })
}

func (o *opener) walk(folder fs.FS, root string) error {
	var paths []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		// Excel keeps a lock file, ~$NAME, beside a workbook that is open.
		hidden := name != "." && (strings.HasPrefix(path.Base(name), ".") || strings.HasPrefix(path.Base(name), "~$"))
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && slices.Contains(sheetExtensions, strings.ToLower(path.Ext(name))):
			paths = append(paths, filepath.Join(root, name))
		}
		return nil
	})
	if paths = output.WithoutResults(paths); err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: the folder holds no sheet (%s)", root, strings.Join(sheetExtensions, ", "))
	}
	for i := 0; i < len(paths) && err == nil; i++ {
		name, _ := filepath.Rel(root, paths[i])
		err = o.read(paths[i], func() (fs.File, error) { return folder.Open(filepath.ToSlash(name)) })
	}
	return err
}

func (o *opener) read(name string, open func() (fs.File, error)) error {
	file, err := open()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, o.room+1))
	if o.room -= int64(len(data)); o.room < 0 {
		err = grid.ErrTooLarge
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	o.files = append(o.files, File{Name: name, Data: data})
	return nil
}
