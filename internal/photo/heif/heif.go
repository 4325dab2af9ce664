// Package heif reads the container of HEIC and AVIF (ISO/IEC 23008-12): which
// coded tiles make the picture, and how it is to be shown. It decodes no pixels.
package heif

import (
	"bytes"
	"errors"
	"image"
	"math"
	"slices"

	"beholder/internal/photo/codec"
)

// A Picture is a file's primary item. Its Header lacks what depends on the decoder.
type Picture struct {
	codec.Header
	Grid *Grid
	// Alpha is the picture's transparency, or nil.
	Alpha         *Grid
	Premultiplied bool
}

// Brand returns "HEIC" or "AVIF" if a file's first box says so.
func Brand(data []byte) string {
	body := fields(data)
	size, name := body.next(4), body.name()
	for body = body.take(max(size-8, 0)); name == "ftyp" && len(body) > 0; {
		switch body.name() {
		case "avif", "avis":
			return "AVIF"
		case "heic", "heix":
			return "HEIC"
		}
	}
	return ""
}

// Read finds the primary picture. What it returns refers to data.
func Read(data []byte) (*Picture, error) {
	m, err := readMeta(data)
	if err != nil {
		return nil, err
	}
	p := &Picture{Premultiplied: len(m.primary.refersTo["prem"]) > 0}
	if p.Grid, err = readGrid(m.primary); err != nil {
		return nil, err
	}
	if alpha := m.primary.alpha(); alpha != nil {
		if p.Alpha, err = readGrid(alpha); err != nil {
			return nil, err
		}
	}
	p.Size, p.View, p.Grey = p.Grid.Size, codec.Whole(p.Grid.Size), p.Grid.Tiles[0].Grey
	p.Colour = codec.Colour{Primaries: codec.Unspecified, Transfer: codec.Unspecified, Matrix: codec.Unspecified}
	// Phones may describe colour on the tiles alone.
	if tiles := m.primary.refersTo["dimg"]; len(tiles) > 0 {
		p.readColour(tiles[0])
	}
	p.readColour(m.primary)
	return p, p.readView(m.primary)
}

// alpha passes over other auxiliary pictures, such as depth and gain maps.
func (it *item) alpha() *item {
	for _, auxiliary := range it.auxiliaries {
		kind := findBox(auxiliary.properties, "auxC")
		if bytes.Contains(kind, []byte(":alpha\x00")) || bytes.Contains(kind, []byte(":auxid:1\x00")) {
			return auxiliary
		}
	}
	return nil
}

func (p *Picture) readColour(from *item) {
	for _, property := range from.properties {
		switch body := property.body; property.name + " " + body.name() {
		case "colr prof", "colr rICC":
			p.Profile = body
		case "colr nclx":
			p.Colour = codec.Colour{
				Primaries: body.next(2), Transfer: body.next(2), Matrix: body.next(2), FullRange: body.next(1) >= 0x80,
			}
		}
	}
}

// readView applies the turns, mirrors and crops in their order.
func (p *Picture) readView(from *item) error {
	turns := []codec.Orientation{0, codec.Anticlockwise, codec.HalfTurn, codec.Clockwise}
	mirrors := []codec.Orientation{codec.Flipped, codec.Mirrored}
	for _, property := range from.properties {
		switch body := property.body; property.name {
		case "irot":
			p.View = p.View.Oriented(turns[body.next(1)&3])
		case "imir":
			p.View = p.View.Oriented(mirrors[body.next(1)&1])
		case "clap":
			kept := cleanAperture(body, p.View.Size).Intersect(image.Rectangle{Max: p.View.Size})
			if kept.Empty() {
				return errors.New("its crop lies outside it")
			}
			p.View = p.View.Cropped(kept)
		}
	}
	return nil
}

// cleanAperture reads four fractions: a size, and how far its centre lies from the picture's.
func cleanAperture(body fields, whole image.Point) image.Rectangle {
	fraction := func() float64 { return float64(int32(body.next(4))) / float64(max(body.next(4), 1)) }
	size := image.Pt(int(math.Round(fraction())), int(math.Round(fraction())))
	start := func(margins int) int { return int(math.Floor(fraction() + float64(margins)/2)) }
	corner := image.Pt(start(whole.X-size.X), start(whole.Y-size.Y))
	return image.Rectangle{corner, corner.Add(size)}
}

// AsStored returns a copy of a file that any viewer shows as its pixels are stored:
// not cropped, turned or mirrored, and with no colours to convert.
func AsStored(data []byte) ([]byte, error) {
	data = slices.Clone(data)
	m, err := readMeta(data)
	if err != nil {
		return nil, err
	}
	const sRGB = "\x00\x01\x00\x0d" // its primaries and transfer
	for _, link := range m.links {
		switch name, body := link.property.name, link.property.body; {
		case name == "colr" && body.name() == "nclx":
			copy(body, sRGB)
		case name == "colr", name == "clap", name == "irot", name == "imir":
			clear(link.index) // which means no property
		}
	}
	return data, nil
}
