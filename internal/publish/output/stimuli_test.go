//go:build unix

package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"beholder/internal/testkit"
)

func force(t *testing.T) {
	Force = true
	t.Cleanup(func() { Force = false })
}

// addStimuli writes a picture for each row of a list, whose contents are its name and source.
func addStimuli(dir string, lines ...string) error {
	folder, err := OpenStimuli(dir, "sculpt")
	if err != nil {
		return err
	}
	defer folder.Close()
	for _, line := range lines[1:] {
		cells := strings.Split(line, ",")
		err = errors.Join(err, folder.Write(cells[0], []byte(cells[0]+cells[1])))
	}
	if _, listErr := folder.WriteList("stimuli.csv", []byte(strings.Join(lines, "\n"))); listErr != nil {
		return errors.Join(err, listErr)
	}
	return errors.Join(err, folder.Commit())
}

func TestStimuliAccumulate(t *testing.T) {
	dir := t.TempDir()
	list := filepath.Join(dir, "stimuli.csv")
	const older, newer = "image,source,layer,old,image_key", "image,source,layer,sham,image_key"
	must(t, addStimuli(dir, older, "a.png,a,1,x,k1", "b.png,b,1,y,k2", "gone.png,c,1,z,k3"))
	must(t, os.Remove(filepath.Join(dir, "gone.png")))
	must(t, os.WriteFile(filepath.Join(dir, "b.png"), []byte("retouched"), 0o600))
	must(t, addStimuli(dir, newer, "c.png,a,2,true,k4", "a.png,a,1,false,k5"))
	const want = newer + ",old\na.png,a,1,false,k5,\nb.png,b,1,,k2,y\nc.png,a,2,true,k4,\n"
	refused(t, addStimuli(dir, newer, "a.png,other,1,false,k6"), "another stimulus of the same name")
	refused(t, addStimuli(dir, newer, "b.png,b,1,false,k2"), "has been changed")
	refused(t, writeFolder(dir, "index"), "a result of beholder sculpt")
	if got := contents(t, list); got != want || contents(t, filepath.Join(dir, "b.png")) != "retouched" {
		t.Errorf("the list is\n%s", got)
	}

	must(t, os.Remove(filepath.Join(dir, ".beholder")))
	refused(t, addStimuli(dir, newer, "d.png,d,1,false,k7"), "stimuli.csv: it exists")
	force(t)
	must(t, addStimuli(dir, newer, "d.png,d,1,false,k7"))
	must(t, writeFolder(dir, "index"))
	if got := contents(t, list); got != want+"d.png,d,1,false,k7,\n" || len(listing(dir)) != 7 {
		t.Errorf("the folder holds %q, and the list is\n%s", listing(dir), got)
	}
}

func TestAStimulusGivesWayOnlyToTheSamePicture(t *testing.T) {
	dir := t.TempDir()
	// The rows are the same in every run, as after a setting that the list does not record.
	add := func(a, b, c string) error {
		folder := testkit.Must(OpenStimuli(dir, "sculpt"))
		defer folder.Close()
		for name, picture := range map[string]string{"a.png": a, "-b.png": b, "c.png": c} {
			must(t, folder.Write(name, []byte(picture)))
		}
		if _, err := folder.WriteList(StimulusList, []byte("image\na.png\n'-b.png\nc.png\n")); err != nil {
			return err
		}
		return folder.Commit()
	}
	must(t, add("a", "b", "c"))
	must(t, add("a", "b", "c"))
	err := add("wider", "wider", "c")
	refused(t, err, "a.png: it is another stimulus")
	refused(t, err, "-b.png: it is another stimulus")
	if strings.Contains(err.Error(), "c.png") || contents(t, filepath.Join(dir, "a.png")) != "a" {
		t.Errorf("after %v, a.png holds %q", err, contents(t, filepath.Join(dir, "a.png")))
	}
	force(t)
	must(t, add("wider", "wider", "c"))
	if got := contents(t, filepath.Join(dir, "a.png")); got != "wider" {
		t.Errorf("a.png holds %q when forced", got)
	}
}

func TestAllFilesInTheWayAreNamedAndCanBeForced(t *testing.T) {
	dir := t.TempDir()
	must(t, writeFolder(dir, "a", "b", "index"))
	must(t, os.Remove(filepath.Join(dir, ".beholder")))
	for _, name := range []string{"a", "b", "index"} {
		refused(t, writeFolder(dir, "a", "b", "index"), filepath.Join(dir, name)+": it exists")
	}
	force(t)
	must(t, writeFolder(dir, "a", "b", "index"))
	Force = false
	must(t, writeFolder(dir, "a", "index"))
}

func TestAPipeIsWrittenWithoutAReceipt(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	read := make(chan []byte)
	go func() { read <- testkit.Must(os.ReadFile(pipe)) }()
	must(t, errors.Join(Check(pipe, "test"), WriteFile(pipe, "test", []byte("rows"))))
	if got := string(<-read); got != "rows" || len(listing(dir)) != 1 {
		t.Errorf("read %q, and the folder holds %q", got, listing(dir))
	}

	// As after 3>file in a shell.
	file := testkit.Must(os.Create(filepath.Join(dir, "file")))
	must(t, errors.Join(WriteFile(fmt.Sprint("/dev/fd/", file.Fd()), "test", []byte("rows")), file.Close()))
	if contents(t, file.Name()) != "rows" || len(listing(dir)) != 2 {
		t.Errorf("the folder holds %q", listing(dir))
	}
}

func TestRunsOnOneFileLeaveItsOwnReceipt(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out.csv")
	var runs sync.WaitGroup
	for run := range 24 {
		runs.Go(func() {
			if err := Write(
				path,
				"test",
				func(w io.Writer) error { _, err := fmt.Fprint(w, run); return err },
			); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if !fileReceipt(path).proves("out.csv") || len(listing(dir)) != 2 {
		t.Errorf("the receipt is %+v, in %q", fileReceipt(path), listing(dir))
	}
}

func TestResultsAreSheetsOnlyWhenAlone(t *testing.T) {
	dir := t.TempDir()
	mine, model, edited := filepath.Join(dir, "p1.csv"), filepath.Join(dir, "m.json"), filepath.Join(dir, "rated.csv")
	table := filepath.Join(dir, "report", "layers.csv")
	must(t, errors.Join(WriteFile(model, "fit", []byte("{}")), WriteFile(edited, "analyze", []byte("image")),
		os.WriteFile(edited, []byte("image,rating"), 0o600), writeFolder(filepath.Dir(table), "layers.csv")))
	if got := WithoutResults([]string{mine, model, edited, table}); !slices.Equal(got, []string{mine, edited}) {
		t.Errorf("got %q", got)
	}
	if got := WithoutResults([]string{model, table}); len(got) != 2 {
		t.Errorf("got %q", got)
	}
}
