package raster

import (
	"fmt"
	"math"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo/codec"
)

// A Converter turns a row of each of three planes into pixels of four bytes.
type Converter func(dst, luma, cb, cr []uint8)

// Identity is the code point of the matrix whose planes are green, blue and red.
const Identity = 0

// lumaShares are those of red and blue, by the matrix's code point.
var lumaShares = map[int][2]float64{
	1: {0.2126, 0.0722}, 2: {0.299, 0.114}, 4: {0.30, 0.11}, 5: {0.299, 0.114},
	6: {0.299, 0.114}, 7: {0.212, 0.087}, 9: {0.2627, 0.0593},
}

// BT601 is the matrix of JPEG and, in the limited range, of WebP.
func BT601(fullRange bool) Converter { return newConverter(0.299, 0.114, fullRange) }

// ConverterOf follows a file's code points.
func ConverterOf(c codec.Colour) (Converter, error) {
	if c.Matrix == Identity && c.FullRange {
		return interleaveGBR, nil
	}
	shares, known := lumaShares[c.Matrix]
	if !known {
		return nil, codec.Unsupported(fmt.Sprintf("colour matrix %d", c.Matrix))
	}
	return newConverter(shares[0], shares[1], c.FullRange), nil
}

// newConverter takes the shares of red and blue in luma.
func newConverter(red, blue float64, fullRange bool) Converter {
	black, luma, chroma := int32(0), 1.0, 1.0
	if !fullRange {
		black, luma, chroma = 16, 255.0/219, 255.0/224
	}
	// libjpeg starts from five decimals, which decides the last bit of one factor of green.
	fixed := func(v float64) int32 { return int32(math.Round(math.Round(v*1e5) / 1e5 * (1 << 16))) }
	redCr, blueCb, green := 2*(1-red)*chroma, 2*(1-blue)*chroma, 1-red-blue
	m := kernel.ColourMatrix{
		Y: fixed(luma), RedCr: fixed(redCr), BlueCb: fixed(blueCb),
		GreenCb: fixed(-blueCb * blue / green), GreenCr: fixed(-redCr * red / green),
	}
	for i, tint := range []int32{m.RedCr, m.GreenCb + m.GreenCr, m.BlueCb} {
		m.Offsets[i] = 1<<15 - black*m.Y - 128*tint
	}
	return m.ToRGB
}

func interleaveGBR(dst, green, blue, red []uint8) {
	for x := range green {
		dst[4*x], dst[4*x+1], dst[4*x+2], dst[4*x+3] = red[x], green[x], blue[x], 0
	}
}
