package match

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// outcome is the best that a search met.
type outcome struct {
	sides      []float64 // nil if none were within the slack
	separation float64
	leastGap   float64 // the least tolerance that some sets would have met
}

// searcher swaps the sides of two items at a time. It may pass through sets that break a
// limit, at a penalty that rises for as long as they do.
type searcher struct {
	*problem
	ranking    []int
	random     *rand.Rand
	sides      []float64
	separation float64
	gaps       []float64
	penalties  []float64 // for each unit that a gap lies beyond the slack
	tabuUntil  []int     // the step before which an item may not move again
	step       int
	best       outcome
}

func (p *problem) search(start relaxation) outcome {
	const (
		stepsARound = 25
		nearEnough  = 0.998 // of the bound
		// Steps are counted, not seconds, so that every machine picks the same sets.
		usualSteps, timesLongerIfHard = 1000, 10
	)
	s := &searcher{
		problem: p, ranking: start.ranking, sides: start.sides, random: rand.New(rand.NewPCG(1, 2)),
		tabuUntil: make([]int, len(p.vary)), best: outcome{separation: math.Inf(-1), leastGap: math.Inf(1)},
	}
	for _, price := range start.prices {
		s.penalties = append(s.penalties, math.Abs(price)+0.1)
	}
	s.separation, s.gaps = p.sums(s.sides)
	if widest(s.gaps) <= p.slack {
		s.best.sides, s.best.separation = slices.Clone(s.sides), s.separation
	}
	for steps := usualSteps + p.size; s.best.separation < nearEnough*start.bound; {
		isHard := s.best.separation < 0.95*start.bound
		if s.step >= timesLongerIfHard*steps || s.step >= steps && !isHard {
			break
		}
		movable := s.movable()
		for range stepsARound {
			s.swapBest(movable)
		}
	}
	return s.best
}

// movable picks the items that a round may swap: those nearest to the edges of the two sets
// in the ranking, which cost least to move, and a few others for variety.
func (s *searcher) movable() []int {
	const members, swaps, strays = 30, 4000, 10
	highs, lows, others := divide(s.ranking, s.sides)
	slices.Reverse(lows)
	first := func(items []int, count int) []int {
		for i := count - strays; i < count && count < len(items); i++ {
			stray := i + s.random.IntN(len(items)-i)
			items[i], items[stray] = items[stray], items[i]
		}
		return items[:min(count, len(items))]
	}
	lower, upper := others[:len(others)/2], others[len(others)/2:]
	slices.Reverse(upper)
	outsiders := swaps/(4*min(s.size, members)) + strays
	return slices.Concat(first(highs, members), first(lows, members), first(lower, outsiders), first(upper, outsiders))
}

// swapBest makes the swap that leaves the most separation after penalties, and remembers any that meets every limit.
func (s *searcher) swapBest(movable []int) {
	bestA, bestB, most := -1, -1, math.Inf(-1)
	for _, a := range movable {
		if s.sides[a] == neither {
			continue
		}
		for _, b := range movable {
			// Each pair comes once: a member with an outsider, or a high with a low.
			shift := s.sides[a] - s.sides[b]
			if shift == 0 || s.sides[b] == high {
				continue
			}
			separation := s.separation + shift*(s.vary[b]-s.vary[a])
			if separation <= most && separation <= s.best.separation {
				continue
			}
			penalty, leaving, entering := 0.0, s.controls[a], s.controls[b]
			for k, gap := range s.gaps {
				if excess := math.Abs(gap+shift*(entering[k]-leaving[k])) - s.slack; excess > 0 {
					penalty += s.penalties[k] * excess
				}
			}
			if penalty == 0 && separation > s.best.separation {
				s.best.sides, s.best.separation = append(s.best.sides[:0], s.sides...), separation
				s.best.sides[a], s.best.sides[b] = s.sides[b], s.sides[a]
			}
			if separation-penalty > most && max(s.tabuUntil[a], s.tabuUntil[b]) <= s.step {
				bestA, bestB, most = a, b, separation-penalty
			}
		}
	}
	if s.step++; bestA >= 0 {
		s.swap(bestA, bestB)
	}
}

func (s *searcher) swap(a, b int) {
	const rise, fall, leastPenalty, mostPenalty = 1.15, 0.95, 1e-3, 1e3
	shift := s.sides[a] - s.sides[b]
	s.sides[a], s.sides[b] = s.sides[b], s.sides[a]
	s.separation += shift * (s.vary[b] - s.vary[a])
	floats.AddScaled(s.gaps, shift, s.controls[b])
	floats.AddScaled(s.gaps, -shift, s.controls[a])
	for _, item := range []int{a, b} {
		s.tabuUntil[item] = s.step + 1 + s.random.IntN(min(s.size, 8)+1)
	}
	for k, gap := range s.gaps {
		if math.Abs(gap) > s.slack {
			s.penalties[k] = min(s.penalties[k]*rise, mostPenalty)
		} else {
			s.penalties[k] = max(s.penalties[k]*fall, leastPenalty)
		}
	}
	if s.separation > 0 {
		s.best.leastGap = min(s.best.leastGap, widest(s.gaps)/float64(s.size))
	}
}
