package photo

import (
	"image"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
)

// ResizeGrey stretches a grey picture to w x h pixels.
func ResizeGrey(src *image.Gray, w, h int, filter Filter) *image.Gray {
	wide := resize(raster.Grey(src.Pix, src.Stride), codec.Whole(src.Rect.Size()), filter, w, h)
	out := image.NewGray(wide.Rect)
	for i := range out.Pix {
		out.Pix[i] = wide.Pix[4*i]
	}
	return out
}

// resize gives what the filter would on the upright picture, but turns only the result.
func resize(src raster.Raster, v codec.View, filter Filter, w, h int) *image.RGBA {
	out, region := image.NewRGBA(image.Rect(0, 0, w, h)), v.Bounds()
	across := pass{from: region.Dx(), to: w, pitch: 4, reversed: v.Direction().X < 0}
	down := pass{from: region.Dy(), to: h, pitch: out.Stride, reversed: v.Direction().Y < 0}
	if v.Transposed() {
		across.to, down.to, across.pitch, down.pitch = h, w, down.pitch, across.pitch
	}
	across.prepare(src, filter)
	down.prepare(src, filter)

	// Pillow rounds to bytes between its passes, and on a smooth background that shows in the Gini index,
	// so their order matters: across the upright picture first, unless it loses over twice as many rows as columns.
	downFirst := v.Size.Y-h > max(2*(v.Size.X-w), 0) != v.Transposed()
	var read raster.RowReader
	if onlyPicksRows := down.depth == 1; downFirst || onlyPicksRows {
		read = across.overColumns(down.overRows(src.Rows(region), across.from), down.to)
	} else {
		read = down.overRows(across.overColumns(src.Rows(region), down.from), across.to)
	}
	line := make([]uint8, 4*across.to)
	for y := range down.to {
		row := out.Pix[down.offset(y):]
		if !v.Transposed() && !across.reversed {
			read(row[:len(line)], y)
			continue
		}
		read(line, y)
		for x := range across.to {
			raster.CopyPixel(row[across.offset(x):], line[4*x:])
		}
	}
	return out
}

// A pass is one direction of a resize, as the pixels are stored.
type pass struct {
	from, to int
	pitch    int  // bytes from one sample to the next, in the upright result
	reversed bool // it runs against the upright picture
	windows  []window
	depth    int // of the widest window
	blend    func(dst, src []uint8, stride int, weights []int32)
}

func (p *pass) prepare(src raster.Raster, filter Filter) {
	p.windows, p.blend = filter(p.from, p.to), kernel.BlendRows
	if _, lacksFourthByte := src.(*raster.Planar); lacksFourthByte {
		p.blend = kernel.BlendRGB
	}
	for i, win := range p.windows {
		if p.depth = max(p.depth, len(win.weights)); p.reversed {
			p.windows[i].first = p.from - win.first - len(win.weights)
			slices.Reverse(win.weights)
		}
	}
	if p.reversed {
		slices.Reverse(p.windows)
	}
}

// offset returns where resized sample i lies in the upright result.
func (p *pass) offset(i int) int {
	if p.reversed {
		i = p.to - 1 - i
	}
	return i * p.pitch
}

// overRows keeps only the rows that one window needs, in a ring.
func (p *pass) overRows(read raster.RowReader, width int) raster.RowReader {
	stride, next := 4*width, 0
	ring, weights := make([]uint8, p.depth*stride), make([]int32, p.depth)
	return func(dst []uint8, y int) {
		win := p.windows[y]
		for next = max(next, win.first); next < win.first+len(win.weights); next++ {
			read(ring[next%p.depth*stride:][:stride], next)
		}
		clear(weights)
		for i, weight := range win.weights {
			weights[(win.first+i)%p.depth] = weight
		}
		p.blend(dst, ring, stride, weights)
	}
}

// overColumns turns a band of rows on its side, so that the same kernel serves.
func (p *pass) overColumns(read raster.RowReader, height int) raster.RowReader {
	const band = 32 // a whole round of the widest vectors
	// A float32 stands for a pixel, which is only moved.
	wide, wideColumns := kernel.Zeros(band, p.from), kernel.Zeros(p.from, band)
	narrowColumns, narrow := kernel.Zeros(p.to, band), kernel.Zeros(band, p.to)
	return func(dst []uint8, y int) {
		if y%band == 0 {
			for i := range min(band, height-y) {
				read(kernel.As[uint8](wide.Row(i)), y+i)
			}
			kernel.Transpose(wideColumns, wide)
			for x, win := range p.windows {
				columns := kernel.As[uint8](wideColumns.Data[win.first*band:])
				p.blend(kernel.As[uint8](narrowColumns.Row(x)), columns, 4*band, win.weights)
			}
			kernel.Transpose(narrow, narrowColumns)
		}
		copy(dst, kernel.As[uint8](narrow.Row(y%band)))
	}
}
