package message

import (
	"image"

	"beholder/internal/photo"
)

// Pixels are RGBA bytes, row by row, as in a canvas's ImageData.
type Pixels struct {
	Data          []byte
	Width, Height int
}

// PixelsOf shares the memory of an image that is no part of a larger one.
func PixelsOf(img *image.RGBA) Pixels { return Pixels{img.Pix, img.Rect.Dx(), img.Rect.Dy()} }

// Picture is the pixels as a photo.
func (p Pixels) Picture() *photo.Picture {
	return photo.FromImage(&image.RGBA{Pix: p.Data, Stride: 4 * p.Width, Rect: image.Rect(0, 0, p.Width, p.Height)})
}

// A Face is a picture to look for one in, with the landmark model's file.
type Face struct {
	Landmarks []byte
	Pixels    Pixels
}
