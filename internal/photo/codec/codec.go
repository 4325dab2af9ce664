// Package codec is what the readers of all image formats have in common: the header that they give, and their errors.
package codec

import (
	"errors"
	"image"
)

// A Header is what a file says before its pixels are decoded. Each format has a reader of its
// own for it, because Go's decoders skip orientation and profile, and say too little to foresee their memory.
type Header struct {
	Size image.Point // as stored
	// View is the part to show, and which way up. It is zero for the whole picture, unless Exif turns it.
	View View
	Exif [][]byte

	Grey bool
	Deep bool // the decoder rounds it to 8 bits
	// Profile is ICC, and overrules Colour.
	Profile []byte
	Colour  Colour

	// PixelMemory is the bytes that Decode allocates for each pixel.
	PixelMemory float64
	// Decode gives the first frame as it is stored. It is nil where this build leaves that to the browser.
	Decode func() (image.Image, error)
}

// Colour holds the code points of ITU-T H.273, which HEIC, AVIF and PNG may give in place of
// a profile. Primaries and Transfer are 0 for sRGB.
type Colour struct {
	Primaries, Transfer, Matrix int
	FullRange                   bool
}

// Unspecified is a code point of every kind.
const Unspecified = 2

// Area counts pixels, without overflow.
func Area(size image.Point) float64 { return float64(size.X) * float64(size.Y) }

// Cover counts the blocks, across and down, that it takes to cover a size.
func Cover(size, block image.Point) image.Point {
	return image.Pt((size.X+block.X-1)/block.X, (size.Y+block.Y-1)/block.Y)
}

// Unsupported names what a valid file uses that cannot be read, such as "arithmetic coding".
type Unsupported string

func (u Unsupported) Error() string { return string(u) }

// A Refusal needs no more explaining: it gives the cause and, after a semicolon, the remedy.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// ErrRaw refuses a camera's RAW file.
const ErrRaw Refusal = "the file is a camera's RAW file, which has no look until it is developed; " +
	"export the picture as JPEG or PNG"

// The faults that several decoders find.
var (
	ErrStatedSize = errors.New("its pixels do not match its stated size")
	ErrPixels     = errors.New("its pixels do not decode")
)
