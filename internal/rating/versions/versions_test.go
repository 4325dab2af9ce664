package versions

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestTableIsFoundAboveThePicturesFolders(t *testing.T) {
	dir := t.TempDir()
	const text = "image,source,shift\none.png,cat.jpg,-1\ntwo.png,cat.jpg,1\nlone.png,owl.jpg,1\n"
	if err := os.WriteFile(filepath.Join(dir, "stimuli.csv"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	tables := Near([]string{filepath.Join(dir, "a", "one.png"), filepath.Join(dir, "b", "two.png")})
	if len(tables) != 1 || !tables[0].HasAmount || !tables[0].HasVersions() || tables[0].SourceCount() != 2 {
		t.Errorf("got %+v", tables)
	}
}

func TestSourceIsKnownByItsChecksum(t *testing.T) {
	got := Identify([]string{`C:\in\a.jpg`, "copy.jpg", "b/a.jpg", "c.jpg"}, []string{"a@1", "copy@1", "a@2", ""})
	if want := []string{"a.jpg@1", "a.jpg@1", "a.jpg@2", "c.jpg"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
