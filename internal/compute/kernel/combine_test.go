package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel/machine"
)

func TestCombineRows(t *testing.T) {
	for _, m := range append(machine.Supported(), machine.PlainGo) {
		for seed := range uint64(25) {
			s := &source{Rand: rand.New(rand.NewPCG(seed, 1))}
			rows := matrix[float64](s, s.upTo(40), CombineWidth*s.upTo(5))
			dst, factors := normal[float64](s, rows.Cols), normal[float64](s, s.IntN(rows.Rows+1))
			want := slices.Clone(dst)
			for i, factor := range factors {
				for j, value := range rows.Row(i) {
					want[j] += factor * value
				}
			}
			on(m, func() { CombineRows(dst, rows, factors) })
			expectClose(t, dst, want, 1e-13)
			if slices.ContainsFunc(s.fences, func(intact func() bool) bool { return !intact() }) {
				t.Fatalf("%s wrote past a buffer", m.Name)
			}
		}
	}
}
