package photo

import (
	"image"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
)

// A Picture is a decoded image, upright and opaque. It never changes, so
// goroutines may share it.
type Picture struct {
	pixels  raster.Raster
	view    codec.View
	profile raster.Profile
}

// Size returns the upright width and height.
func (p *Picture) Size() (w, h int) { return p.view.Size.X, p.view.Size.Y }

// Crop returns the part inside r, in upright coordinates, without copying.
// r is first clipped to the picture, and keeps at least the nearest pixel.
func (p *Picture) Crop(r image.Rectangle) *Picture {
	w, h := p.Size()
	r = r.Canon()
	r.Min = image.Pt(min(max(r.Min.X, 0), w-1), min(max(r.Min.Y, 0), h-1))
	r.Max = image.Pt(min(max(r.Max.X, r.Min.X+1), w), min(max(r.Max.Y, r.Min.Y+1), h))
	return &Picture{p.pixels, p.view.Cropped(r), p.profile}
}

// Input stretches the whole picture to the network's size.
func (p *Picture) Input(r Resize) *Input {
	filter := Cubic
	if r == Nearest {
		filter = nearest
	}
	pix := p.resized(filter, Side, Side).Pix
	in := new(Input)
	for i := range Side * Side / 4 {
		from, to := (*[16]uint8)(pix[16*i:]), (*[12]uint8)(in[12*i:])
		to[0], to[1], to[2], to[3], to[4], to[5] = from[0], from[1], from[2], from[4], from[5], from[6]
		to[6], to[7], to[8], to[9], to[10], to[11] = from[8], from[9], from[10], from[12], from[13], from[14]
	}
	return in
}

// Scaled stretches the whole picture to w x h opaque sRGB pixels, with the
// bicubic filter. A side below 1 counts as 1.
func (p *Picture) Scaled(w, h int) *image.RGBA {
	out := p.resized(Cubic, max(w, 1), max(h, 1))
	for i := 3; i < len(out.Pix); i += 4 {
		out.Pix[i] = 255
	}
	return out
}

func (p *Picture) resized(filter Filter, w, h int) *image.RGBA {
	out := resize(p.pixels, p.view, filter, w, h)
	if p.profile != nil {
		p.profile(out.Pix)
	}
	return out
}

// FromImage wraps opaque, upright sRGB pixels without copying them. img must not be empty.
func FromImage(img *image.RGBA) *Picture {
	return &Picture{pixels: (*raster.Interleaved)(img), view: codec.Whole(img.Rect.Size())}
}
