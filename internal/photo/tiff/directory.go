package tiff

import (
	"bytes"
	"encoding/binary"

	"beholder/internal/photo/codec"
)

// The tags that are read, from TIFF 6.0 and its supplements.
const (
	tagSubfileType     = 254
	tagWidth           = 256
	tagHeight          = 257
	tagBitsPerSample   = 258
	tagCompression     = 259
	tagPhotometric     = 262
	tagFillOrder       = 266
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagSamples         = 277
	tagRowsPerStrip    = 278
	tagStripByteCounts = 279
	tagMaxSampleValue  = 281
	tagPlanar          = 284
	tagGroup3Options   = 292
	tagPredictor       = 317
	tagColourMap       = 320
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileByteCounts  = 325
	tagSubDirectories  = 330
	tagInkSet          = 332
	tagExtraSamples    = 338
	tagSampleFormat    = 339
	tagJPEGTables      = 347
	tagProfile         = 34675
	tagDNGVersion      = 50706
)

// A file is a TIFF's bytes, with the way in which it writes numbers.
type file struct {
	data  []byte
	order binary.ByteOrder
	// wordSize is the bytes in an offset or a count: 4, or 8 in a BigTIFF.
	wordSize int
}

// A directory holds the tags of one picture.
type directory struct {
	file
	tags map[int]tagValue
	// cut tells that some of it lies beyond the end of the file.
	cut bool
}

type tagValue struct {
	bytes []byte
	width int // of one number
}

// typeWidths gives the bytes in one BYTE, SHORT, LONG, UNDEFINED, IFD, LONG8 or IFD8.
var typeWidths = map[int]int{1: 1, 3: 2, 4: 4, 7: 1, 13: 4, 16: 8, 18: 8}

// Orientation reads that tag from EXIF, which is a TIFF without pixels, or
// returns 0. Editors often leave EXIF partly broken, so nothing else matters.
func Orientation(exif []byte) codec.Orientation {
	return codec.Orientation(firstDirectory(bytes.TrimPrefix(exif, []byte("Exif\x00\x00"))).number(tagOrientation, 0))
}

func firstDirectory(data []byte) directory {
	const bigTIFF = 43
	f := file{data, binary.BigEndian, 4}
	if len(data) > 0 && data[0] == 'I' {
		f.order = binary.LittleEndian
	}
	if f.integer(f.slice(2, 2)) == bigTIFF {
		f.wordSize = 8
	}
	return f.directoryAt(f.integer(f.slice(f.wordSize, f.wordSize)))
}

func (f file) directoryAt(start int) directory {
	countSize, entrySize := map[int]int{4: 2, 8: 8}[f.wordSize], 4+2*f.wordSize
	count := f.slice(start, countSize)
	d := directory{f, map[int]tagValue{}, start == 0 || count == nil}
	for i := range f.integer(count) {
		entry := f.slice(start+countSize+i*entrySize, entrySize)
		if entry == nil {
			d.cut = true
			break
		}
		width := typeWidths[f.integer(entry[2:4])]
		size, value := width*f.integer(entry[4:][:f.wordSize]), entry[4+f.wordSize:]
		if size > f.wordSize {
			value = f.slice(f.integer(value), size)
		}
		if value == nil {
			d.cut = true
		} else if size > 0 {
			d.tags[f.integer(entry[:2])] = tagValue{value[:size], width}
		}
	}
	return d
}

// slice returns nil unless all of the bytes are there.
func (f file) slice(start, length int) []byte {
	if start < 0 || length < 0 || start > len(f.data) || length > len(f.data)-start {
		return nil
	}
	return f.data[start:][:length]
}

// integer reads one number, and keeps it small enough to be multiplied.
func (f file) integer(number []byte) int {
	switch len(number) {
	case 1:
		return int(number[0])
	case 2:
		return int(f.order.Uint16(number))
	case 4:
		return int(f.order.Uint32(number))
	case 8:
		return int(min(f.order.Uint64(number), 1<<48))
	}
	return 0
}

// numbers returns all of a tag's values.
func (d directory) numbers(tag int) (all []int) {
	value := d.tags[tag]
	for rest := value.bytes; len(rest) > 0; rest = rest[value.width:] {
		all = append(all, d.integer(rest[:value.width]))
	}
	return all
}

// number returns a tag's first value.
func (d directory) number(tag, otherwise int) int {
	if value, present := d.tags[tag]; present {
		return d.integer(value.bytes[:value.width])
	}
	return otherwise
}
