package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel/machine"
)

// exactCases each return what a kernel made, and what its definition gives in float64.
var exactCases = map[string]struct {
	tolerance float64
	run       func(*source) (got, want []float64)
}{
	"Standardise": {2e-6, func(s *source) (got, want []float64) {
		src := matrix[float32](s, s.upTo(5), 16*s.upTo(9))
		dst := matrix[float32](s, src.Rows, src.Cols)
		Standardise(dst, src)
		for i := range src.Rows {
			row, mean, squares := doubles(src.Row(i)), 0.0, 0.0
			for _, x := range row {
				mean, squares = mean+x/float64(len(row)), squares+x*x/float64(len(row))
			}
			for _, x := range row {
				want = append(want, (x-mean)/math.Sqrt(squares-mean*mean+1e-6))
			}
			got = append(got, doubles(dst.Row(i))...)
		}
		return got, want
	}},
	"Softmax": {2e-6, func(s *source) (got, want []float64) {
		rows, spread := s.upTo(5), float32(s.upTo(40))
		m := Matrix{rows, s.upTo(208), 208, fenced(s, rows*208, func() float32 { return spread * (s.Float32()*3 - 4) })}
		for i := range rows {
			row, sum := doubles(m.Row(i)), 0.0
			for _, x := range row {
				sum += math.Exp2(x)
			}
			for _, x := range row {
				want = append(want, math.Exp2(x)/sum)
			}
		}
		Softmax(m)
		for i := range rows {
			got = append(got, doubles(m.Row(i))...)
		}
		return got, want
	}},
	"GELU": {2e-6, func(s *source) (got, want []float64) {
		values := fenced(s, 16*s.upTo(9), func() float32 { return float32(math.Sinh(2 * s.NormFloat64())) })
		for _, x := range doubles(values) {
			want = append(want, x/2*(1+math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x))))
		}
		GELU(values)
		return doubles(values), want
	}},
	"Shorten, then a product": {0.02, func(s *source) (got, want []float64) {
		a, b := Shaped(normal[float32](s, 7*96), 7, 96), Shaped(normal[float32](s, 96*20), 96, 20)
		c := matrix[float32](s, 7, 20)
		for i := range c.Rows * c.Cols {
			c.Row(i / 20)[i%20], want = 0, append(want, 0)
			for k, x := range a.Row(i / 20) {
				want[i] += float64(x) * float64(b.Row(k)[i%20])
			}
		}
		Shorten(a.Data)
		Shorten(b.Data)
		MulAdd(c, a, b)
		for i := range c.Rows {
			got = append(got, doubles(c.Row(i))...)
		}
		return got, want
	}},
	"PackedInt8": {0.1, func(s *source) (got, want []float64) {
		inputs, outputs := 64*s.upTo(4), 64*s.upTo(2)
		a := matrix[float32](s, s.upTo(14), inputs)
		means, factors := normal[float32](s, inputs), normal[float32](s, inputs)
		c := matrix[float32](s, a.Rows, outputs)
		steps := fenced(s, outputs, func() float32 { return s.Float32() / 2000 })
		pairs := fenced(s, outputs*inputs/2, func() uint16 { return uint16(s.Uint32()) })
		levels := Shaped(As[int8](pairs), outputs, inputs)
		copy(a.Row(0), means) // a row of zeros
		PackInt8(means, factors, steps, levels.Row).Mul(c, a)
		for i := range a.Rows {
			for j, step := range steps {
				sum := 0.0
				for k, x := range a.Row(i) {
					sum += float64((x-means[k])*factors[k]) * float64(levels.Row(j)[k])
				}
				got, want = append(got, float64(c.Row(i)[j])), append(want, sum*float64(step))
			}
		}
		return got, want
	}},
}

func TestCrossedProductsAreNearlyAsExactAsPlainOnes(t *testing.T) {
	for _, m := range append(machine.Supported(), machine.PlainGo) {
		m.SpareAdders = m.VectorBytes == 64 // whoever made it
		s := &source{Rand: rand.New(rand.NewPCG(1, 2))}
		for _, rows := range []int{1, 4, 13} {
			a, b, c := matrix[float32](s, rows, 768), matrix[float32](s, 128, 768), matrix[float32](s, rows, 128)
			a.Row(0)[5], a.Row(0)[6] = 3000, -2000 // as in the few patches that hold huge values
			clear(b.Row(7))
			on(m, func() { PackTQuickly(b).Mul(c, a) })
			for i := range c.Rows * c.Cols {
				x, y := doubles(a.Row(i/c.Cols)), doubles(b.Row(i%c.Cols))
				got, want := float64(c.Row(i / c.Cols)[i%c.Cols]), Dot(x, y)
				if !(math.Abs(got-want) <= 1e-12+5e-6*math.Sqrt(Dot(x, x)*Dot(y, y))) {
					t.Fatalf("%s, %d rows: value %d is %g, want %g", m.Name, rows, i, got, want)
				}
			}
		}
	}
}

func TestTransformerKernelsFollowTheirDefinitionsToTheSameBitsOnEveryMachine(t *testing.T) {
	for name, test := range exactCases {
		for seed := range uint64(12) {
			var plain []float64
			for _, m := range append([]machine.Machine{machine.PlainGo}, machine.Supported()...) {
				s := &source{Rand: rand.New(rand.NewPCG(seed, 1))}
				var got, want []float64
				on(m, func() { got, want = test.run(s) })
				for i := range want {
					if !(math.Abs(got[i]-want[i]) <= test.tolerance*max(1, math.Abs(want[i]))) {
						t.Fatalf("%s on %s, seed %d: value %d is %g, want %g", name, m.Name, seed, i, got[i], want[i])
					}
				}
				if plain == nil {
					plain = got
				}
				if !slices.Equal(got, plain) {
					t.Fatalf("%s on %s, seed %d: the bits are not those of plain Go", name, m.Name, seed)
				}
				if slices.ContainsFunc(s.fences, func(intact func() bool) bool { return !intact() }) {
					t.Fatalf("%s on %s, seed %d: wrote past a buffer", name, m.Name, seed)
				}
			}
		}
	}
}
