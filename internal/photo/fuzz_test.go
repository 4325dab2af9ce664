package photo

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/testkit"
)

func FuzzDecode(f *testing.F) {
	saved := testkit.Must(filepath.Glob("testdata/*.*"))
	for _, path := range append(saved, testkit.Must(filepath.Glob("testdata/golden/*.*"))...) {
		f.Add(testkit.Must(os.ReadFile(path)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(data)
		// The decoders of HEIC and AVIF are others' and are slow to start.
		if err != nil || file.Memory() > 8<<20 || file.Format == "HEIC" || file.Format == "AVIF" {
			return
		}
		p, err := file.Decode()
		if err != nil {
			if strings.Contains(err.Error(), "runtime error") {
				t.Fatal(err)
			}
			return
		}
		if p.view.Size != file.view.Size {
			t.Fatalf("the header says %v and the picture is %v", file.view.Size, p.view.Size)
		}
		p.Scaled(5, 3)
	})
}

// Tiles are decoded on other goroutines, where a panic would end a whole batch.
func TestAHEICWithWrongBytesEndsNothing(t *testing.T) {
	files := [][]byte{readSaved(t, "golden/tiles.heic"), readSaved(t, "clear.heic")}
	rapid.Check(t, func(t *rapid.T) {
		data := slices.Clone(rapid.SampledFrom(files).Draw(t, "file"))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 3 {
			data[random.IntN(len(data))] ^= 1 << random.IntN(8)
		}
		if p, err := Decode(data); err == nil {
			p.Scaled(5, 3)
		} else if strings.Contains(err.Error(), "runtime error") {
			t.Fatal(err)
		}
	})
}
