package photo

import (
	"errors"
	"image"

	"beholder/internal/photo/heif"
)

// ForBrowser returns nil unless this build has no decoder for the file, as the
// page has none for AVIF. Give the bytes to the browser, and its pixels to
// FromRGBA. Browsers differ on crops and colours, so these bytes ask for neither.
func (f *File) ForBrowser() ([]byte, error) {
	if f.header.Decode != nil {
		return nil, nil
	}
	return heif.AsStored(f.data)
}

// FromRGBA makes the picture from the browser's w x h pixels, which have
// straight alpha. It keeps pix and may change it.
func (f *File) FromRGBA(pix []uint8, w, h int) (*Picture, error) {
	if w < 1 || h < 1 || len(pix) != 4*w*h {
		return nil, f.explain(errors.New("the browser cannot decode its pixels"))
	}
	return f.picture(&image.NRGBA{Pix: pix, Stride: 4 * w, Rect: image.Rect(0, 0, w, h)})
}
