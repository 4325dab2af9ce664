package raster

import (
	"encoding/binary"
	"image"
	"slices"

	"beholder/internal/compute/kernel"
)

// Planar is a plane of luma and two, perhaps smaller, of chroma.
type Planar struct {
	*image.YCbCr
	Convert      Converter
	RepeatChroma bool // as libheif does
}

// ChromaFactors gives the pixels that share a sample of chroma, for each image.YCbCrSubsampleRatio.
var ChromaFactors = []image.Point{{1, 1}, {2, 1}, {2, 2}, {1, 2}, {4, 1}, {4, 2}}

// Join makes one image of three planes. The factor is one of ChromaFactors.
func Join(luma, cb, cr *image.Gray, factor image.Point) *image.YCbCr {
	return &image.YCbCr{
		Y: luma.Pix, Cb: cb.Pix, Cr: cr.Pix, YStride: luma.Stride, CStride: cb.Stride,
		SubsampleRatio: image.YCbCrSubsampleRatio(slices.Index(ChromaFactors, factor)), Rect: luma.Rect,
	}
}

func (p *Planar) Rows(r image.Rectangle) RowReader {
	readCb, readCr := p.chromaRows(p.Cb), p.chromaRows(p.Cr)
	return func(dst []uint8, y int) {
		y += r.Min.Y
		p.Convert(dst, p.Y[y*p.YStride+r.Min.X:][:r.Dx()], readCb(y)[r.Min.X:], readCr(y)[r.Min.X:])
	}
}

// chromaRows upsamples as libjpeg does, and so Pillow and the browsers: halved
// chroma is interpolated, with rounding that alternates; quartered is repeated.
func (p *Planar) chromaRows(plane []uint8) func(y int) []uint8 {
	factor, size := ChromaFactors[p.SubsampleRatio], p.Rect.Size()
	width, lastRow := (size.X+factor.X-1)/factor.X, (size.Y-1)/factor.Y
	row := func(y int) []uint8 { return plane[min(max(y, 0), lastRow)*p.CStride:][:width] }
	full := make([]uint8, width*factor.X)
	repeated := -1 // the row that full holds
	return func(y int) []uint8 {
		near := row(y / factor.Y)
		switch {
		case factor == image.Pt(1, 1):
			return near
		case factor.X == 4 || p.RepeatChroma:
			if repeated != y/factor.Y {
				repeated = y / factor.Y
				repeatSamples(full, near)
			}
		case factor.Y == 1:
			kernel.DoubleChroma(full, near, near, [2]int32{4, 8})
		case factor.X == 2:
			kernel.DoubleChroma(full, near, row(y/2+y%2*2-1), [2]int32{8, 7})
		default:
			for i, far := range row(y/2 + y%2*2 - 1) {
				full[i] = uint8((3*int(near[i]) + int(far) + 1 + y%2) >> 2)
			}
		}
		return full
	}
}

// repeatSamples fills dst with each sample two or four times over.
func repeatSamples(dst, samples []uint8) {
	if len(dst) == 2*len(samples) {
		for i, sample := range samples {
			binary.LittleEndian.PutUint16(dst[2*i:], uint16(sample)*0x0101)
		}
		return
	}
	for i := range dst {
		dst[i] = samples[i/4]
	}
}

// WithAlpha joins the planes and one of alpha.
func (p *Planar) WithAlpha(alpha []uint8, stride int) *image.NRGBA {
	out, read := image.NewNRGBA(p.Rect), p.Rows(p.Rect)
	for y := range p.Rect.Dy() {
		row := out.Pix[y*out.Stride:][:out.Stride]
		read(row, y)
		for x := range p.Rect.Dx() {
			row[4*x+3] = alpha[y*stride+x]
		}
	}
	return out
}
