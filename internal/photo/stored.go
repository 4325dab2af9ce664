package photo

import (
	"image"
	"image/draw"

	"beholder/internal/photo/raster"
)

// Stored is what a file holds beyond its Picture, which is opaque, in sRGB and of 8 bits.
type Stored struct {
	Opacity      *Picture // its alpha, as grey; nil if it has none
	IsDeep       bool     // it has more than 8 bits a channel
	OtherColours bool     // it is in another colour space
}

// Stored decodes the file again, for a caller that writes the picture out and must say what that loses.
func (f *File) Stored() (s Stored, err error) {
	img, err := f.header.Decode()
	if err != nil {
		return s, f.explain(err)
	}
	profile, err := f.profile(img)
	s.IsDeep, s.OtherColours = f.header.Deep, profile != nil
	switch img.(type) {
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
		s.IsDeep = true
	case *image.CMYK:
		s.OtherColours = true
	}
	if hasTransparency(img) {
		alpha := image.NewAlpha(img.Bounds())
		draw.Draw(alpha, alpha.Rect, img, image.Point{}, draw.Src)
		s.Opacity = &Picture{pixels: raster.Grey(alpha.Pix, alpha.Stride), view: f.view}
	}
	return s, f.explain(err)
}

func hasTransparency(img image.Image) bool {
	solid, tells := img.(interface{ Opaque() bool })
	return tells && !solid.Opaque()
}
