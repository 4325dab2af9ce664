package facespace_test

import (
	"archive/zip"
	"bytes"
	"image"
	"image/jpeg"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/face/facespace"
	"beholder/internal/face/shipped"
	"beholder/internal/photo"
	"beholder/internal/testkit"
)

func project(picture *photo.Picture) []float64 {
	points := testkit.Must(shipped.Landmarks().Find(picture))
	return testkit.Must(shipped.London().Project(picture, points)).Coordinates
}

// This also fails when the landmark model has changed and the space was not rebuilt.
func TestShippedSpaceRecognisesItsOwnPhotos(t *testing.T) {
	space := shipped.London()
	scorer := testkit.Must(space.NewScorer())
	for _, member := range space.Members[:4] {
		picture := testkit.Must(photo.Decode(testkit.Read(t, "data/london/images/"+member.Name)))
		if distance := floats.Distance(project(picture), member.Coordinates, 2); distance > 0.3 {
			t.Errorf("%s is %.2f from its saved place", member.Name, distance)
		}
		if got := scorer.Score(project(photo.FromImage(picture.Scaled(600, 600)))).Member; got != member.Name {
			t.Errorf("a smaller copy of %s is taken for %q", member.Name, got)
		}
	}
}

func TestPaintedFacesProjectNearTheirCoordinates(t *testing.T) {
	space := shipped.London()
	painter := space.NewPainter()
	for _, member := range space.Members[:4] {
		projected := project(photo.FromImage(painter.Paint(member.Coordinates)))
		if r := stat.Correlation(projected, member.Coordinates, nil); r < 0.9 {
			t.Errorf("%s: r = %.2f", member.Name, r)
		}
	}
}

func astronaut(t *testing.T) []byte {
	return testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "web/samples/astronaut.jpg")))
}

func saved(space *facespace.Space) []byte {
	var file bytes.Buffer
	if err := space.Write(&file); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// withIndex returns an archive whose space.json has been edited.
func withIndex(file []byte, edit func(string) string) []byte {
	var edited bytes.Buffer
	archive := zip.NewWriter(&edited)
	for _, entry := range testkit.Must(zip.NewReader(bytes.NewReader(file), int64(len(file)))).File {
		if entry.Name == "space.json" {
			text := edit(string(testkit.Must(io.ReadAll(testkit.Must(entry.Open())))))
			testkit.Must(io.WriteString(testkit.Must(archive.CreateHeader(&zip.FileHeader{Name: entry.Name})), text))
		} else {
			testkit.Must(0, archive.Copy(entry))
		}
	}
	testkit.Must(0, archive.Close())
	return edited.Bytes()
}

func TestSpaceFile(t *testing.T) {
	space := shipped.London()
	file := saved(space)
	coordinates := space.Members[7].Coordinates
	want := space.NewPainter().Paint(coordinates).Pix
	got := testkit.Must(facespace.Read("a.space", file)).NewPainter().Paint(coordinates).Pix
	if mean := meanDifference(got, want); mean > 0.5 {
		t.Errorf("saving moves a painted face by %.2f levels", mean)
	}

	replaced := func(from, to string) []byte {
		return withIndex(file, func(text string) string { return strings.Replace(text, from, to, 1) })
	}
	flipped := bytes.Clone(file)
	flipped[len(file)/3]++
	for want, bad := range map[string][]byte{
		"cut short":                    file[:len(file)/2],
		"damaged: colour/":             flipped,
		"version 2":                    replaced(`"version":1`, `"version":2`),
		"do not fit its mean shape":    replaced(`"average":[`, `"average":[1,`),
		"does not have 60 coordinates": replaced(`"held_out":[`, `"held_out":[1,`),
	} {
		if _, err := facespace.Read("a.space", bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// zeros is a file of any size, which counts what is read of it.
type zeros struct{ read int }

func (z *zeros) ReadAt(part []byte, _ int64) (int, error) {
	z.read += len(part)
	clear(part)
	return len(part), nil
}

func TestAHugeWrongFileIsRefusedUnread(t *testing.T) {
	var file zeros
	_, err := facespace.ReadAt("a.space", &file, 5<<30)
	if err == nil || !strings.Contains(err.Error(), "not a face space") || file.read > 1<<20 {
		t.Errorf("after %d bytes: %v", file.read, err)
	}
}

// The file is one that the first release wrote. Whatever is lost on reading is missing when it is saved again.
func TestSpaceOfVersion1OpensWhole(t *testing.T) {
	stored := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "tools/beholder/testdata/version1/faces.space")))
	again := saved(testkit.Must(facespace.Read("a.space", stored)))
	entries := func(file []byte) *zip.Reader {
		return testkit.Must(zip.NewReader(bytes.NewReader(file), int64(len(file))))
	}
	for _, entry := range entries(stored).File {
		want := testkit.Must(fs.ReadFile(entries(stored), entry.Name))
		got := testkit.Must(fs.ReadFile(entries(again), entry.Name))
		leeway := 0.0
		if filepath.Ext(entry.Name) == ".jpg" {
			want, got, leeway = greys(want), greys(got), 0.1
		}
		if len(got) != len(want) || meanDifference(got, want) > leeway {
			t.Errorf("%s changes", entry.Name)
		}
	}
}

func greys(file []byte) []uint8 {
	return testkit.Must(jpeg.Decode(bytes.NewReader(file))).(*image.Gray).Pix
}

func meanDifference(a, b []uint8) float64 {
	sum := 0.0
	for i := range a {
		sum += math.Abs(float64(a[i]) - float64(b[i]))
	}
	return sum / float64(len(a))
}

func BenchmarkPaint(b *testing.B) {
	space := shipped.London()
	painter := space.NewPainter()
	for b.Loop() {
		painter.Paint(space.Members[0].Coordinates)
	}
}
