package fastjpeg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/testkit"
)

func TestTheFastPathAgreesWithTheLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := image.Rect(0, 0, rapid.IntRange(1, 300).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
		colour, grey := image.NewRGBA(bounds), image.NewGray(bounds)
		noise(rapid.Uint64().Draw(t, "seed"), colour.Pix, grey.Pix)
		var data bytes.Buffer
		options := &jpeg.Options{Quality: rapid.IntRange(1, 100).Draw(t, "quality")}
		picture := []image.Image{colour, grey}[rapid.IntRange(0, 1).Draw(t, "grey")]
		if err := jpeg.Encode(&data, picture, options); err != nil {
			t.Fatal(err)
		}
		wantTheLibrarysSamples(t, data.Bytes(), bounds)
	})
}

func wantTheLibrarysSamples(t rapid.TB, data []byte, bounds image.Rectangle) {
	t.Helper()
	f, err := open(data)
	if err != nil {
		t.Fatal(err)
	}
	got := f.decodeQuickly()
	want, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil || got == nil || got.Bounds() != bounds {
		t.Fatalf("no picture of the right size: %v", err)
	}
	// Two accurate inverse DCTs may round differently.
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	if !slices.EqualFunc(samplesOf(got), samplesOf(want), near) {
		t.Errorf("samples differ by more than 1")
	}
}

func noise(seed uint64, planes ...[]uint8) {
	random := rand.New(rand.NewPCG(seed, 1))
	for _, plane := range planes {
		for i := range plane {
			plane[i] = uint8(random.Uint32())
		}
	}
}

// withRestarts makes a JPEG of noise, of so many units of 16 x 16 pixels. Go's
// encoder writes no restart markers, so each interval is the scan of a strip.
func withRestarts(t *testing.T, units image.Point, interval int) (file []byte) {
	t.Helper()
	for n, left := 0, units.X*units.Y; left > 0; n, left = n+1, left-interval {
		strip := image.NewRGBA(image.Rect(0, 0, 16*min(left, interval), 16))
		noise(uint64(n), strip.Pix)
		var data bytes.Buffer
		if err := jpeg.Encode(&data, strip, &jpeg.Options{Quality: 100}); err != nil {
			t.Fatal(err)
		}
		f, err := open(data.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		if n == 0 {
			_, frame, _ := bytes.Cut(data.Bytes(), []byte{0xff, markerBaseline})
			binary.BigEndian.PutUint32(frame[3:], uint32(16*units.Y<<16|16*units.X))
			file = []byte{0xff, markerStart, 0xff, markerRestarts, 0, 4, byte(interval >> 8), byte(interval)}
			file = append(file, data.Bytes()[2:data.Len()-len(f.rest)]...)
		} else {
			file = append(file, 0xff, byte(markerFirstRestart+(n-1)%8))
		}
		file = append(file, bytes.TrimSuffix(f.rest, []byte(endOfImage))...)
	}
	return append(file, endOfImage...)
}

// The files are several times the reader's window, and the last interval is the whole scan.
func TestTheFastPathFollowsRestartsAndNoticesAMissingEnd(t *testing.T) {
	units := image.Pt(37, 11)
	for _, interval := range []int{1, 5, 8, 37, 200, 407} {
		file := withRestarts(t, units, interval)
		wantTheLibrarysSamples(t, file, image.Rectangle{Max: units.Mul(16)})
		for _, cut := range []int{1, 9, len(file) / 2} {
			if _, err := decode(file[:len(file)-len(endOfImage)-cut]); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("interval %d, less %d bytes: %v", interval, cut, err)
			}
		}
	}
}

func samplesOf(img image.Image) (samples []uint8) {
	size := img.Bounds().Size()
	for i := range size.X * size.Y {
		switch img := img.(type) {
		case *image.Gray:
			samples = append(samples, img.GrayAt(i%size.X, i/size.X).Y)
		case *image.YCbCr:
			c := img.YCbCrAt(i%size.X, i/size.X)
			samples = append(samples, c.Y, c.Cb, c.Cr)
		}
	}
	return samples
}

func TestCamerasJPEGsTakeTheFastPath(t *testing.T) {
	for _, name := range []string{"420", "422", "440", "444", "grey", "restart", "mpo", "motion-photo", "p3"} {
		f, err := open(testkit.Read(t, "cases/images/jpeg-"+name+".jpg"))
		if err != nil || f.decodeQuickly() == nil {
			t.Errorf("jpeg-%s.jpg is left to the library (%v)", name, err)
		}
	}
}
