package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel/machine"
)

// The expected values come from the definition of the product.
func testProducts[T Float](t *testing.T, tolerance float64) {
	sizes := [][3]int{{1, 70, 33}, {2, 5, 300}, {9, 1, 7}, {125, 131, 270}, {7, 1030, 3}}
	s := &source{Rand: rand.New(rand.NewPCG(1, 2))}
	for range 20 {
		sizes = append(sizes, [3]int{s.upTo(40), s.upTo(90), s.upTo(40)})
	}
	for _, size := range sizes {
		rows, cols, depth := size[0], size[1], size[2]
		a, start := matrix[T](s, rows, depth), matrix[T](s, rows, cols)
		b, bT := matrix[T](s, depth, cols), matrix[T](s, cols, depth)
		check := func(run func(c Dense[T]), start Dense[T], lower bool, term func(i, j, k int) T) {
			c := start
			c.Data = slices.Clone(start.Data)
			run(c)
			want := doubles(start.Data)
			for i := range c.Rows {
				for j := range c.Cols {
					for k := range depth {
						want[i*c.Stride+j] += float64(term(i, j, k))
					}
					if lower && j > i {
						want[i*c.Stride+j] = float64(c.Row(i)[j])
					}
				}
			}
			expectClose(t, doubles(c.Data), want, tolerance)
		}
		plain := func(i, j, k int) T { return a.Row(i)[k] * b.Row(k)[j] }
		transposed := func(i, j, k int) T { return a.Row(i)[k] * bT.Row(j)[k] }
		check(func(c Dense[T]) { MulAdd(c, a, b) }, start, false, plain)
		check(func(c Dense[T]) { MulAddT(c, a, bT) }, start, false, transposed)
		if a, ok := any(a).(Matrix); ok {
			add := func(packed *Packed) func(Dense[T]) {
				return func(c Dense[T]) {
					for i, product := 0, packed.Times(a); i < c.Rows; i++ {
						Axpy(As[float32](c.Row(i)), product.Row(i), 1)
					}
				}
			}
			check(add(Pack(any(b).(Matrix))), start, false, plain)
			check(add(PackT(any(bT).(Matrix))), start, false, transposed)
		}
		gram := func(i, j, k int) T { return bT.Row(i)[k] * bT.Row(j)[k] }
		check(func(c Dense[T]) { GramAdd(c, bT) }, matrix[T](s, cols, cols), true, gram)
	}
}

func TestProducts(t *testing.T) {
	widest := machine.Machine{Name: "plain Go in AVX-512's panels", Plain: true, VectorBytes: 64, Across: 4}
	for _, m := range append(machine.Supported(), machine.PlainGo, widest) {
		t.Run(m.Name, func(t *testing.T) {
			on(m, func() {
				testProducts[float32](t, 1e-3)
				testProducts[float64](t, 1e-11)
			})
		})
	}
}
