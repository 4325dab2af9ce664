package photo

import (
	"fmt"
	"math"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
)

var sameLight = &[3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// toSRGBLight turns the linear light of each set of primaries to sRGB's. Those
// of standard television stand for sRGB, as phones use their numbers loosely.
var toSRGBLight = map[int]*[3][3]float64{
	0: sameLight, 1: sameLight, 2: sameLight, 5: sameLight, 6: sameLight, 7: sameLight, 22: sameLight,
	9: { // BT.2020
		{1.660491, -0.587641, -0.072850},
		{-0.124550, 1.132900, -0.008349},
		{-0.018151, -0.100579, 1.118730},
	},
	12: { // Display P3
		{1.224940, -0.224940, 0},
		{-0.042057, 1.042057, 0},
		{-0.019638, -0.078636, 1.098274},
	},
}

// gammas are the transfers that are plain powers. Viewers show those of video cameras as sRGB's.
var gammas = map[int]float64{4: 2.2, 5: 2.8, 8: 1}

const errHDR codec.Refusal = "it is an HDR picture (PQ or HLG), which has no single look in sRGB; export it as JPEG"

// profileOf follows the code points of a file that has no profile.
func profileOf(c codec.Colour) (raster.Profile, error) {
	const perceptualQuantizer, hybridLogGamma = 16, 18
	if c.Transfer == perceptualQuantizer || c.Transfer == hybridLogGamma {
		return nil, errHDR
	}
	matrix, gamma := toSRGBLight[c.Primaries], gammas[c.Transfer]
	if matrix == nil {
		return nil, codec.Unsupported(fmt.Sprintf("colour primaries %d", c.Primaries))
	}
	if matrix == sameLight && gamma == 0 {
		return nil, nil
	}
	light := srgbToLinear
	if gamma != 0 {
		light = func(v float64) float64 { return math.Pow(v, gamma) }
	}
	toLinear := func(r, g, b float64) (x, y, z float64) { return light(r), light(g), light(b) }
	return newMatrixProfile(toLinear, matrix).toSRGB, nil
}
