package morph

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beholder/internal/measure/batch"
	"beholder/internal/testkit"
)

// contents returns a folder's visible files.
func contents(dir string) map[string]string {
	files := map[string]string{}
	for _, entry := range testkit.Must(os.ReadDir(dir)) {
		if name := entry.Name(); name[0] != '.' {
			files[name] = string(testkit.Must(os.ReadFile(filepath.Join(dir, name))))
		}
	}
	return files
}

func twoMasks(t *testing.T) []string {
	return []string{saveMask(t, "a", 40, mask(0, 0)), saveMask(t, "b", 80, mask(2, 2))}
}

func TestASecondRunReplacesTheFirstWhole(t *testing.T) {
	parents, blends := twoMasks(t), Blends{Pictures: in(t), Steps: 4, Draws: 1}
	testkit.Must(blends.Make(parents))
	put(filepath.Join(blends.Dir, "notes.txt"), []byte("mine"))
	blends.Steps = 2
	testkit.Must(blends.Make(parents))
	files := contents(blends.Dir)
	want := []string{BlendList, "morph-000.png", "morph-000.tem", "morph-001.png", "morph-001.tem", "notes.txt"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) || strings.Contains(files[BlendList], "-002") {
		t.Errorf("the folder holds %q, and its list is\n%s", got, files[BlendList])
	}

	corrected := put(filepath.Join(blends.Dir, "morph-001.tem"), []byte("moved by hand"))
	if _, err := blends.Make(parents); err == nil || !strings.Contains(err.Error(), corrected) {
		t.Errorf("over a changed file: %v", err)
	}
}

func TestAStoppedRunLeavesTheEarlierOneAndCanBeRepeated(t *testing.T) {
	parents, blends := twoMasks(t), Blends{Pictures: in(t), Steps: 3, Draws: 1}
	testkit.Must(blends.Make(parents))
	before, stopping := contents(blends.Dir), blends
	blends.Steps, stopping.Steps = 9, 9
	stopping.Step = func(done, total int) {
		if total == blends.Steps && done == 5 {
			if !maps.Equal(contents(blends.Dir), before) {
				t.Error("a run that was killed now would leave new pictures under the old list")
			}
			panic("stop")
		}
	}
	func() {
		defer func() { _ = recover() }()
		_, err := stopping.Make(parents)
		t.Errorf("the run was not stopped: %v", err)
	}()
	if made, err := blends.Make(parents); made != 9 || len(contents(blends.Dir)) != 2*9+1 {
		t.Errorf("the repeat made %d pictures: %v", made, err)
	}
}

func TestListsHoldTheKeysOfBothEnds(t *testing.T) {
	parents, blends := twoMasks(t), Blends{Pictures: in(t), Steps: 2, Draws: 1}
	transforms := Transforms{Pictures: in(t), To: Anchor{"b", parents[1:]}, By: []float64{50}, Change: Both}
	testkit.Must(blends.Make(parents))
	if _, err := transforms.Make(parents[:1]); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ dir, list, path, key string }{
		{blends.Dir, BlendList, "blend", "blend_key"}, {"", BlendList, "image", "image_key"},
		{transforms.Dir, TransformList, "image", "image_key"}, {"", TransformList, "source", "source_key"},
	} {
		dir := map[string]string{BlendList: blends.Dir, TransformList: transforms.Dir}[c.list]
		for _, row := range testkit.ReadCSV(t, filepath.Join(dir, c.list)) {
			if want := batch.Keys([]string{filepath.Join(c.dir, row[c.path])})[0]; want == "" || row[c.key] != want {
				t.Errorf("%s: %s is %q, want %q", c.list, c.key, row[c.key], want)
			}
		}
	}
}

func TestMadePicturesAreNotTakenForPhotos(t *testing.T) {
	photos, blends := twoMasks(t), Blends{Pictures: in(t), Steps: 2, Draws: 1}
	testkit.Must(blends.Make(photos))
	made := testkit.Must(batch.Find(blends.Dir))
	// The first release left only a list of three columns.
	former := t.TempDir()
	put(filepath.Join(former, BlendList), []byte("blend,image,weight\nold.png,a.png,1\n"))
	old, own := filepath.Join(former, "old.png"), filepath.Join(former, "a.png")
	for name, c := range map[string]struct {
		found    []string
		replaced string
		want     []string
	}{
		"among photos":         {slices.Concat(photos, made), "", photos},
		"of the first release": {[]string{old, own}, "", []string{own}},
		"alone":                {made, "", made},
		"about to be replaced": {made, blends.Dir, nil},
	} {
		if got, _ := Originals(c.found, c.replaced); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
