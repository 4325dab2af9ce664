package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel/machine"
)

const sentinel = 12345

// source makes seeded buffers, each followed by a fence that must stay intact.
type source struct {
	*rand.Rand
	fences []func() bool
}

func fenced[T int16 | uint16 | int32 | uint32 | Float](s *source, n int, value func() T) []T {
	buffer := make([]T, n+64)
	for i := range buffer {
		if buffer[i] = sentinel; i < n {
			buffer[i] = value()
		}
	}
	s.fences = append(s.fences, func() bool {
		return !slices.ContainsFunc(buffer[n:], func(x T) bool { return x != sentinel })
	})
	return buffer[:n:n]
}

func normal[T Float](s *source, n int) []T {
	return fenced(s, n, func() T { return T(s.NormFloat64()) })
}

func (s *source) rectified(n int) []float32 {
	return fenced(s, n, func() float32 { return max(0, float32(s.NormFloat64())) })
}

func matrix[T Float](s *source, rows, cols int) Dense[T] {
	stride := cols + s.IntN(5)
	return Dense[T]{rows, cols, stride, normal[T](s, (rows-1)*stride+cols)}
}

func (s *source) upTo(n int) int { return 1 + s.IntN(n) }

func doubles[T int16 | uint16 | int32 | uint32 | Float](values []T) []float64 {
	out := make([]float64, len(values))
	for i, x := range values {
		out[i] = float64(x)
	}
	return out
}

func on(m machine.Machine, run func()) {
	defer func(saved machine.Machine) { active = saved }(active)
	active = m
	run()
}

func axpyCase[T Float](s *source) []float64 {
	dst := normal[T](s, s.IntN(300))
	Axpy(dst, normal[T](s, len(dst)), T(s.NormFloat64()))
	return append(doubles(dst), float64(Dot(dst, normal[T](s, len(dst)))))
}

func transposeCase[T Float](s *source) []float64 {
	rows, cols := s.upTo(40), s.upTo(40)
	value := func() T { return T(s.IntN(9999)) }
	dst := Dense[T]{cols, rows, rows + 3, fenced(s, cols*(rows+3), value)}
	Transpose(dst, Dense[T]{rows, cols, cols + 1, fenced(s, rows*(cols+1), value)})
	return doubles(dst.Data)
}

// winogradCase gives each line in units of its largest factor.
func winogradCase(w *Winograd) func(*source) []float64 {
	return func(s *source) (out []float64) {
		n, groups := 16*s.upTo(5), s.upTo(4)
		for _, t := range []*transform{&w.input, &w.filter, &w.output, &w.rectified} {
			dst := Lines{normal[float32](s, groups*t.rows*(n+1)), n + 1, t.rows * (n + 1)}
			var bias []float32
			if t == &w.rectified {
				bias = normal[float32](s, n)
			}
			t.apply(dst, Lines{normal[float32](s, t.columns*n*groups), n * groups, n}, bias, n, groups)
			for i, x := range dst.Data {
				line := i / dst.Step % t.rows
				if t.reverseDst {
					line = t.rows - 1 - line
				}
				row := t.factors[line*16*t.columns:][:16*t.columns]
				out = append(out, float64(x/max(slices.Max(row), -slices.Min(row))))
			}
		}
		return out
	}
}

// roundedRows returns rows, some with a spike, as the twin of RoundToInt16 writes them.
func roundedRows(s *source, rows, n int) Matrix {
	values, twin := normal[float32](s, rows*n), active
	for range rows {
		values[s.IntN(len(values))] *= 1000
	}
	dst := Matrix{rows, Int16Len(n), Int16Stride(n), normal[float32](s, rows*Int16Stride(n))}
	twin.Plain = true
	on(twin, func() { RoundToInt16(dst, values, n) })
	return dst
}

var twinCases = map[string]struct {
	tolerance float64
	run       func(s *source) []float64
}{
	"Axpy and Dot":          {1e-4, axpyCase[float32]},
	"Axpy and Dot, float64": {1e-12, axpyCase[float64]},
	"BlendRows":             {0, blendRowsCase},
	"DoubleChroma":          {0, doubleChromaCase},
	"InverseDCT":            {0, inverseDCTCase},
	"Relight":               {1, relightCase},
	"ToRGB":                 {0, toRGBCase},
	"Transpose float32":     {0, transposeCase[float32]},
	"Transpose float64":     {0, transposeCase[float64]},
	"Winograd4":             {1e-5, winogradCase(Winograd4)},
	"Winograd7":             {1e-5, winogradCase(Winograd7)},
	"Winograd7, mirrored":   {1e-5, winogradCase(Winograd7.Mirrored())},
	"MarkActive and KeepMarked": {0, func(s *source) []float64 {
		values := normal[float32](s, 512*s.upTo(3))
		marks := fenced(s, len(values)/32, s.Uint32)
		MarkActive(marks, s.rectified(len(values)))
		KeepMarked(values, marks)
		return append(doubles(values), doubles(marks)...)
	}},
	"MarkMaxima and Unpool": {0, func(s *source) []float64 {
		channels := 16 * s.upTo(4)
		marks := fenced(s, channels*s.upTo(7), s.Uint32)
		tied := fenced(s, 4*len(marks), func() float32 { return float32(s.IntN(3)) })
		MarkMaxima(marks, tied, channels)
		Unpool(tied, normal[float32](s, len(marks)), marks, channels)
		return append(doubles(tied), doubles(marks)...)
	}},
	"UnpackInt16Panels": {0, func(s *source) []float64 {
		dst, n := matrix[float32](s, 32*s.upTo(2), 64*s.upTo(2)), 128
		UnpackInt16Panels(dst, normal[float32](s, Int16Len(n)*dst.Cols), n, 32*s.IntN(3))
		return doubles(dst.Data)
	}},
	"AxpyBytes": {1e-4, func(s *source) []float64 {
		dst := normal[float32](s, s.IntN(300))
		AxpyBytes(dst, As[int8](normal[float32](s, len(dst))), 0.3)
		return doubles(dst)
	}},
	"MulPanels": {1e-4, func(s *source) []float64 {
		c := matrix[float32](s, s.upTo(50), 64*s.upTo(2))
		a := matrix[float32](s, c.Rows, s.upTo(40))
		MulPanels(c, a, normal[float32](s, a.Cols*c.Cols))
		return doubles(c.Data)
	}},
	"MulInt16Panels": {0, func(s *source) []float64 {
		c, n, width := matrix[float32](s, s.upTo(50), 64*s.upTo(2)), 64*s.upTo(3), PanelWidth()
		a, columns := roundedRows(s, c.Rows, n), roundedRows(s, c.Cols, n)
		b := normal[float32](s, c.Cols*Int16Len(n))
		for j := 0; j < c.Cols; j += width {
			Transpose(Shaped(b[j*a.Cols:], a.Cols, width), columns.Block(j, 0, width, a.Cols))
		}
		MulInt16Panels(c, a, b)
		return doubles(c.Data)
	}},
	"RoundToInt16": {1, func(s *source) []float64 {
		n, rows := 64*s.upTo(8), s.upTo(5)
		src := normal[float32](s, n*rows)
		dst := Shaped(normal[float32](s, rows*Int16Stride(n)), rows, Int16Stride(n))
		clear(src[:n*s.IntN(2)])
		RoundToInt16(dst, src, n)
		var out []float64
		for i := range rows {
			halves := As[int16](dst.Row(i))[:n]
			out = append(append(out, doubles(halves)...), 1e8*float64(dst.Row(i)[n/2]))
			if active.Crossed {
				stored := int32(math.Float32bits(dst.Row(i)[n/2+1]))
				out = append(out, 2*float64(crossSum(halves, active.VectorBytes/2)-stored))
			}
		}
		return out
	}},
	"Expand": {0, func(s *source) []float64 {
		var phrases Phrases
		for i := range phrases {
			copy(phrases[i].Levels[:], As[int8]([]float64{s.NormFloat64(), s.NormFloat64()}))
			phrases[i].Len = uint8(s.IntN(MaxPhrase + 1))
		}
		words := As[byte](normal[float32](s, 3*s.upTo(9)))
		dst := fenced(s, 5*len(words)+1, func() int16 { return 0 })
		phrases.Expand(As[int8](dst), words)
		return doubles(dst)
	}},
	"SumPatterns": {1e-3, func(s *source) []float64 {
		dst := normal[float32](s, Taps*16*s.upTo(5))
		levels := fenced(s, len(dst)/2, func() uint16 { return uint16(s.Uint32()) })
		SumPatterns(dst, (*[Taps * Taps]float32)(normal[float32](s, Taps*Taps)), As[int8](levels))
		return doubles(dst)
	}},
	"AddLookups": {1e-5, func(s *source) []float64 {
		sums := normal[float32](s, s.upTo(70))
		codes := fenced(s, len(sums)*LookupTables/2, func() uint16 { return uint16(s.Uint32()) })
		(*Tables)(normal[float32](s, len(Tables{}))).AddLookups(sums, As[byte](codes))
		return doubles(sums)
	}},
	"Rectify": {0, func(s *source) []float64 {
		bias := normal[float32](s, 16*s.upTo(5))
		values := normal[float32](s, len(bias)*s.upTo(5))
		Rectify(values, bias)
		return doubles(values)
	}},
	"MaxPool": {0, func(s *source) []float64 {
		channels := 16 * s.upTo(4)
		dst := normal[float32](s, channels*s.upTo(7))
		MaxPool(dst, s.rectified(4*len(dst)), channels)
		return doubles(dst)
	}},
	"SumAndKeep": {1e-4, func(s *source) []float64 {
		n := 16 * s.upTo(5)
		sums, values := normal[float32](s, 2*n), s.rectified(4*n*s.upTo(5))
		kept := normal[float32](s, len(values))
		count := SumAndKeep(sums, kept, values)
		slices.Sort(kept[:count])
		clear(kept[count:])
		return doubles(slices.Concat(sums, kept))
	}},
	"Histogram": {0, func(s *source) []float64 {
		var histogram Histogram
		histogram.Add(s.rectified(s.upTo(999)))
		out := make([]float64, 0, 2*len(histogram))
		for _, entry := range histogram {
			out = append(out, float64(entry>>32), float64(uint32(entry)))
		}
		return out
	}},
	"BinTable": {0, func(s *source) []float64 {
		table := (*BinTable)(fenced(s, len(BinTable{}), func() int32 { return s.Int32N(2001) - 1000 }))
		sums := fenced(s, s.upTo(9), s.Int32)
		table.Sum(sums, s.rectified(16*s.upTo(9)*len(sums)))
		return doubles(sums)
	}},
	"SortKeys, Sorter and KeyGinis": {1e-6, func(s *source) []float64 {
		rows := 8 << s.IntN(7)
		keys, ginis := fenced(s, rows*SortColumns, func() uint16 { return 0 }), normal[float32](s, SortColumns)
		SortKeys(keys, s.rectified(len(keys)/2), s.rectified(len(keys)/2), 8)
		NewSorter(rows).Sort(keys)
		KeyGinis((*[SortColumns]float32)(ginis), keys)
		return append(doubles(keys), doubles(ginis)...)
	}},
}

func TestRoutinesMatchTheirTwins(t *testing.T) {
	for _, m := range machine.Supported() {
		twin := m
		twin.Plain = true
		for name, c := range twinCases {
			t.Run(m.Name+"/"+name, func(t *testing.T) {
				for seed := range uint64(25) {
					var got, want []float64
					s := &source{Rand: rand.New(rand.NewPCG(seed, 1))}
					on(m, func() { got = c.run(s) })
					on(twin, func() { want = c.run(&source{Rand: rand.New(rand.NewPCG(seed, 1))}) })
					expectClose(t, got, want, c.tolerance)
					if slices.ContainsFunc(s.fences, func(intact func() bool) bool { return !intact() }) {
						t.Fatalf("seed %d: wrote past a buffer", seed)
					}
				}
			})
		}
	}
}

func expectClose(t *testing.T, got, want []float64, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Fatalf("value %d of %d is %g, want %g", i, len(want), got[i], want[i])
		}
	}
}

// Equal rows reach the bound of Cauchy-Schwarz, whether flat or one spike.
func TestInt16ProductsCannotOverflow(t *testing.T) {
	const n = 512
	for _, m := range append(machine.Supported(), machine.PlainGo) {
		for _, filled := range []int{1, 2, 8, 64, n} {
			on(m, func() {
				width := PanelWidth()
				row := append(slices.Repeat([]float32{-1e6}, filled), make([]float32, n-filled)...)
				rows := Matrix{width, Int16Len(n), Int16Stride(n), make([]float32, width*Int16Stride(n))}
				RoundToInt16(rows, slices.Repeat(row, width), n)
				panel := Shaped(make([]float32, width*rows.Cols), rows.Cols, width)
				c := Shaped(make([]float32, width*width), width, width)
				Transpose(panel, rows)
				MulInt16Panels(c, rows, panel.Data)
				want := 1e12 * float64(filled)
				expectClose(t, doubles(c.Data), slices.Repeat([]float64{want}, len(c.Data)), 1e-3*want)
			})
		}
	}
}
