// Package fastjpeg decodes the JPEGs that cameras, phones and websites write: 8
// bits, grey or YCbCr, in one scan or progressive. It runs on generated kernels
// and gives libjpeg's pixels. Any other JPEG, and any fault, is left to image/jpeg.
package fastjpeg

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"slices"
	"strings"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
)

const batchBlocks = kernel.BatchBlocks

// A file is a JPEG, as far as it has been read.
type file struct {
	codec.Header
	profileParts [256][]byte
	components   []*component
	progressive  bool
	subsampled   bool
	otherColours bool // than grey or YCbCr, perhaps
	wideNumbers  bool // its samples or steps have more than 8 bits

	codes           map[byte]huffman
	steps           map[byte]*kernel.Quantization
	restartInterval int
	scan            []byte // the header of the current one
	rest            []byte // what follows it
}

// A component is one of Y, Cb and Cr.
type component struct {
	id, stepsID byte
	sampling    image.Point // blocks in a unit
	steps       *kernel.Quantization
	dc, ac      huffman // in the current scan
	lastDC      int16
	batches     [2]kernel.BlockBatch // for each row of blocks in a unit
	blocks      []block              // of a progressive file, row by row
	pixels      *image.Gray
}

// Read reads a JPEG's header.
func Read(data []byte) (*codec.Header, error) {
	f, err := open(data)
	f.Decode = func() (image.Image, error) { return decode(data) }
	return &f.Header, err
}

// open reads as far as the first scan.
func open(data []byte) (*file, error) {
	f := &file{rest: data, codes: map[byte]huffman{}, steps: map[byte]*kernel.Quantization{}}
	for f.scan == nil {
		if _, err := f.readSegment(); err != nil {
			return f, err
		}
	}
	if len(f.codes) == 0 {
		return f, codec.Unsupported("a video frame without Huffman tables")
	}
	if f.otherColours {
		f.PixelMemory += 4 // RGB and CMYK are copied out of their planes
	}
	f.Profile = bytes.Join(f.profileParts[:], nil)
	return f, nil
}

const endOfImage = "\xff\xd9"

func decode(data []byte) (image.Image, error) {
	f, err := open(data)
	if err != nil {
		return nil, err
	}
	scans, restarts := f.rest, f.restartInterval > 0
	if img := f.decodeQuickly(); img != nil {
		return img, nil
	}
	ends := bytes.Contains(scans, []byte(endOfImage))
	var source io.Reader = bytes.NewReader(data)
	if !f.progressive {
		// Some cameras leave out the end marker. A scan that stops early fails all the same.
		source = io.MultiReader(source, strings.NewReader(endOfImage))
	} else if ends && f.subsampled && restarts {
		// image/jpeg would miscount the blocks between these restarts.
		return nil, codec.Unsupported("progressive with restart markers, and either damaged or in rare colours")
	}
	img, err := jpeg.Decode(source)
	if !ends && errors.As(err, new(jpeg.FormatError)) {
		return nil, io.ErrUnexpectedEOF
	}
	return img, err
}

// decodeQuickly returns an *image.YCbCr or *image.Gray, or nil.
func (f *file) decodeQuickly() image.Image {
	if !f.isCommon() {
		return nil
	}
	luma := f.components[0]
	units := codec.Cover(f.Size, luma.sampling.Mul(8))
	for _, c := range f.components {
		batches := codec.Cover(image.Pt(units.X*c.sampling.X, units.Y*c.sampling.Y), image.Pt(batchBlocks, 1))
		c.pixels, c.steps = image.NewGray(image.Rect(0, 0, 8*batchBlocks*batches.X, 8*batches.Y)), f.steps[c.stepsID]
		c.pixels.Rect.Max = f.Size
	}
	switch {
	case f.progressive && !f.readProgression(units), !f.progressive && !f.readBaseline(units):
		return nil
	case f.Grey:
		return luma.pixels
	}
	return raster.Join(luma.pixels, f.components[1].pixels, f.components[2].pixels, luma.sampling)
}

// isCommon asks for luma, and perhaps chroma with one block in a unit.
func (f *file) isCommon() bool {
	for i, c := range f.components {
		known := c.sampling == image.Pt(1, 1) || i == 0 && slices.Contains(raster.ChromaFactors, c.sampling)
		if !known || f.steps[c.stepsID] == nil {
			return false
		}
	}
	return (f.Grey || len(f.components) == 3) && !f.otherColours && !f.wideNumbers
}

// members lists the components of the current scan, and gives them its codes. It returns nil for a faulty header.
func (f *file) members() (members []*component) {
	const acClass = 0x10
	if len(f.scan) == 0 || len(f.scan) != 4+2*int(f.scan[0]) {
		return nil
	}
	for entry := range slices.Chunk(f.scan[1:len(f.scan)-3], 2) {
		isMeant := func(c *component) bool { return c.id == entry[0] && !slices.Contains(members, c) }
		i := slices.IndexFunc(f.components, isMeant)
		if i < 0 {
			return nil
		}
		c := f.components[i]
		c.dc, c.ac, c.lastDC = f.codes[entry[1]>>4], f.codes[acClass|entry[1]&15], 0
		members = append(members, c)
	}
	return members
}

// transform turns a batch into the pixels that hold a block.
func (c *component) transform(batch *kernel.BlockBatch, x, y int) {
	batch.InverseDCT(c.pixels.Pix[c.pixels.PixOffset(8*(x-x%batchBlocks), 8*y):], c.pixels.Stride, c.steps)
}
