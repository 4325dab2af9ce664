package tiff

import (
	"image"
	"image/color"
	"io"
	"slices"
)

// decode returns an image.Gray, Paletted, CMYK, NRGBA or, if alpha is premultiplied, RGBA.
func (p *picture) decode() (image.Image, error) {
	pix := make([]uint8, p.pixelBytes()*p.Size.X*p.Size.Y)
	if p.photometric == rgb || p.photometric == yCbCr {
		for i := 3; i < len(pix); i += 4 {
			pix[i] = 255
		}
	}
	rows := newRowDecoder(p, p.white())
	err := p.fill(pix, rows)
	if err == nil && rows.bitsSeen > p.white() { // the file misstates its range
		err = p.fill(pix, newRowDecoder(p, 1<<p.depth-1))
	}
	return p.image(pix), err
}

func (p *picture) fill(pix []uint8, rows *rowDecoder) error {
	open, perPlane := rows.open, p.grid.X*p.grid.Y
	if p.compression == jpeg {
		open = p.openJPEG
	}
	for block := range perPlane * p.samples / p.blockSamples {
		data := p.slice(p.offsets[block], p.byteCounts[block])
		if data == nil {
			return io.ErrUnexpectedEOF
		}
		corner := image.Pt(block%p.grid.X*p.blockSize.X, block%perPlane/p.grid.X*p.blockSize.Y)
		part := image.Rectangle{corner, corner.Add(p.blockSize)}.Intersect(image.Rectangle{Max: p.Size})
		read, err := open(data, part.Size())
		if err == nil {
			err = p.place(pix, part, block/perPlane, read)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *picture) pixelBytes() int {
	if colourChannels[p.photometric] == 1 && p.alphaSample == 0 {
		return 1
	}
	return 4
}

// place copies a block's colours and alpha into a part of the picture.
func (p *picture) place(pix []uint8, part image.Rectangle, firstSample int, read rowReader) error {
	pixelBytes, colours := p.pixelBytes(), colourChannels[p.photometric]
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row, step, err := read()
		if err != nil {
			return err
		}
		line := pix[(y*p.Size.X+part.Min.X)*pixelBytes:][:part.Dx()*pixelBytes]
		for i := range p.blockSamples {
			if sample := firstSample + i; sample < colours {
				copyChannel(line[sample:], pixelBytes, row[i:], step)
			} else if sample == p.alphaSample {
				copyChannel(line[3:], pixelBytes, row[i:], step)
			}
		}
	}
	return nil
}

func copyChannel(dst []uint8, dstStep int, src []uint8, srcStep int) {
	for to, from := 0, 0; to < len(dst); to, from = to+dstStep, from+srcStep {
		dst[to] = src[from]
	}
}

func (p *picture) image(pix []uint8) image.Image {
	bounds, stride := image.Rectangle{Max: p.Size}, p.pixelBytes()*p.Size.X
	if p.photometric == zeroIsWhite {
		for i := 0; i < len(pix); i += p.pixelBytes() {
			pix[i] = 255 - pix[i]
		}
	}
	switch {
	case p.photometric == inks:
		return &image.CMYK{Pix: pix, Stride: stride, Rect: bounds}
	case p.alphaSample == 0 && p.Grey:
		return &image.Gray{Pix: pix, Stride: stride, Rect: bounds}
	case p.alphaSample == 0 && p.photometric == paletted:
		var palette color.Palette
		for _, entry := range p.palette() {
			palette = append(palette, color.RGBA{entry[0], entry[1], entry[2], 255})
		}
		return &image.Paletted{Pix: pix, Stride: stride, Rect: bounds, Palette: palette}
	case colourChannels[p.photometric] == 1:
		palette := p.palette()
		for i := 0; i < len(pix); i += 4 {
			*(*[3]uint8)(pix[i:]) = palette[pix[i]]
		}
	}
	if p.premultiplied {
		return &image.RGBA{Pix: pix, Stride: stride, Rect: bounds}
	}
	return &image.NRGBA{Pix: pix, Stride: stride, Rect: bounds}
}

// palette gives the colour of each level of a picture that has one channel for it.
func (p *picture) palette() (colours [256][3]uint8) {
	stated, entries, full := p.numbers(tagColourMap), 1<<p.depth, 0xffff
	if !p.Grey && slices.Max(stated) <= 0xff { // written in 8 bits, which libtiff also allows for
		full = 0xff
	}
	for level := range colours {
		for c := range 3 {
			if p.Grey {
				colours[level][c] = uint8(level)
			} else if level < entries {
				colours[level][c] = nearestByte(stated[c*entries+level], full)
			}
		}
	}
	return colours
}

func nearestByte(sample, full int) uint8 { return uint8((255*sample + full/2) / full) }
