package photo

import (
	"bytes"
	"encoding/binary"
	"math"
	"sync"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
)

const errProfile codec.Refusal = "its colour profile is damaged, so its colours are unknown; save it again as sRGB"

// parseProfile converts by the relative colorimetric intent, and clips. It returns nil for sRGB. As in browsers,
// it does so too for a profile left over from a conversion from grey, or to or from CMYK, which cannot apply.
func parseProfile(data []byte, grey, inks bool) (p raster.Profile, err error) {
	defer func() {
		if recover() != nil || err != nil {
			p, err = nil, errProfile
		}
	}()
	if !tagsFit(data) {
		return nil, errProfile
	}
	parsed, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	space := parsed.Header.DataColorSpace
	if inks != (space == icc.ColorSpaceCMYK) || space == icc.ColorSpaceGray && !grey || parsed.IsSRGB() {
		return nil, nil
	}
	const intent = icc.RelativeColorimetricRenderingIntent
	channels := len(space.BlackPoint())
	if channels == 3 && !parsed.TagTable.Has(icc.AToB0TagSignature) && !parsed.TagTable.Has(icc.AToB1TagSignature) {
		toXYZ, err := parsed.CreateTransformerToPCS(intent, channels, true)
		if err != nil {
			return nil, err
		}
		return newMatrixProfile(toXYZ.Transform, &xyzToSRGB).toSRGB, nil
	}
	pipeline, err := parsed.CreateTransformerToSRGB(intent, false, channels, true, false, true)
	if err != nil {
		return nil, err
	}
	p = func(pix []uint8) { runPipeline(pipeline, channels, pix) }
	// A table that is too short fails at one of its corners: better here than in a resize.
	p([]uint8{0, 0, 0, 0, 255, 255, 255, 255})
	return p, nil
}

// tagsFit checks the counts that the library allocates by.
func tagsFit(data []byte) bool {
	const tableStart, entrySize = 132, 12
	if len(data) < tableStart {
		return false
	}
	number := func(at int) int { return int(binary.BigEndian.Uint32(data[at:])) }
	end := tableStart + entrySize*number(tableStart-4)
	if end > len(data) {
		return false
	}
	for entry := tableStart; entry < end; entry += entrySize {
		if number(entry+4)+number(entry+8) > len(data) {
			return false
		}
	}
	return true
}

// runPipeline takes every pixel through all of the library's steps.
func runPipeline(pipeline *icc.Pipeline, channels int, pix []uint8) {
	var in, out [4]float64
	var last [4]uint8
	for i := 0; i < len(pix); i += 4 {
		if current := [4]uint8(pix[i:]); i == 0 || current != last {
			for c, level := range current[:channels] {
				in[c] = float64(level) / 255
			}
			pipeline.TransformGeneral(out[:], in[:])
			last = current
		}
		for c, value := range out[:3] {
			pix[i+c] = raster.Clip(int(value*255 + 0.5))
		}
	}
}

// linearOne is full intensity in a matrixProfile's sums.
const linearOne = 1 << 22

// A matrixProfile is three curves and a matrix, as cameras and phones write.
// Light adds up, so it holds the linear sRGB of each level of each channel,
// which takes the place of six powers a pixel.
type matrixProfile [3][256][3]int32

// xyzToSRGB inverts the colorants of the sRGB profile, which are relative to D50.
var xyzToSRGB = [3][3]float64{
	{3.1338561, -1.6168667, -0.4906146},
	{-0.9787684, 1.9161415, 0.0334540},
	{0.0719453, -0.2289914, 1.4052427},
}

// newMatrixProfile tabulates toLinear followed by matrix, which ends in linear sRGB.
func newMatrixProfile(toLinear func(r, g, b float64) (x, y, z float64), matrix *[3][3]float64) *matrixProfile {
	p := new(matrixProfile)
	x0, y0, z0 := toLinear(0, 0, 0)
	for channel := range p {
		for level := range 256 {
			var in [3]float64
			in[channel] = float64(level) / 255
			x, y, z := toLinear(in[0], in[1], in[2])
			// The three entries of a pixel hold black three times; it should count once.
			x, y, z = x-x0*2/3, y-y0*2/3, z-z0*2/3
			for out, row := range matrix {
				p[channel][level][out] = int32(math.Round((row[0]*x + row[1]*y + row[2]*z) * linearOne))
			}
		}
	}
	return p
}

func (p *matrixProfile) toSRGB(pix []uint8) {
	levels := srgbLevels()
	level := func(light int32) uint8 {
		if uint32(light) >= linearOne {
			return uint8(^light >> 31) // black or white
		}
		return levels[uint32(light)/(linearOne/linearSteps)]
	}
	for i := range len(pix) / 4 {
		pixel := (*[4]uint8)(pix[4*i:])
		r, g, b := &p[0][pixel[0]], &p[1][pixel[1]], &p[2][pixel[2]]
		pixel[0], pixel[1], pixel[2] = level(r[0]+g[0]+b[0]), level(r[1]+g[1]+b[1]), level(r[2]+g[2]+b[2])
	}
}

const linearSteps = 1 << 16

// srgbLevels holds the nearest sRGB level of each step of linear light.
var srgbLevels = sync.OnceValue(func() *[linearSteps]uint8 {
	levels := new([linearSteps]uint8)
	step := 0
	for level := range 256 {
		end := srgbToLinear((float64(level)+0.5)/255)*linearSteps - 0.5
		for ; step < linearSteps && float64(step) < end; step++ {
			levels[step] = uint8(level)
		}
	}
	return levels
})

func srgbToLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}
