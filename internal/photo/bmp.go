package photo

import (
	"bytes"
	"image"
)

func readBMPHeader(f *File) error {
	config, err := libraries[BMP].decodeConfig(bytes.NewReader(f.data))
	f.view, f.pixelMemory = wholeView(image.Pt(config.Width, config.Height)), 4
	return err
}

func decodeBMP(f *File) (image.Image, error) { return libraries[BMP].decode(bytes.NewReader(f.data)) }
