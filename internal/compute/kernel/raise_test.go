package kernel

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/compute/kernel/machine"
)

func TestRaiseKeepsTheLargerOnEveryMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := 16 * rapid.IntRange(0, 6).Draw(t, "sixteens")
		numbers := rapid.SliceOfN(rapid.Float32Range(0, 1e6), n+1, n+1)
		before, values := numbers.Draw(t, "maxima"), numbers.Draw(t, "values")
		want := slices.Clone(before) // the last must stay as it is
		for i := range n {
			want[i] = max(before[i], values[i])
		}
		for _, m := range append(machine.Supported(), machine.PlainGo) {
			got := slices.Clone(before)
			if on(m, func() { Raise(got[:n], values) }); !slices.Equal(got, want) {
				t.Fatalf("%s: got %v, want %v", m.Name, got, want)
			}
		}
	})
}
