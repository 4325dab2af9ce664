package classic

import (
	"image"

	"beholder/internal/photo"
)

// picture holds the forms of the pixels that the methods share.
type picture struct {
	w, h    int
	rgba    []uint8
	grey    plane
	levels  histogram // of grey
	palette *palette
}

func newPicture(pixels *image.RGBA) *picture {
	p := &picture{w: pixels.Rect.Dx(), h: pixels.Rect.Dy(), rgba: pixels.Pix}
	p.grey = newPlane(p.w, p.h)
	for i := range p.grey.pix {
		rgb := p.rgba[4*i:][:3]
		level := uint8((19595*uint32(rgb[0]) + 38470*uint32(rgb[1]) + 7471*uint32(rgb[2]) + 1<<15) >> 16) // Pillow's
		p.grey.pix[i] = level
		p.levels[level]++
	}
	p.palette = newPalette(p.rgba)
	return p
}

// A plane has one byte a pixel, row by row.
type plane struct {
	w, h int
	pix  []uint8
}

func newPlane(w, h int) plane { return plane{w, h, make([]uint8, w*h)} }

func (p plane) row(y int) []uint8 { return p.pix[y*p.w:][:p.w] }

// square copies a part of the plane.
func (p plane) square(left, top, side int) plane {
	part := newPlane(side, side)
	for y := range side {
		copy(part.row(y), p.row(top + y)[left:])
	}
	return part
}

func (p plane) resized(w, h int, filter photo.Filter) plane {
	grey := &image.Gray{Pix: p.pix, Stride: p.w, Rect: image.Rect(0, 0, p.w, p.h)}
	return plane{w, h, photo.ResizeGrey(grey, w, h, filter).Pix}
}

func (p plane) histogram() *histogram {
	var levels histogram
	for _, level := range p.pix {
		levels[level]++
	}
	return &levels
}

// A histogram counts the pixels of each level.
type histogram [256]int

func (h *histogram) total() int {
	total := 0
	for level, count := range h {
		total += level * count
	}
	return total
}

func (h *histogram) mean() float64 { return float64(h.total()) / float64(sum(h[:])) }

// otsu is the lowest level that best parts the pixels up to it from those above.
func (h *histogram) otsu() uint8 {
	pixels, total := sum(h[:]), h.total()
	best, bestSpread := 0, -1.0
	dark, darkTotal := 0, 0
	for level, count := range h {
		dark, darkTotal = dark+count, darkTotal+level*count
		if dark == 0 || dark == pixels {
			continue
		}
		light := pixels - dark
		gap := float64(darkTotal)/float64(dark) - float64(total-darkTotal)/float64(light)
		if spread := float64(dark) * float64(light) * (gap * gap); spread > bestSpread {
			best, bestSpread = level, spread
		}
	}
	return uint8(best)
}
