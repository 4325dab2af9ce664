package photo

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"beholder/internal/photo/fastjpeg"
	"beholder/internal/testkit"
)

func TestLimitsAreCheckedFromTheHeader(t *testing.T) {
	const baseline, progressive = 0xc0, 0xc2 // the frame's marker
	for _, c := range []struct {
		what              string
		w, h              uint16
		frame             byte
		natively, browser bool
	}{
		{"a museum scan", 30000, 24000, baseline, true, false},
		{"a progressive museum scan", 30000, 24000, progressive, true, false},
		{"a 50-megapixel photo", 8160, 6144, progressive, true, true},
		{"a 200-megapixel photo", 16320, 12240, baseline, true, true},
		{"the same, progressive", 16320, 12240, progressive, true, false},
		{"the largest JPEG", 65535, 65535, baseline, false, false},
	} {
		data := jpegWith(t)
		before, frame, _ := bytes.Cut(data, []byte{0xff, baseline})
		binary.BigEndian.PutUint32(frame[3:], uint32(c.h)<<16|uint32(c.w))
		data[len(before)+1] = c.frame
		f := &File{Format: "JPEG", header: testkit.Must(fastjpeg.Read(data))}
		for limits, allowed := range map[sizeLimits]bool{nativeLimits: c.natively, browserLimits: c.browser} {
			err := limits.check(f)
			if allowed != (err == nil) || err != nil && !strings.Contains(err.Error(), "too large") {
				t.Errorf("%s, at most %d megapixels: %v", c.what, limits.megapixels, err)
			}
		}
	}
}

func TestMemoryIsForeseen(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 1600, 1200))
	for i := range img.Pix {
		img.Pix[i] = 255
	}
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"JPEG": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
		"TIFF": func(w io.Writer, m image.Image) error {
			return tiff.Encode(w, m, &tiff.Options{Compression: tiff.Deflate})
		},
		"PNG": png.Encode,
		"BMP": bmp.Encode,
	} {
		var file bytes.Buffer
		if err := encode(&file, img); err != nil {
			t.Fatal(err)
		}
		f, err := Open(file.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		mustDecode(t, file.Bytes()).Input(Bicubic)
		runtime.ReadMemStats(&after)
		if used := int64(after.TotalAlloc - before.TotalAlloc); used > f.Memory() || 2*used < f.Memory() {
			t.Errorf("%s took %d bytes, and %d were foreseen", name, used, f.Memory())
		}
	}
}
