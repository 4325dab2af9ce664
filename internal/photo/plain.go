package photo

import (
	"bytes"
	"image"
	"image/draw"

	"beholder/internal/photo/codec"
)

// readPlain serves a format that has neither orientation nor profile, and whose decoder is in libraries.go.
func readPlain(pixelMemory float64) func([]byte) (*codec.Header, error) {
	return func(data []byte) (*codec.Header, error) {
		config, _, err := image.DecodeConfig(bytes.NewReader(data))
		h := &codec.Header{Size: image.Pt(config.Width, config.Height), PixelMemory: pixelMemory}
		h.Decode = func() (image.Image, error) {
			frame, err := decodeByLibrary(data)
			if err != nil {
				return nil, err
			}
			return onCanvas(frame, frame.Bounds().Min, h.Size), nil
		}
		return h, err
	}
}

func decodeByLibrary(data []byte) (image.Image, error) {
	img, _, err := image.Decode(bytes.NewReader(data))
	return img, err
}

// onCanvas places an animation's frame, which may cover only part of the picture. The rest is clear.
func onCanvas(frame image.Image, at, size image.Point) image.Image {
	canvas := image.Rectangle{Max: size}
	if frame.Bounds() == canvas {
		return frame
	}
	whole := image.NewRGBA(canvas)
	draw.Draw(whole, canvas.Add(at), frame, frame.Bounds().Min, draw.Src)
	return whole
}
