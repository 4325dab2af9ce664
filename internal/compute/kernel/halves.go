package kernel

import "math"

// A half is a value that is never negative, in 5 bits of exponent and 11 of
// fraction. Adding HalfOffset first spares zero a case of its own.
const (
	HalfOffset    = 0x1p-14
	HalfPrecision = 0x1p-11

	halfOffsetBits = (127 - 14) << 23
	halfShift      = 23 - 11
	// halfTop is the largest upper half of a float that a half can hold.
	halfTop = (math.MaxUint16<<halfShift + halfOffsetBits) >> 16
)

// ToHalves rounds values, and clips them at about 2¹⁸. Their order within each
// run of 64 is the machine's own, so only FromHalves can read them.
func ToHalves(dst []uint16, values []float32) {
	done, rounds := vectorPart[float32](len(values))
	if rounds > 0 {
		toHalvesAsm(span(dst, done), span(values, done), rounds)
	}
	for i := done; i < len(values); i++ {
		bits := math.Float32bits(values[i]+HalfOffset) + 1<<(halfShift-1)
		bits = min(bits>>16, halfTop)<<16 | bits&0xffff
		dst[i] = uint16((bits - halfOffsetBits) >> halfShift)
	}
}

// FromHalves returns each value plus HalfOffset. It may start at any multiple
// of 64 in what ToHalves wrote, and end at one or at the end.
func FromHalves(dst []float32, halves []uint16) {
	done, rounds := vectorPart[float32](len(dst))
	if rounds > 0 {
		fromHalvesAsm(span(dst, done), span(halves, done), rounds)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = math.Float32frombits(uint32(halves[i])<<halfShift + halfOffsetBits)
	}
}
