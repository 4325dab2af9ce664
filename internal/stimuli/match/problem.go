package match

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
)

// An item's side is also its sign in the difference between the sets.
const high, neither, low = 1.0, 0.0, -1.0

// divide sorts some items by their sides, and keeps their order.
func divide(items []int, sides []float64) (highs, lows, others []int) {
	for _, item := range items {
		switch sides[item] {
		case high:
			highs = append(highs, item)
		case low:
			lows = append(lows, item)
		default:
			others = append(others, item)
		}
	}
	return highs, lows, others
}

// problem is to give each item a side, with size items high and size low, that makes the signed sum
// of vary largest while that of each control stays within ±slack. All values are z-scores.
type problem struct {
	vary     []float64
	controls [][]float64 // an item's are together
	size     int
	slack    float64
}

func newProblem(items Items, size int, tolerance float64) *problem {
	p := &problem{vary: zScores(items.Vary), size: size, controls: make([][]float64, len(items.Names))}
	// The margin keeps rounding from taking a difference past the tolerance.
	p.slack = tolerance * float64(size) * (1 - 1e-9)
	for _, control := range items.Controls {
		if control.varies() {
			for item, z := range zScores(control) {
				p.controls[item] = append(p.controls[item], z)
			}
		}
	}
	return p
}

func zScores(c Column) []float64 {
	mean, sd := stat.Mean(c.Values, nil), c.sd()
	scores := make([]float64, len(c.Values))
	for item, value := range c.Values {
		scores[item] = (value - mean) / sd
	}
	return scores
}

// sums returns the signed sums of vary and of each control.
func (p *problem) sums(sides []float64) (separation float64, gaps []float64) {
	gaps = make([]float64, len(p.controls[0]))
	for item, side := range sides {
		if side != neither {
			separation += side * p.vary[item]
			floats.AddScaled(gaps, side, p.controls[item])
		}
	}
	return separation, gaps
}

func widest(gaps []float64) float64 { return floats.Norm(gaps, math.Inf(1)) }

// isTiny tells whether every pair of sets can be tried in a moment.
func (p *problem) isTiny() bool {
	const mostPairs = 3e6
	n, size := float64(len(p.vary)), float64(p.size)
	return combin.LogGeneralizedBinomial(n, size)+combin.LogGeneralizedBinomial(n-size, size) < math.Log(mostPairs)
}

// tryAll returns the best sides, or nil if none are within the slack.
func (p *problem) tryAll() (best []float64) {
	sides, most := make([]float64, len(p.vary)), math.Inf(-1)
	var place func(from, highs, lows int)
	place = func(from, highs, lows int) {
		if highs+lows == 0 {
			if separation, gaps := p.sums(sides); separation > most && widest(gaps) <= p.slack {
				best, most = slices.Clone(sides), separation
			}
		}
		for item := from; highs+lows > 0 && item+highs+lows <= len(sides); item++ {
			if sides[item] = high; highs > 0 {
				place(item+1, highs-1, lows)
			}
			if sides[item] = low; lows > 0 {
				place(item+1, highs, lows-1)
			}
			sides[item] = neither
		}
	}
	place(0, p.size, p.size)
	return best
}
