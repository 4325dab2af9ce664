package output

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"beholder/internal/compute/checksum"
	"beholder/internal/publish/table"
)

// OpenStimuli is OpenFolder for a command whose pictures join those of its earlier runs. It removes no file.
// The last file to be written is the list, by WriteList.
func OpenStimuli(dir, command string, inputs ...string) (*Folder, error) {
	return (&Folder{dir: dir, command: command, inputs: inputs, accumulates: true}).open()
}

// WriteList adds a CSV table of this run's pictures, named in its first column, after the rows of the earlier
// ones that are still there. A column that only some runs have is empty for the others. It returns the whole table.
//
// People may have rated the earlier pictures, so a run that would put a different one under any of their names is
// refused. The files themselves are compared, as no list of settings can name all that changes a picture.
func (f *Folder) WriteList(name string, fresh []byte) ([]byte, error) {
	header, added := parseList(fresh)
	earlier, _ := os.ReadFile(filepath.Join(f.dir, name)) // a first run has none
	formerHeader, rows := parseList(earlier)
	picture := header[0]
	rows = slices.DeleteFunc(rows, func(r row) bool {
		_, err := os.Stat(filepath.Join(f.dir, table.Unescape(r[picture])))
		return r[picture] == "" || err != nil
	})
	for _, title := range formerHeader {
		if len(rows) > 0 && !slices.Contains(header, title) {
			header = append(header, title)
		}
	}
	var clashes []error
	for _, r := range added {
		clashes = append(clashes, f.checkSamePicture(table.Unescape(r[picture])))
		if i := slices.IndexFunc(rows, func(former row) bool { return former[picture] == r[picture] }); i >= 0 {
			rows[i] = r
		} else {
			rows = append(rows, r)
		}
	}
	if err := errors.Join(clashes...); err != nil {
		return nil, err
	}
	whole := formatList(header, rows)
	return whole, f.Write(name, whole)
}

// checkSamePicture refuses a written picture that differs from the one of its name in the folder.
func (f *Folder) checkSamePicture(name string) error {
	path := filepath.Join(f.dir, name)
	if sum, err := checksum.OfFiles(path); Force || err != nil || slices.Contains(f.files, written{name, sum}) {
		return nil //nolint:nilerr // nothing is there to lose
	}
	return cmp.Or(f.earlier.allows(name, f.command), kept(path, "it is another stimulus of the same name"))
}

// A row holds cells by title, still escaped.
type row map[string]string

// parseList finds nothing in a damaged table.
func parseList(data []byte) (header []string, rows []row) {
	records, _ := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).ReadAll()
	if len(records) == 0 {
		return nil, nil
	}
	for _, record := range records[1:] {
		r := row{}
		for i, title := range records[0] {
			r[title] = record[i]
		}
		rows = append(rows, r)
	}
	return records[0], rows
}

func formatList(header []string, rows []row) []byte {
	records := [][]string{header}
	for _, r := range rows {
		record := make([]string, len(header))
		for i, title := range header {
			record[i] = r[title]
		}
		records = append(records, record)
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(records) // writing to memory cannot fail
	return text.Bytes()
}
