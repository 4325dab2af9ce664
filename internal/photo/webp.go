package photo

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"iter"
	"slices"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
)

const riffHeader, chunkHeader = 12, 8

func riffChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(name string, body []byte) bool) {
		for data := data; len(data) >= chunkHeader; {
			end := chunkHeader + int(binary.LittleEndian.Uint32(data[4:]))
			if end > len(data) || !yield(string(data[:4]), data[chunkHeader:end]) {
				return
			}
			data = data[min(end+end%2, len(data)):]
		}
	}
}

func riffChunk(name string, body []byte) []byte {
	header := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body)))
	return slices.Concat(header, body, make([]byte, len(body)%2))
}

// pair24 reads two little-endian numbers of three bytes.
func pair24(b []byte) image.Point {
	return image.Pt(int(b[0])|int(b[1])<<8|int(b[2])<<16, int(b[3])|int(b[4])<<8|int(b[5])<<16)
}

func readWebP(data []byte) (*codec.Header, error) {
	if chunkHeader+int(binary.LittleEndian.Uint32(data[4:])) > len(data) {
		return nil, io.ErrUnexpectedEOF
	}
	h, frame := &codec.Header{PixelMemory: 10}, firstWebPFrame(data[riffHeader:], true)
	for name, body := range riffChunks(data[riffHeader:]) {
		switch {
		case name == "ICCP":
			h.Profile = body
		case name == "EXIF":
			h.Exif = append(h.Exif, body)
		case name == "VP8X" && len(body) >= 10:
			h.Size = pair24(body[4:]).Add(image.Pt(1, 1))
		}
	}
	if h.Size = cmp.Or(h.Size, frame.size); frame.size.X > h.Size.X || frame.size.Y > h.Size.Y {
		return nil, errors.New("its first frame is larger than its stated size")
	}
	h.Decode = func() (image.Image, error) { return frame.decode(h.Size) }
	return h, nil
}

type webpFrame struct {
	at, size      image.Point
	coding        string
	pixels, alpha []byte
}

func firstWebPFrame(chunks []byte, mayAnimate bool) (frame webpFrame) {
	for name, body := range riffChunks(chunks) {
		switch {
		case name == "ANMF" && len(body) >= 16 && mayAnimate:
			frame = firstWebPFrame(body[16:], false)
			frame.at = pair24(body).Mul(2)
			return frame
		case name == "ALPH":
			frame.alpha = body
		case name == "VP8 " && len(body) >= 10:
			width, height := binary.LittleEndian.Uint16(body[6:]), binary.LittleEndian.Uint16(body[8:])
			frame.size = image.Pt(int(width&0x3fff), int(height&0x3fff))
			frame.coding, frame.pixels = name, body
			return frame
		case name == "VP8L" && len(body) >= 5:
			bits := binary.LittleEndian.Uint32(body[1:])
			return webpFrame{size: image.Pt(int(bits&0x3fff)+1, int(bits>>14&0x3fff)+1), coding: name, pixels: body}
		}
	}
	return frame
}

// still wraps the frame as a file of its own, since the decoder reads no animations.
func (w webpFrame) still() []byte {
	var alpha []byte
	if w.alpha != nil {
		const hasAlpha = 0x10
		x, y := w.size.X-1, w.size.Y-1
		header := []byte{hasAlpha, 0, 0, 0, byte(x), byte(x >> 8), 0, byte(y), byte(y >> 8), 0}
		alpha = append(riffChunk("VP8X", header), riffChunk("ALPH", w.alpha)...)
	}
	return riffChunk("RIFF", slices.Concat([]byte("WEBP"), alpha, riffChunk(w.coding, w.pixels)))
}

func (w webpFrame) decode(canvas image.Point) (image.Image, error) {
	if w.pixels == nil {
		return nil, errors.New("it holds no picture")
	}
	img, err := decodeByLibrary(w.still())
	if err != nil {
		return nil, err
	}
	// The image package would take these limited-range planes for JPEG's.
	switch planes := img.(type) {
	case *image.NYCbCrA:
		img = (&raster.Planar{YCbCr: &planes.YCbCr, Convert: raster.BT601(false)}).WithAlpha(planes.A, planes.AStride)
	case *image.YCbCr:
		colours := &raster.Planar{YCbCr: planes, Convert: raster.BT601(false)}
		if img = colours; w.size != canvas {
			img = colours.WithAlpha(bytes.Repeat([]byte{255}, w.size.X), 0)
		}
	}
	return onCanvas(img, w.at, canvas), nil
}
