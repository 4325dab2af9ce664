package stats

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestHolm(t *testing.T) {
	// R: p.adjust(c(0.04, 0.01, 0.03, 0.6, 0.5), "holm").
	got := []float64{0.04, 0.01, 0.03, 0.6, 0.5}
	Holm(got, func(p *float64) *float64 { return p })
	if !floats.EqualApprox(got, []float64{0.12, 0.05, 0.12, 1, 1}, 1e-15) {
		t.Errorf("got %v", got)
	}
}
