package batch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/publish/output"
	"beholder/internal/testkit"
)

func enterFolderWith(t *testing.T, names string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq(names) {
		if err := atomicfile.WriteFile(name, []byte("x")); err != nil {
			t.Fatal(err)
		}
	}
}

func wantPaths(t *testing.T, got []string, want string) {
	t.Helper()
	if !slices.Equal(got, strings.Fields(filepath.FromSlash(want))) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFindSkipsClutterAndFollowsLinks(t *testing.T) {
	enterFolderWith(t, `set/b.JPG set/a.png set/sub/c.heic elsewhere/d.webp named.dat empty/notes.txt
		set/.DS_Store set/._b.JPG set/Thumbs.db set/ratings.xlsx set/.git/e.png set/@eaDir/f.jpg`)
	if err := errors.Join(os.Symlink("../elsewhere", "set/linked"), os.Symlink("..", "set/sub/loop")); err != nil {
		t.Skip(err)
	}
	got, err := Find("named.dat", "missing.jpg", "set", "empty")
	wantPaths(t, got, "named.dat set/a.png set/b.JPG set/linked/d.webp set/sub/c.heic")
	if err == nil || !strings.HasPrefix(err.Error(), "missing.jpg: ") ||
		!strings.Contains(err.Error(), "\nempty: no JPEG") {
		t.Errorf("got error %v", err)
	}
}

func TestNothingThatMayBeAPictureIsSkippedInSilence(t *testing.T) {
	enterFolderWith(t, "set/a.jpg set/a.CR2 set/b.nef set/c.jxl set/city.maps/d.png")
	for _, link := range []string{"set/drive", "set/e.jpg", "set/notes.txt"} {
		if err := os.Symlink("gone", link); err != nil {
			t.Skip(err)
		}
	}
	var notes []error
	got, err := Search{Note: func(note error) { notes = append(notes, note) }}.Find("set")
	wantPaths(t, got, "set/a.jpg set/b.nef set/c.jxl set/city.maps/d.png set/e.jpg")
	for want, got := range map[string]error{
		"drive: a broken link to gone": err,
		"notes.txt: a broken link":     errors.Join(notes...),
		"such as a.CR2":                errors.Join(notes...),
		"RAW file":                     Use(got[1], nil),
		"JPEG XL":                      Use(got[2], nil),
		"e.jpg: a broken link to gone": Use(got[4], nil),
	} {
		if got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestPicturesWithoutTheirExtensionAreFoundOrNamed(t *testing.T) {
	enterFolderWith(t, "set/a.jpg set/README")
	for _, name := range []string{"set/bare", "set/a.jpg.bak"} {
		if err := atomicfile.WriteFile(name, []byte("\xff\xd8\xff\xe0")); err != nil {
			t.Fatal(err)
		}
	}
	var notes []error
	got := testkit.Must(Search{Note: func(note error) { notes = append(notes, note) }}.Find("set"))
	wantPaths(t, got, "set/a.jpg set/bare")
	if len(notes) != 1 || !strings.Contains(notes[0].Error(), "a.jpg.bak: passed over") {
		t.Errorf("got notes %v", notes)
	}
}

func TestResultsAreInputsOnlyWhenMeant(t *testing.T) {
	enterFolderWith(t, "set/a.jpg set/a.maps/mine.png")
	for dir, command := range map[string]string{"set/a.maps": "analyze", "set/blends": "faces blend"} {
		folder := testkit.Must(output.OpenFolder(dir, command))
		if err := errors.Join(folder.Write("made.png", []byte("x")), folder.Commit()); err != nil {
			t.Fatal(err)
		}
		folder.Close()
	}
	blending := Search{NotResultsOf: []string{"faces blend"}}
	wantPaths(t, testkit.Must(Find("set")), "set/a.jpg set/a.maps/mine.png set/blends/made.png")
	wantPaths(t, testkit.Must(blending.Find("set")), "set/a.jpg set/a.maps/mine.png")
	wantPaths(t, testkit.Must(blending.Find("set/blends")), "set/blends/made.png")
}
