package photo

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
	"beholder/internal/photo/tiff"
)

// A File is an image file whose header has been read and found within the limits.
type File struct {
	Format string // such as "JPEG"

	data   []byte
	header *codec.Header
	view   codec.View
}

// Open reads the header of an image file, which takes microseconds, and keeps data.
func Open(data []byte) (*File, error) {
	format := formatOf(data)
	if format == nil {
		return nil, whatElse(data)
	}
	h, err := format.read(data)
	f := &File{Format: format.name, data: data, header: h}
	if err != nil {
		return nil, f.explain(err)
	}
	if h.Size.X < 1 || h.Size.Y < 1 {
		return nil, f.explain(errors.New("it states no size"))
	}
	var turn codec.Orientation
	for _, exif := range h.Exif {
		turn = cmp.Or(turn, tiff.Orientation(exif))
	}
	f.view = cmp.Or(h.View, codec.Whole(h.Size)).Oriented(turn)
	if err := limits.check(f); err != nil {
		return nil, err
	}
	return f, nil
}

// Size returns the upright width and height.
func (f *File) Size() (w, h int) { return f.view.Size.X, f.view.Size.Y }

// Memory estimates the bytes that decoding and resizing allocate, beyond the
// file's own. A batch uses it to keep large images from meeting.
func (f *File) Memory() int64 {
	const ring, bands, rest = 16.0 / Side, 512, 1 << 20 // the resize's, by pixel, by column and fixed
	size := f.header.Size
	return int64(codec.Area(size)*(f.header.PixelMemory+ring)) + bands*int64(max(size.X, size.Y)) + rest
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
	// One bad file must not end a batch, whatever a decoder makes of it.
	defer func() {
		if cause := recover(); cause != nil {
			p, err = nil, f.explain(fmt.Errorf("%v", cause))
		}
	}()
	img, err := f.header.Decode()
	if err != nil {
		return nil, f.explain(err)
	}
	return f.picture(img)
}

// picture wraps pixels that are as the file stores them.
func (f *File) picture(img image.Image) (*Picture, error) {
	if img.Bounds() != (image.Rectangle{Max: f.header.Size}) {
		return nil, f.explain(codec.ErrStatedSize)
	}
	profile, err := f.profile(img)
	if err != nil {
		return nil, f.explain(err)
	}
	pixels, profile, err := raster.Flatten(img, profile)
	if err != nil {
		return nil, f.explain(err)
	}
	return &Picture{pixels, f.view, profile}, nil
}

func (f *File) profile(img image.Image) (raster.Profile, error) {
	if len(f.header.Profile) == 0 {
		return profileOf(f.header.Colour)
	}
	_, inks := img.(*image.CMYK)
	return parseProfile(f.header.Profile, f.header.Grey, inks)
}
