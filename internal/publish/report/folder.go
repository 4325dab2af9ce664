package report

import (
	"maps"
	"slices"

	"beholder/internal/publish/output"
)

const indexName = "index.html"

// CheckFolder reports whether a report could be written in dir, so that a long
// run can fail before its work.
func CheckFolder(dir, command string) error {
	folder, err := output.OpenFolder(dir, command)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Check(indexName)
}

// Write saves index.html and the assets in dir, in place of any earlier report
// there. It touches no other file, and refuses to replace one of the inputs.
func (r Report) Write(dir string, inputs ...string) error {
	r, err := r.withMethods()
	if err != nil {
		return err
	}
	files, err := r.Assets()
	if err != nil {
		return err
	}
	names := append(slices.Sorted(maps.Keys(files)), indexName)
	if files[indexName], err = r.render("page", ""); err != nil {
		return err
	}
	folder, err := output.OpenFolder(dir, r.Command, inputs...)
	if err != nil {
		return err
	}
	defer folder.Close()
	for _, name := range names {
		if err := folder.Write(name, files[name]); err != nil {
			return err
		}
	}
	return folder.Commit()
}
