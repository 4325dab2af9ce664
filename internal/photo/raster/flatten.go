package raster

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"

	"beholder/internal/photo/codec"
)

// A Profile converts pixels of four bytes to sRGB, in place. It leaves the fourth byte as it is, and is nil for sRGB.
type Profile func(pix []uint8)

// Flatten makes a decoder's image an opaque raster, in place. It returns
// the profile that is still to be applied: transparent pixels need theirs
// before they meet the white background, and all others can wait for the resize.
func Flatten(img image.Image, p Profile) (Raster, Profile, error) {
	switch img := img.(type) {
	case *Planar:
		return img, p, nil
	case *image.YCbCr:
		return &Planar{YCbCr: img, Convert: BT601(true)}, p, nil
	case *image.Gray:
		return Grey(img.Pix, img.Stride), p, nil
	case *image.Gray16:
		return Grey(toBytes(img.Pix), img.Stride/2), p, nil
	case *image.Paletted:
		return flattenPalette(img, p), nil, nil
	case *image.CMYK:
		if p == nil {
			inksToRGB(img.Pix)
		}
		return (*Interleaved)(img), p, nil
	case *image.NRGBA64:
		return Flatten(&image.NRGBA{Pix: toBytes(img.Pix), Stride: img.Stride / 2, Rect: img.Rect}, p)
	case *image.RGBA64:
		return Flatten(&image.RGBA{Pix: toBytes(img.Pix), Stride: img.Stride / 2, Rect: img.Rect}, p)
	case *image.RGBA:
		if img.Opaque() {
			return (*Interleaved)(img), p, nil
		}
		unpremultiply(img.Pix)
		return Flatten((*image.NRGBA)(img), p)
	case *image.NRGBA:
		if img.Opaque() {
			return (*Interleaved)(img), p, nil
		}
		overWhite(img.Pix, p)
		return (*Interleaved)(img), nil, nil
	}
	return nil, nil, codec.Unsupported(fmt.Sprintf("the pixel layout %T", img))
}

func flattenPalette(img *image.Paletted, p Profile) Raster {
	flat := &indexed{pix: img.Pix, stride: img.Stride}
	for i, entry := range img.Palette[:min(len(img.Palette), 256)] {
		c, _ := color.NRGBAModel.Convert(entry).(color.NRGBA)
		copy(flat.palette[4*i:], []uint8{c.R, c.G, c.B, c.A})
	}
	overWhite(flat.palette[:], p)
	return flat
}

// toBytes scales big-endian 16-bit samples to bytes, in place.
func toBytes(pix []uint8) []uint8 {
	for i := range len(pix) / 2 {
		pix[i] = uint8((uint32(binary.BigEndian.Uint16(pix[2*i:])) + 128) / 257)
	}
	return pix[:len(pix)/2]
}

func unpremultiply(pix []uint8) {
	for ; len(pix) >= 4; pix = pix[4:] {
		if alpha := int(pix[3]); alpha != 0 && alpha != 255 {
			for i, c := range pix[:3] {
				pix[i] = Clip((int(c)*255 + alpha/2) / alpha)
			}
		}
	}
}

// overWhite converts pixels with straight alpha to sRGB and lays them on white.
func overWhite(pix []uint8, p Profile) {
	if p != nil {
		p(pix)
	}
	for ; len(pix) >= 4; pix = pix[4:] {
		if alpha := uint32(pix[3]); alpha != 255 {
			for i, c := range pix[:3] {
				pix[i] = uint8((uint32(c)*alpha + 255*(255-alpha) + 127) / 255)
			}
		}
	}
}

// inksToRGB is Pillow's conversion, for CMYK that names no profile.
func inksToRGB(pix []uint8) {
	for ; len(pix) >= 4; pix = pix[4:] {
		for i, ink := range pix[:3] {
			pix[i] = uint8((uint32(255-ink)*uint32(255-pix[3]) + 127) / 255)
		}
	}
}
