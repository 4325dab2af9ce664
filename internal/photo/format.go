package photo

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/fastjpeg"
	"beholder/internal/photo/heif"
	"beholder/internal/photo/hevc"
	"beholder/internal/photo/tiff"
)

// A format is a kind of image file that can be read.
type format struct {
	name       string   // that people know it by
	signatures []string // in which ? stands for any byte; HEIC and AVIF have brands instead
	read       func([]byte) (*codec.Header, error)
}

var formats = []format{
	{"JPEG", []string{"\xff\xd8\xff"}, fastjpeg.Read},
	{"PNG", []string{"\x89PNG\r\n\x1a\n"}, readPNG},
	{"GIF", []string{"GIF8?a"}, readPlain(5)},
	{"BMP", []string{"BM????\x00\x00\x00\x00"}, readPlain(4)},
	{"TIFF", []string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, tiff.Read},
	{"WebP", []string{"RIFF????WEBP"}, readWebP},
	{"HEIC", nil, hevc.Read},
	{"AVIF", nil, readAVIF},
}

// Extensions lists the usual endings of the readable formats' file names, in
// lower case. It serves to search folders: a file's format is told from its bytes.
var Extensions = strings.Fields(`.jpg .jpeg .jpe .jfif .mpo .png .apng .gif .bmp .tif .tiff .webp
	.heic .heif .hif .avif`)

const (
	exportIt     = "export the picture as JPEG or PNG"
	notSupported = ", which is not supported; " + exportIt
)

// otherFiles are what turns up among images, or under an image's name. Only pictures have their endings listed.
var otherFiles = []struct {
	refusal    codec.Refusal
	signatures []string
	endings    string
}{
	{"the file is a PDF document, not an image; " + exportIt, []string{"%PDF"}, ""},
	{"the file is a Git LFS pointer, not the image; run git lfs pull", []string{"version https://git-lfs"}, ""},
	{"the file is a ZIP archive, not an image; unpack it first", []string{"PK\x03\x04"}, ""},
	{
		`the file is a macOS resource fork, not the image itself; use the file without "._"`,
		[]string{"\x00\x05\x16\x07"}, "",
	},
	{"the file is a Photoshop document" + notSupported, []string{"8BPS"}, ".psd"},
	{"the file is a JPEG XL image" + notSupported, []string{"\xff\x0a", "????JXL "}, ".jxl"},
	{"the file is a JPEG 2000 image" + notSupported, []string{"????jP  ", "\xff\x4f\xff\x51"}, ".jp2 .j2k"},
	{
		codec.ErrRaw,
		[]string{"????ftypcrx ", "??????HEAPCCDR", "FUJIFILM", "FOVb", "IIRO", "IIRS", "MMOR", "IIU\x00", "\x00MRM"},
		`.3fr .arw .cr2 .cr3 .crw .dcr .dng .erf .fff .gpr .iiq .k25 .kdc .mef .mos .mrw
		.nef .nrw .orf .pef .raf .raw .rw2 .rwl .sr2 .srf .srw .x3f`,
	},
	{"the file is a video, not an image; export one frame as JPEG or PNG", []string{"????ftyp"}, ""},
}

// Unreadable tells from a file's name that it is a picture in a format that
// cannot be read, such as a camera's raw file, so that a search of folders need
// not pass over it in silence. The error names the format and the remedy, and
// is nil for any other name.
func Unreadable(name string) error {
	for _, other := range otherFiles {
		if slices.Contains(strings.Fields(other.endings), strings.ToLower(filepath.Ext(name))) {
			return other.refusal
		}
	}
	return nil
}

// StartsAsPicture tells whether a file's first bytes are those of a format that can be read.
func StartsAsPicture(start []byte) bool { return formatOf(start) != nil }

func formatOf(data []byte) *format {
	for _, f := range formats {
		if startsLike(data, f.signatures) || heif.Brand(data) == f.name {
			return &f
		}
	}
	return nil
}

// whatElse says what a file of no known format is.
func whatElse(data []byte) codec.Refusal {
	for _, other := range otherFiles {
		if startsLike(data, other.signatures) {
			return other.refusal
		}
	}
	switch text := bytes.ToLower(data[:min(len(data), 1024)]); {
	case len(data) == 0:
		return "the file is empty; copy it again"
	case bytes.Contains(text, []byte("<html")), bytes.Contains(text, []byte("<!doctype html")):
		return "the file is an HTML page, not an image; download the picture itself"
	case bytes.Contains(text, []byte("<svg")):
		return "the file is an SVG drawing" + notSupported
	}
	return "the file is not a JPEG, PNG, GIF, BMP, TIFF, WebP, HEIC or AVIF image; " +
		"if it is a picture, export it as JPEG"
}

func startsLike(data []byte, signatures []string) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool {
		matches := func(wanted, got byte) bool { return wanted == '?' || wanted == got }
		return slices.EqualFunc([]byte(signature), data[:min(len(data), len(signature))], matches)
	})
}
