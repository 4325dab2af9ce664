// Package tiff reads the first picture of a TIFF or BigTIFF file, at 8 bits.
//
// Libraries undo most compressions. The layout is read here because none of Go's
// TIFF packages follows fill order, extra channels and separate planes, and
// because a row at a time lets a scan saved as one strip take no extra memory.
package tiff

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"beholder/internal/photo/codec"
)

// Values of tagPhotometric.
const (
	zeroIsWhite = 0
	zeroIsBlack = 1
	rgb         = 2
	paletted    = 3
	inks        = 5
	yCbCr       = 6
	colourArray = 32803
	linearRaw   = 34892
)

// Values of tagExtraSamples. Any other channel, such as a selection saved by Photoshop, is not shown.
const premultipliedAlpha, straightAlpha = 1, 2

// colourChannels go by tagPhotometric.
var colourChannels = map[int]int{zeroIsWhite: 1, zeroIsBlack: 1, paletted: 1, rgb: 3, yCbCr: 3, inks: 4}

// A picture is what a file's header says.
type picture struct {
	codec.Header
	directory
	photometric, compression int
	depth, samples           int
	alphaSample              int // 0 for none
	premultiplied            bool

	// Pixels come in blocks, which are strips or tiles, of all the samples or of one.
	blockSize, grid     image.Point // the grid counts them across and down
	blockSamples        int
	offsets, byteCounts []int
}

// Read reads the header, and keeps data.
func Read(data []byte) (*codec.Header, error) {
	d := firstDirectory(data)
	switch {
	case d.isRaw():
		return nil, codec.ErrRaw
	case d.cut:
		return nil, io.ErrUnexpectedEOF
	case d.number(tagSubfileType, 0)&1 != 0:
		return nil, codec.Unsupported("its first picture is only a thumbnail")
	}
	p := &picture{
		directory:   d,
		photometric: d.number(tagPhotometric, zeroIsWhite),
		compression: d.number(tagCompression, uncompressed),
		depth:       d.number(tagBitsPerSample, 1),
		samples:     d.number(tagSamples, 1),
	}
	p.Header = codec.Header{
		Size:    image.Pt(d.number(tagWidth, 0), d.number(tagHeight, 0)),
		Exif:    [][]byte{data},
		Grey:    p.photometric == zeroIsWhite || p.photometric == zeroIsBlack,
		Deep:    p.depth > 8,
		Profile: d.tags[tagProfile].bytes,
		Decode:  p.decode,
	}
	if err := cmp.Or(p.readChannels(), p.checkCoding(), p.readBlocks()); err != nil {
		return nil, err
	}
	p.PixelMemory = float64(p.pixelBytes()) + p.blockMemory()/codec.Area(p.Size)
	return &p.Header, nil
}

func (d directory) isRaw() bool {
	const mostPictures = 8
	holdsSensorData := func(d directory) bool {
		photometric := d.number(tagPhotometric, 0)
		return photometric == colourArray || photometric == linearRaw || d.number(tagDNGVersion, 0) != 0
	}
	starts := d.numbers(tagSubDirectories)
	for _, start := range starts[:min(len(starts), mostPictures)] {
		if holdsSensorData(d.directoryAt(start)) {
			return true
		}
	}
	// Canon's first picture is a JPEG of full size, and it signs the file after the header.
	return holdsSensorData(d) || string(d.slice(8, 4)) == "CR\x02\x00"
}

func (p *picture) readChannels() error {
	const cmyk, mostSamples = 1, 64
	colours := colourChannels[p.photometric]
	switch {
	case colours == 0, p.photometric == inks && p.number(tagInkSet, cmyk) != cmyk:
		return codec.Unsupported("colours other than grey, RGB and CMYK, such as Lab")
	case p.photometric == yCbCr && p.compression != jpeg:
		return codec.Unsupported("YCbCr without JPEG compression")
	case p.samples < colours || p.samples > mostSamples:
		return errors.New("it has the wrong number of channels")
	case p.photometric == paletted && (p.depth > 8 || len(p.numbers(tagColourMap)) < 3<<p.depth):
		return errors.New("its palette is not whole")
	}
	extras := p.numbers(tagExtraSamples)
	if extras == nil && p.photometric == rgb && p.samples == 4 {
		extras = []int{straightAlpha} // as OpenCV leaves it unsaid
	}
	for i, kind := range slices.Backward(extras[:min(len(extras), p.samples-colours)]) {
		if kind == premultipliedAlpha || kind == straightAlpha {
			p.alphaSample, p.premultiplied = colours+i, kind == premultipliedAlpha
		}
	}
	if p.alphaSample != 0 && (p.photometric == inks || p.photometric == paletted && p.depth < 8) {
		return codec.Unsupported("transparency with CMYK or a short palette")
	}
	return nil
}

func (p *picture) checkCoding() error {
	const unsigned = 1
	differs := func(depth int) bool { return depth != p.depth }
	switch predictor := p.predictor(); {
	case p.number(tagSampleFormat, unsigned) != unsigned:
		return codec.Unsupported("floating-point or signed values, which have no set black and white")
	case p.depth < 1 || p.depth > 16 || slices.ContainsFunc(p.numbers(tagBitsPerSample), differs):
		return codec.Unsupported(fmt.Sprintf("%v bits a channel", p.numbers(tagBitsPerSample)))
	case predictor > differences, predictor == differences && p.depth%8 != 0:
		return codec.Unsupported(fmt.Sprintf("predictor %d at %d bits", predictor, p.depth))
	case p.isFax() && p.depth*p.samples != 1:
		return errors.New("it has a fax's compression, but is not black and white")
	case p.compression == jpeg && p.depth != 8, !slices.Contains(compressions, p.compression):
		return codec.Unsupported(fmt.Sprintf("compression %d at %d bits", p.compression, p.depth))
	}
	return nil
}

func (p *picture) readBlocks() error {
	const separatePlanes, largestSide, mostPadding = 2, 1 << 24, 4096
	p.blockSize = image.Pt(p.Size.X, min(p.number(tagRowsPerStrip, p.Size.Y), p.Size.Y))
	p.offsets, p.byteCounts = p.numbers(tagStripOffsets), p.numbers(tagStripByteCounts)
	if width := p.number(tagTileWidth, 0); width != 0 {
		p.blockSize = image.Pt(width, p.number(tagTileHeight, 0))
		p.offsets, p.byteCounts = p.numbers(tagTileOffsets), p.numbers(tagTileByteCounts)
	}
	if min(p.blockSize.X, p.blockSize.Y) < 1 || max(p.Size.X, p.Size.Y) > largestSide ||
		max(p.blockSize.X-p.Size.X, p.blockSize.Y-p.Size.Y) > mostPadding {
		return errors.New("it states no possible size")
	}
	p.blockSamples = p.samples
	if p.number(tagPlanar, 0) == separatePlanes {
		p.blockSamples = 1
	}
	p.grid = codec.Cover(p.Size, p.blockSize)
	if min(len(p.offsets), len(p.byteCounts)) < p.grid.X*p.grid.Y*p.samples/max(p.blockSamples, 1) {
		return errors.New("it lists too few strips or tiles")
	}
	return nil
}

// white is the brightest sample. Cameras of 10 to 14 bits store theirs in 16, and say so in MaxSampleValue.
// A value there that is not the top of some number of bits only describes this picture's samples.
func (p *picture) white() int {
	full := 1<<p.depth - 1
	if stated := p.number(tagMaxSampleValue, full); stated >= 255 && stated < full && stated&(stated+1) == 0 {
		return stated
	}
	return full
}

// blockMemory estimates the bytes that reading a block takes.
func (p *picture) blockMemory() float64 {
	const jpegPixelBytes, faxPixelBytes, decompressorBytes = 12, 0.125, 64 << 10
	bytes := float64(3*p.blockSize.X*p.blockSamples + decompressorBytes)
	if p.compression == jpeg {
		bytes += jpegPixelBytes * codec.Area(p.blockSize)
	} else if p.isFax() {
		bytes += faxPixelBytes * codec.Area(p.blockSize)
	}
	return bytes
}
