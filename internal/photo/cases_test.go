package photo

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"beholder/internal/testkit"
)

func readCase(t testing.TB, name string) []byte {
	t.Helper()
	return testkit.Read(t, "cases/images/"+name)
}

func mustDecode(t testing.TB, data []byte) *Picture {
	t.Helper()
	p, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// inputOf reads a 224 x 224 PNG without the code under test.
func inputOf(t testing.TB, file []byte) *Input {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil || img.Bounds() != image.Rect(0, 0, Side, Side) {
		t.Fatalf("bad reference: %v", err)
	}
	in := new(Input)
	for i := range Side * Side {
		r, g, b, _ := img.At(i%Side, i/Side).RGBA()
		in[3*i], in[3*i+1], in[3*i+2] = uint8(r>>8), uint8(g>>8), uint8(b>>8)
	}
	return in
}

// difference returns the mean and the largest absolute difference.
func difference(a, b []uint8) (mean, largest float64) {
	for i := range a {
		d := math.Abs(float64(a[i]) - float64(b[i]))
		mean, largest = mean+d/float64(len(a)), max(largest, d)
	}
	return mean, largest
}

func wantRefusal(t *testing.T, data []byte, words ...string) {
	t.Helper()
	_, err := Decode(data)
	for _, word := range words {
		if err == nil || !strings.Contains(strings.ToLower(err.Error()), word) {
			t.Errorf("error = %v, want one with %q", err, word)
		}
	}
}

// The cases allow a lossy file 2 levels on average. These are what is measured, rounded up.
const usualMean = 0.05

var loosest = map[string]float64{
	// The two decoders interpolate chroma in other ways.
	"jpeg-unequal-chroma.jpg": 0.6, "avif.avif": 0.6,
	// No sample is off by more than 1.
	"heic-no-colr-a.heic": 0.7, "heic-tiles-a.heic": 0.4,
}

func TestEveryImageCase(t *testing.T) {
	for _, row := range testkit.Table(t, "cases/images/cases.csv") {
		t.Run(row["file"], func(t *testing.T) {
			data := readCase(t, row["file"])
			if row["expect"] == "refuse" {
				wantRefusal(t, data, row["reference"])
				return
			}
			if _, err := Decode(data); err != nil && row["expect"] == "optional" {
				wantRefusal(t, data, "jpeg", "save the file again")
				return
			}
			p := mustDecode(t, data)
			mean, _ := difference(p.Input(Nearest)[:], inputOf(t, readCase(t, row["reference"]))[:])
			if tolerance := min(row.Float(t, "tolerance"), cmp.Or(loosest[row["file"]], usualMean)); mean > tolerance {
				t.Errorf("mean difference %.3f, want at most %v", mean, tolerance)
			}
			if f, _ := Open(data); f.view.Size != p.view.Size {
				t.Errorf("the header says %v and the picture is %v", f.view.Size, p.view.Size)
			}
		})
	}
}

func TestEveryExportedPicture(t *testing.T) {
	for _, row := range testkit.Table(t, "cases/exports/cases.csv") {
		if !strings.HasPrefix(row["command"], "preview") {
			continue
		}
		got := mustDecode(t, testkit.Read(t, "cases/exports/"+row["file"])).Input(Nearest)
		want := inputOf(t, testkit.Read(t, "cases/exports/"+row["reference"]))
		mean, _ := difference(got[:], want[:])
		if mean > cmp.Or(loosest[row["file"]], usualMean) {
			t.Errorf("%s differs by %.3f on average", row["file"], mean)
		}
	}
}

func TestOrdinaryJPEGsArePillowsToTheBit(t *testing.T) {
	for _, name := range []string{"420", "422", "440", "444", "grey", "orientation-5", "orientation-6"} {
		got := mustDecode(t, readCase(t, "jpeg-"+name+".jpg")).Input(Nearest)
		if *got != *inputOf(t, readCase(t, "ref/jpeg-"+name+".png")) {
			t.Errorf("jpeg-%s.jpg differs", name)
		}
	}
}

// Only a cut inside what follows the picture may go unnoticed.
func TestACutFileNeverGivesAPartialPicture(t *testing.T) {
	for _, row := range testkit.ReadCSV(t, "testdata/golden/cases.csv") {
		name, data := row["file"], readSaved(t, "golden/"+row["file"])
		whole := mustDecode(t, data).Input(Nearest)
		for _, end := range []int{40, len(data) / 7, len(data) / 2, len(data) - 30, len(data) - 3} {
			p, err := Decode(data[:end:end])
			if err == nil && *p.Input(Nearest) != *whole {
				t.Errorf("%s cut to %d bytes gives another picture", name, end)
			} else if err != nil && !errors.Is(err, errTruncated) {
				t.Errorf("%s cut to %d bytes: %v", name, end, err)
			}
		}
	}
}

func TestAJPEGNeedsNoEndMarker(t *testing.T) {
	for _, name := range []string{"golden/420.jpg", "golden/cmyk.jpg"} {
		data := readSaved(t, name)
		if *mustDecode(t, data[:len(data)-2]).Input(Nearest) != *mustDecode(t, data).Input(Nearest) {
			t.Errorf("%s gives another picture", name)
		}
	}
}

func TestBicubicIsPillowsToTheBit(t *testing.T) {
	for _, name := range []string{"png-rgb.png", "png-small.png", "strip.png"} {
		want := inputOf(t, testkit.Read(t, "golden/vgg/bicubic-"+name))
		if mean, largest := difference(mustDecode(t, readCase(t, name)).Input(Bicubic)[:], want[:]); largest != 0 {
			t.Errorf("%s differs by up to %v, %v on average", name, largest, mean)
		}
	}
}

func BenchmarkBytesToInput(b *testing.B) {
	paths := map[string]string{"350": "scut-fbp5500/images/AF1.jpg", "1350": "london/images/001_03.jpg"}
	for name, path := range paths {
		data := testkit.Read(b, "data/"+path)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustDecode(b, data).Input(Bicubic)
			}
		})
	}
}
