//go:build js

package main

import (
	"fmt"
	"image"
	"math"
	"runtime"

	"beholder/internal/photo"
	"beholder/internal/photo/hevc"
	"beholder/wasm/message"
)

// A decoding worker holds one photo at a time: first its file, then its picture.
var (
	file    *photo.File
	picture *photo.Picture
)

// A header lets the page plan the decoding.
type header struct {
	Format string
	Memory int64 // bytes that decoding will take
	// ForBrowser is the file to have the browser decode, or empty if this program can.
	ForBrowser []byte
}

func openFile(data []byte) (_ header, err error) {
	if file, err = photo.Open(data); err != nil {
		return header{}, err
	}
	forBrowser, err := file.ForBrowser()
	return header{file.Format, file.Memory(), forBrowser}, err
}

type size struct{ Width, Height int }

func decodeFile(r struct {
	Decoder []byte          `json:"decoder,omitempty"` // hevc.wasm, for a HEIC
	Pixels  *message.Pixels // the browser's, if the header asked for them
}) (whole size, err error) {
	if len(r.Decoder) > 0 {
		hevc.Load(r.Decoder)
	}
	if p := r.Pixels; p != nil {
		picture, err = file.FromRGBA(p.Data, p.Width, p.Height)
	} else {
		picture, err = file.Decode()
	}
	if err == nil {
		whole.Width, whole.Height = picture.Size()
	}
	return whole, err
}

func pictureInput(r struct {
	Resize photo.Resize
	Crop   *crop
}) ([]byte, error) {
	if r.Resize != photo.Bicubic && r.Resize != photo.Nearest {
		return nil, fmt.Errorf("resize must be %q or %q", photo.Bicubic, photo.Nearest)
	}
	part, err := r.Crop.of(picture)
	if err != nil {
		return nil, err
	}
	return part.Input(r.Resize)[:], nil
}

func picturePixels(r struct {
	LongestSide float64
	Crop        *crop
}) (message.Pixels, error) {
	part, err := r.Crop.of(picture)
	if err != nil {
		return message.Pixels{}, err
	}
	width, height := part.Size()
	factor := min(1, r.LongestSide/float64(max(width, height)))
	return message.PixelsOf(part.Scaled(round(factor*float64(width)), round(factor*float64(height)))), nil
}

// closePicture frees the photo now, so that the next one reuses its memory.
func closePicture(none) (none, error) {
	file, picture = nil, nil
	runtime.GC()
	return none{}, nil
}

// A crop is a rectangle in the pixels of the upright photo, or nil for all of it.
type crop struct{ X, Y, Width, Height float64 }

func (c *crop) of(whole *photo.Picture) (*photo.Picture, error) {
	if c == nil {
		return whole, nil
	}
	corner := image.Pt(round(c.X), round(c.Y))
	region := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(round(c.Width), round(c.Height)))}
	if width, height := whole.Size(); !region.Overlaps(image.Rect(0, 0, width, height)) {
		return nil, fmt.Errorf("the crop holds none of the photo, which is %d x %d pixels", width, height)
	}
	return whole.Crop(region), nil
}

func round(x float64) int { return int(math.Round(x)) }
