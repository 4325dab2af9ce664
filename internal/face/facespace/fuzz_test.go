package facespace

import (
	"archive/zip"
	"bytes"
	"slices"
	"testing"

	"beholder/internal/photo"
	"beholder/internal/testkit"
)

// The archive's checksums would stop most changes to a whole file, so this
// splices the fuzzer's text into the index of a sound one.
func FuzzRead(f *testing.F) {
	template, shapes, appearances := cartoons(5)
	space, picture := testkit.Must(Fit(template, appearances, 2)), photo.FromImage(ramp())
	first := func(yield func(Texture, error) bool) { yield(template.Texture(picture, shapes[0]), nil) }
	testkit.Must(0, space.LearnColours(first))
	var file bytes.Buffer
	testkit.Must(0, space.Write(&file))
	archive := testkit.Must(zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len())))
	text := testkit.Must(readEntry(archive, indexEntry))

	keys := []string{
		`"tasks":`, `"coordinates":[`, `"shape":[{"X":`, `"shape_weight":`, `"deviations":[`, `"colour_scales":[`,
	}
	for _, key := range keys {
		f.Add(uint(bytes.Index(text, []byte(key))+len(key)), uint8(1), []byte("9e30"))
	}
	f.Fuzz(func(t *testing.T, at uint, cut uint8, insert []byte) {
		_, _ = Read("a.space", insert)
		at %= uint(len(text))
		read, err := readSpace(archive, slices.Concat(text[:at], insert, text[min(int(at)+int(cut), len(text)):]))
		if err != nil {
			return
		}
		size := read.NewPainter().Paint(read.Members[0].Coordinates).Rect.Size()
		if size.X != PaintWidth || size.Y != PaintHeight {
			t.Errorf("painted %v", size)
		}
		if scorer, err := read.NewScorer(); err == nil {
			scorer.Score(read.locate(appearances[0]).Coordinates)
		}
	})
}
