package kernel

import "math"

// Lightness is the luma of ITU-R BT.601, which JPEG stores and most programs call grey.
func Lightness(r, g, b uint8) float32 { return 0.299*float32(r) + 0.587*float32(g) + 0.114*float32(b) }

// Ease is the share of a change of lightness that Relight makes. It falls towards
// black and white, so that shadows and highlights keep their detail.
func Ease(change, light float32) float32 {
	// Written without branches, which the sign of a texture would defeat.
	sign := math.Float32frombits(math.Float32bits(change)&(1<<31) | math.Float32bits(1))
	room := 128 - sign*(light-127.5)
	return room / (room + sign*change)
}

// Relight changes each RGBA pixel by its slope times its Lightness, plus its
// offset, eased. Red, green and blue move alike, which keeps the hue, and then
// away from the Lightness, by the pixel's share of chromas.
func Relight(dst, src []uint8, slopes, offsets, chromas []float32) {
	done := 0
	if !active.Plain {
		done = len(slopes) &^ 15
		relightAsm(span(dst, 4*done), span(src, 4*done),
			span(slopes, done), span(offsets, done), span(chromas, done), vectors(done))
	}
	for i := done; i < len(slopes); i++ {
		from, to := (*[4]uint8)(src[4*i:]), (*[4]uint8)(dst[4*i:])
		light := Lightness(from[0], from[1], from[2])
		change := slopes[i]*light + offsets[i]
		change *= Ease(change, light)
		for colour, level := range from[:3] {
			step := int32(math.RoundToEven(float64(change + chromas[i]*(float32(level)-light))))
			to[colour] = uint8(min(max(int32(level)+step, 0), 255))
		}
		to[3] = from[3]
	}
}
