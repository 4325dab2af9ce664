package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/compute/kernel/machine"
)

func TestHalvesKeepTwelveBitsOnEveryMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float32Range(0, 1e6), 0, 200).Draw(t, "values")
		var first []float32
		for _, m := range append(machine.Supported(), machine.PlainGo) {
			halves, back := make([]uint16, len(values)), make([]float32, len(values))
			on(m, func() {
				ToHalves(halves, values)
				split := len(values) / 128 * 64
				FromHalves(back[:split], halves)
				FromHalves(back[split:], halves[split:])
			})
			if first == nil {
				first = back
			}
			for i, value := range values {
				want, tolerance := float64(value+HalfOffset), 0x1p-12
				if want > 262000 {
					want, tolerance = 0x1p18, 0x1p-8
				}
				if math.Abs(float64(back[i])-want) > want*tolerance || back[i] != first[i] {
					t.Fatalf("%s: %v came back as %v, and elsewhere as %v", m.Name, value, back[i], first[i])
				}
			}
		}
	})
}

func TestCentreAndScaleEach(t *testing.T) {
	for _, m := range append(machine.Supported(), machine.PlainGo) {
		const n = 150
		s := &source{Rand: rand.New(rand.NewPCG(1, 1))}
		values, squares := normal[float32](s, n), normal[float32](s, n)
		means, factors := normal[float32](s, n), normal[float32](s, n)
		before, summed := doubles(values), doubles(squares)
		on(m, func() {
			Centre(values, squares, means)
			ScaleEach(values, factors)
		})
		for i := range n {
			left := before[i] - float64(means[i])
			if math.Abs(float64(values[i])-left*float64(factors[i])) > 1e-5 ||
				math.Abs(float64(squares[i])-summed[i]-left*left) > 1e-5 {
				t.Errorf("%s: element %d is wrong", m.Name, i)
			}
		}
	}
}
