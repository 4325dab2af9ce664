package kernel

import (
	"slices"
	"testing"

	"beholder/internal/compute/kernel/machine"
)

// A change that lies within rounding of a half may go either way, so the twins agree to one level.
func relightCase(s *source) []float64 {
	n := s.upTo(150)
	dst, offsets := s.bytes(4*n), fenced(s, n, func() float32 { return 50 * float32(s.NormFloat64()) })
	Relight(dst, s.bytes(4*n), normal[float32](s, n), offsets, normal[float32](s, n))
	return levels(dst)
}

// The lightness is 105.1. So 30 up is eased to 25.0, and 30 down to 23.4.
func TestRelightEasesAndClips(t *testing.T) {
	const n = 19
	none := make([]float32, n)
	for _, m := range append(machine.Supported(), machine.PlainGo) {
		for offset, want := range map[float32][]uint8{0: {240, 55, 9, 7}, 30: {255, 80, 34, 7}, -30: {217, 32, 0, 7}} {
			got, src := make([]uint8, 4*n), slices.Repeat([]uint8{240, 55, 9, 7}, n)
			on(m, func() { Relight(got, src, none, slices.Repeat([]float32{offset}, n), none) })
			if !slices.Equal(got, slices.Repeat(want, n)) {
				t.Errorf("%s, by %g: got %v, want %v", m.Name, offset, got, want)
			}
		}
	}
}

// The lightness is 105.1, and each level moves half of the way to it.
func TestRelightFadesColour(t *testing.T) {
	const n = 19
	none, src := make([]float32, n), slices.Repeat([]uint8{240, 55, 9, 7}, n)
	for _, m := range append(machine.Supported(), machine.PlainGo) {
		got := make([]uint8, 4*n)
		on(m, func() { Relight(got, src, none, none, slices.Repeat([]float32{-0.5}, n)) })
		if want := []uint8{173, 80, 57, 7}; !slices.Equal(got, slices.Repeat(want, n)) {
			t.Errorf("%s: got %v, want %v", m.Name, got, want)
		}
	}
}
