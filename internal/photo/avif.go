//go:build !js

package photo

import (
	"bytes"
	"image"

	"github.com/gen2brain/avif"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/heif"
)

func readAVIF(data []byte) (*codec.Header, error) {
	p, err := heif.Read(data)
	if err != nil {
		return nil, err
	}
	// As measured at 12 megapixels. libavif runs in a wasm machine, whose memory is copied each time that it grows.
	p.PixelMemory = 72
	p.Decode = func() (image.Image, error) {
		img, err := avif.Decode(bytes.NewReader(data))
		// The package reports a frame that fails to decode as a clear picture.
		if err == nil && p.Alpha == nil && !p.Grid.Tiles[0].HasAlpha && hasTransparency(img) {
			return nil, codec.ErrPixels
		}
		return img, err
	}
	return &p.Header, nil
}
