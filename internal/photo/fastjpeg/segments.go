package fastjpeg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo/codec"
)

// JPEG's markers, from table B.1 of ITU-T T.81.
const (
	markerBaseline     = 0xc0
	markerProgressive  = 0xc2
	markerHuffman      = 0xc4
	markerLastFrame    = 0xcf
	markerFirstRestart = 0xd0
	markerStart        = 0xd8
	markerEnd          = 0xd9
	markerScan         = 0xda
	markerQuantization = 0xdb
	markerRestarts     = 0xdd
	markerExif         = 0xe1
	markerProfile      = 0xe2
	markerAdobe        = 0xee
)

func number(data []byte) int { return int(binary.BigEndian.Uint16(data)) }

// nextSegment skips stray bytes and padding on its way, as libjpeg does.
func (f *file) nextSegment() (marker byte, body []byte, err error) {
	for ; len(f.rest) >= 2; f.rest = f.rest[1:] {
		marker = f.rest[1]
		if f.rest[0] != 0xff || marker == 0 || marker == 0xff || markerFirstRestart <= marker && marker <= markerStart {
			continue
		}
		if f.rest = f.rest[2:]; marker == markerEnd {
			return marker, nil, nil
		}
		if len(f.rest) < 2 || number(f.rest) < 2 || number(f.rest) > len(f.rest) {
			break
		}
		body, f.rest = f.rest[2:number(f.rest)], f.rest[number(f.rest):]
		return marker, body, nil
	}
	return 0, nil, io.ErrUnexpectedEOF
}

// readSegment takes in what the next segment says.
func (f *file) readSegment() (marker byte, err error) {
	marker, body, err := f.nextSegment()
	starts := func(prefix string, more int) bool {
		return len(body) >= len(prefix)+more && bytes.HasPrefix(body, []byte(prefix))
	}
	switch {
	case marker == markerScan:
		f.scan = body
	case marker == markerHuffman:
		f.readCodes(body)
	case marker == markerQuantization:
		f.readSteps(body)
	case marker == markerRestarts && len(body) == 2:
		f.restartInterval = number(body)
	case markerBaseline <= marker && marker <= markerProgressive:
		err = f.readFrame(body, marker == markerProgressive)
	case markerProgressive < marker && marker <= markerLastFrame:
		err = codec.Unsupported("lossless, hierarchical or arithmetic coding")
	case marker == markerAdobe && starts("Adobe", 8) && body[12] == 0:
		f.otherColours = true
	case marker == markerExif && starts("Exif\x00\x00", 0):
		f.Exif = append(f.Exif, body)
	case marker == markerProfile && starts("ICC_PROFILE\x00", 2):
		f.profileParts[body[12]] = body[14:]
	}
	return marker, err
}

func (f *file) readFrame(frame []byte, progressive bool) error {
	if f.components != nil || len(frame) < 9 || len(frame) != 6+3*int(frame[5]) {
		return errors.New("bad frame header")
	}
	f.Size, f.Grey, f.progressive = image.Pt(number(frame[3:]), number(frame[1:])), frame[5] == 1, progressive
	f.wideNumbers = f.wideNumbers || frame[0] != 8
	f.otherColours = f.otherColours || frame[5] > 3 || frame[6] == 'R'
	blocks, most := 0, 1
	for stated := range slices.Chunk(frame[6:], 3) {
		c := &component{id: stated[0], sampling: image.Pt(int(stated[1]>>4), int(stated[1]&15)), stepsID: stated[2]}
		if f.Grey {
			c.sampling = image.Pt(1, 1) // whatever it states
		}
		f.components = append(f.components, c)
		blocks, most = blocks+c.sampling.X*c.sampling.Y, max(most, c.sampling.X*c.sampling.Y)
	}
	f.PixelMemory, f.subsampled = float64(blocks)/float64(most), most > 1
	if progressive {
		f.PixelMemory *= 1 + 4 // every coefficient too, which image/jpeg keeps as an int32
	}
	return nil
}

// A huffman table holds the number of codes of 1 to 16 bits, and the value of each code in order.
type huffman struct {
	counts [16]uint8
	values []uint8
}

func (f *file) readCodes(tables []byte) {
	const header = 1 + 16
	for len(tables) >= header {
		counts, end := [16]uint8(tables[1:]), header
		for _, count := range counts {
			end += int(count)
		}
		if end > len(tables) {
			return
		}
		f.codes[tables[0]], tables = huffman{counts, tables[header:end]}, tables[end:]
	}
}

func (f *file) readSteps(tables []byte) {
	for table := range slices.Chunk(tables, 1+64) {
		// A table of 16-bit steps has a number above 15.
		if f.wideNumbers = f.wideNumbers || len(table) < 1+64 || table[0] > 15; !f.wideNumbers {
			f.steps[table[0]] = kernel.NewQuantization((*[64]uint8)(table[1:]))
		}
	}
}
