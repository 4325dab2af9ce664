package tiff

import (
	"bytes"
	"errors"
	"image"
	"slices"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/fastjpeg"
	"beholder/internal/photo/raster"
)

// openJPEG makes a block a whole JPEG. Its tables are kept once for all blocks,
// and only the TIFF's tags say that its components are not luma and chroma.
func (p *picture) openJPEG(data []byte, size image.Point) (rowReader, error) {
	const (
		start, end    = "\xff\xd8", "\xff\xd9"
		untransformed = "\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"
	)
	header := []byte(start)
	if p.photometric != yCbCr && p.blockSamples > 1 {
		header = append(header, untransformed...)
	}
	tables := bytes.TrimSuffix(bytes.TrimPrefix(p.tags[tagJPEGTables].bytes, header[:2]), []byte(end))
	block, err := fastjpeg.Read(slices.Concat(header, tables, bytes.TrimPrefix(data, header[:2])))
	switch {
	case err != nil:
		return nil, err
	case codec.Area(block.Size) > 4*codec.Area(p.blockSize):
		return nil, codec.ErrStatedSize
	case block.Size.X < size.X || block.Size.Y < size.Y || p.blockSamples > 4:
		return nil, errors.New("a strip or tile holds too little")
	}
	img, err := block.Decode()
	if err != nil {
		return nil, err
	}
	var pixels raster.Raster
	if inks, ok := img.(*image.CMYK); ok {
		// The decoder has inverted them, as a JPEG file's inks must be.
		for i, ink := range inks.Pix {
			inks.Pix[i] = 255 - ink
		}
		pixels = (*raster.Interleaved)(inks)
	} else if pixels, _, err = raster.Flatten(img, nil); err != nil {
		return nil, err
	}
	read, row, y := pixels.Rows(image.Rectangle{Max: size}), make([]uint8, 4*size.X), -1
	return func() ([]uint8, int, error) {
		y++
		read(row, y)
		return row, 4, nil
	}, nil
}
