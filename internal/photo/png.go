package photo

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"image"
	"io"

	"beholder/internal/photo/codec"
)

const pngHasColour = 2 // a bit of the colour type

func readPNG(data []byte) (h *codec.Header, err error) {
	h = &codec.Header{Colour: codec.Colour{FullRange: true}}
	h.Decode = func() (image.Image, error) { return decodeByLibrary(data) }
	for rest := data[8:]; len(rest) >= 12 && err == nil; {
		end := 8 + int(binary.BigEndian.Uint32(rest))
		if end+4 > len(rest) {
			break
		}
		switch name, body := string(rest[4:8]), rest[8:end]; {
		case name == "IHDR" && len(body) == 13 && h.Size == image.Point{}:
			h.Size = image.Pt(int(binary.BigEndian.Uint32(body)), int(binary.BigEndian.Uint32(body[4:])))
			h.PixelMemory, h.Grey = pngPixelMemory(body[8], body[9], body[12] != 0), body[9]&pngHasColour == 0
		case name == "eXIf":
			h.Exif = append(h.Exif, body)
		case name == "cICP" && len(body) == 4:
			h.Colour = codec.Colour{Primaries: int(body[0]), Transfer: int(body[1]), FullRange: body[3] != 0}
		case name == "iCCP":
			h.Profile, err = inflateProfile(body)
		case name == "IEND" && !h.Colour.FullRange:
			return nil, codec.Unsupported("the limited range of levels that video uses")
		case name == "IEND":
			if h.Colour.Primaries+h.Colour.Transfer != 0 {
				h.Profile = nil // which is then only for older viewers
			}
			return h, nil
		}
		rest = rest[end+4:]
	}
	return nil, cmp.Or(err, io.ErrUnexpectedEOF)
}

func pngPixelMemory(depth, colourType byte, interlaced bool) float64 {
	const paletted = 3
	memory := 4.0 // grey too, since a later chunk can make it transparent
	if colourType == paletted {
		memory = 1
	}
	if depth == 16 {
		memory *= 2
	}
	if interlaced {
		memory *= 2
	}
	return memory
}

func inflateProfile(chunk []byte) ([]byte, error) {
	const largest = 16 << 20
	_, stream, _ := bytes.Cut(chunk, []byte{0, 0}) // the name's end, and the compression method
	inflated, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(inflated, largest))
}
