package photo

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"beholder/internal/testkit"
)

func readSaved(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The colours of the four quarters in testdata. Grey is Pillow's, and Display P3 in sRGB is LittleCMS's.
var (
	quarters      = []uint8{200, 60, 50, 70, 180, 90, 60, 80, 190, 230, 200, 120}
	clearQuarters = slices.Concat(quarters[:9], []uint8{255, 255, 255})
	greyQuarters  = []uint8{101, 101, 101, 137, 137, 137, 87, 87, 87, 200, 200, 200}
	faxQuarters   = []uint8{0, 0, 0, 255, 255, 255, 0, 0, 0, 255, 255, 255}
	p3Quarters    = []uint8{217, 42, 39, 0, 183, 77, 54, 81, 197, 236, 199, 106}
)

func wantQuarters(t *testing.T, p *Picture, want []uint8) {
	t.Helper()
	if w, h := p.Size(); w != 48 || h != 32 {
		t.Fatalf("the picture is %d x %d", w, h)
	}
	img, got := p.Scaled(48, 32), []uint8{}
	for _, at := range []image.Point{{0, 0}, {36, 8}, {12, 24}, {36, 24}} {
		got = append(got, img.Pix[img.PixOffset(at.X, at.Y):][:3]...)
	}
	if _, largest := difference(got, want); largest > 3 {
		t.Errorf("colours %v, want %v", got, want)
	}
}

func TestEveryWayOfSavingGivesTheSamePicture(t *testing.T) {
	for name, want := range map[string][]uint8{
		"animated.webp": quarters, "bt709-limited.heic": quarters, "ten-bit.avif": quarters,
		"one-strip-16-bit.tif": quarters, "orientation-7.heic": quarters,
		"orientation-2.avif": quarters, "orientation-6.avif": quarters, "orientation-7.avif": quarters,
		"clear.avif": clearQuarters, "clear.gif": clearQuarters, "clear.heic": clearQuarters,
		"clear.tif": clearQuarters, "clear-lossy.webp": clearQuarters,
		"grey.heic": greyQuarters, "fax-zero-is-black.tif": faxQuarters, "p3-code-points.avif": p3Quarters,
	} {
		t.Run(name, func(t *testing.T) { wantQuarters(t, mustDecode(t, readSaved(t, name)), want) })
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for name, cause := range map[string]string{
		"arithmetic.jpg": "arithmetic", "hdr.avif": "hdr",
	} {
		wantRefusal(t, readSaved(t, name), cause)
	}
	for start, cause := range map[string]string{
		"II*\x00\x10\x00\x00\x00CR\x02\x00\x00\x00\x00\x00\x00\x00": "raw",
		"\x00\x00\x00\x14ftypqt  \x00\x00\x00\x00qt  ":              "video",
		"<?xml version='1.0'?><svg/>":                               "svg",
		"image,rating\n":                                            "not a jpeg",
	} {
		wantRefusal(t, []byte(start), cause)
	}
}

func TestAnAVIFWhosePixelsAreLostIsNotABlankPicture(t *testing.T) {
	data := readSaved(t, "orientation-2.avif")
	clear(data[bytes.Index(data, []byte("mdat"))+4:])
	wantRefusal(t, data, "damaged")
}

func quartersImage(colours []uint8) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 48, 32))
	for i := range 48 * 32 {
		copy(img.Pix[4*i:], colours[3*(i%48/24+i/48/16*2):][:3])
		img.Pix[4*i+3] = 255
	}
	return img
}

// jpegWith encodes the quarters behind extra segments, each a marker and its body.
func jpegWith(t testing.TB, segments ...string) []byte {
	t.Helper()
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, quartersImage(quarters), &jpeg.Options{Quality: 98}); err != nil {
		t.Fatal(err)
	}
	file := slices.Clone(plain.Next(2))
	for _, segment := range segments {
		file = binary.BigEndian.AppendUint16(append(file, 0xff, segment[0]), uint16(len(segment)+1))
		file = append(file, segment[1:]...)
	}
	return append(file, plain.Bytes()...)
}

func TestBrokenEXIFIsIgnored(t *testing.T) {
	for _, exif := range []string{
		"", "MM\x00*\xff\xff\xff\xf0",
		"II*\x00\x08\x00\x00\x00\xff\xff\x12\x01\x03\x00\x01\x00\x00\x00\x63\x00\x00\x00",
	} {
		wantQuarters(t, mustDecode(t, jpegWith(t, "\xe1Exif\x00\x00"+exif)), quarters)
	}
}

func TestAProfileIsJoinedFromItsPartsAndRefusedIfOneIsLost(t *testing.T) {
	const marker = "\xe2ICC_PROFILE\x00"
	profile := string(testkit.Must(Open(readSaved(t, "golden/p3.jpg"))).header.Profile)
	first, second := marker+"\x01\x02"+profile[:300], marker+"\x02\x02"+profile[300:]
	wantQuarters(t, mustDecode(t, jpegWith(t, second, first)), p3Quarters)
	wantRefusal(t, jpegWith(t, first), "colour profile")
}
