package photo

import (
	"beholder/internal/photo/codec"
	"beholder/internal/photo/heif"
)

// readAVIF gives no decoder. Every browser has one, so the page need not fetch another.
func readAVIF(data []byte) (*codec.Header, error) {
	p, err := heif.Read(data)
	if err != nil {
		return nil, err
	}
	p.PixelMemory = 4 // a copy of the browser's pixels
	return &p.Header, nil
}
