package photo

import (
	"errors"
	"fmt"
	"image"
	"io"
)

// A File is an image file whose header has been read and found within the limits.
//
// Headers are read here because the decoders skip orientation and profile, or
// say too little to foresee their memory.
type File struct {
	Format Format

	data        []byte
	view        view
	icc         []byte
	codePoints  codePoints
	pixelMemory float64 // bytes that the decoder allocates for each pixel

	// What one format's decoder needs to know of its header.
	jpeg      jpegHeader
	tiff      tiffHeader
	alphaItem int // HEIC and AVIF; 0 for none
}

// Open reads the header of an image file, which takes microseconds, and keeps
// data. Errors here and in Decode give the cause; callers add the file's name.
func Open(data []byte) (*File, error) {
	format, err := sniff(data)
	if err != nil {
		return nil, err
	}
	f := &File{Format: format, data: data}
	if err := codecs[format].readHeader(f); err != nil {
		return nil, f.explain(err)
	}
	if w, h := f.Size(); w < 1 || h < 1 {
		return nil, f.explain(errors.New("it states no size"))
	}
	if err := limits.check(f); err != nil {
		return nil, err
	}
	return f, nil
}

// Size returns the upright width and height.
func (f *File) Size() (w, h int) { return f.view.size.X, f.view.size.Y }

// Memory estimates the bytes that decoding and resizing allocate, beyond the
// file's own. A batch uses it to keep large images from meeting.
func (f *File) Memory() int64 {
	w, h := f.Size()
	const ring, bands, rest = 16.0 / Side, 512, 1 << 20 // the resize's, by pixel, by column and fixed
	return int64(float64(w)*float64(h)*(f.pixelMemory+ring)) + bands*int64(max(w, h)) + rest
}

// Decode opens an image file and decodes its first frame.
func Decode(data []byte) (*Picture, error) {
	f, err := Open(data)
	if err != nil {
		return nil, err
	}
	return f.Decode()
}

// Decode decodes the first frame. The picture does not refer to the file's bytes.
func (f *File) Decode() (p *Picture, err error) {
	if f.External() {
		return nil, fmt.Errorf("%s needs the browser's decoder", f.Format)
	}
	// One bad file must not end a batch, whatever a decoder makes of it.
	defer func() {
		if cause := recover(); cause != nil {
			p, err = nil, f.explain(fmt.Errorf("%v", cause))
		}
	}()
	img, err := codecs[f.Format].decode(f)
	if err != nil {
		return nil, f.explain(err)
	}
	return f.picture(img, f.Format == HEIC)
}

// picture wraps decoded pixels, which are upright if their decoder has turned them.
func (f *File) picture(img image.Image, upright bool) (*Picture, error) {
	v := f.view
	if upright {
		v = wholeView(img.Bounds().Size())
	}
	if img.Bounds() != v.storedBounds() || img.Bounds().Empty() {
		return nil, f.explain(errors.New("its pixels do not match its stated size"))
	}
	_, inks := img.(*image.CMYK)
	p, err := parseProfile(f.icc, inks)
	if len(f.icc) == 0 {
		p, err = f.codePoints.profile()
	}
	if err != nil {
		return nil, err
	}
	if planes, ok := img.(*image.YCbCr); ok {
		img = f.planar(planes)
	}
	r, p, err := flatten(img, p)
	if err != nil {
		return nil, err
	}
	return &Picture{r, v, p}, nil
}

func (f *File) planar(planes *image.YCbCr) *planar {
	return &planar{planes, f.codePoints.colourMatrix(), f.Format == HEIC}
}

// A codec reads one format. decode is nil where this build leaves that to the browser.
type codec struct {
	readHeader func(*File) error
	decode     func(*File) (image.Image, error)
}

// A library is another package's decoder.
type library struct {
	decode       func(io.Reader) (image.Image, error)
	decodeConfig func(io.Reader) (image.Config, error)
}

var codecs = map[Format]codec{
	JPEG: {readJPEGHeader, decodeJPEG},
	PNG:  {readPNGHeader, decodePNG},
	GIF:  {readGIFHeader, decodeGIF},
	BMP:  {readBMPHeader, decodeBMP},
	TIFF: {readTIFFHeader, decodeTIFF},
	WebP: {readWebPHeader, decodeWebP},
	HEIC: {readHEIFHeader, decodeHEIC},
	AVIF: {readHEIFHeader, decodeAVIF},
}
