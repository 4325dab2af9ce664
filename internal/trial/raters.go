package trial

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// ByRater returns the places of each rater's trials.
func (t *Table) ByRater() [][]int {
	places := make([][]int, len(t.Raters))
	for i := 0; i < len(t.Trials) && t.Raters != nil; i++ {
		places[t.Trials[i].Rater] = append(places[t.Trials[i].Rater], i)
	}
	return places
}

// A short scale ends by ShortTop, and a long one reaches LongTop.
const ShortTop, LongTop = 10, 30

// TwoScales names the raters who used a scale of a few points and those who used one such as 0 to 100, if the
// raters clearly fall into the two.
func (t *Table) TwoScales() (short, long []string) {
	const fewestRatings = 5
	var surelyShort, between, surelyLong int
	for rater, own := range t.ByRater() {
		sizes := make([]float64, len(own))
		for k, i := range own {
			sizes[k] = math.Abs(t.Trials[i].Answer)
		}
		slices.Sort(sizes)
		// The very highest may be typing mistakes, and someone who gives few answers, or much the same, shows no scale.
		top, isSure := len(sizes)-1, len(sizes) >= fewestRatings
		if isSure {
			top -= 1 + len(sizes)/20
		}
		switch {
		case top < 0:
		case sizes[top] >= LongTop:
			if long = append(long, t.Raters[rater]); isSure {
				surelyLong++
			}
		case sizes[top] > ShortTop:
			between++
		default:
			if short = append(short, t.Raters[rater]); isSure && len(slices.Compact(sizes)) > 2 {
				surelyShort++
			}
		}
	}
	// On one long scale, sparing raters shade into generous ones.
	if 4*between >= min(surelyShort, surelyLong) {
		return nil, nil
	}
	return short, long
}

// formulas are what people work out beside a picture's ratings: their mean, sum, two kinds of SD and standard error.
var formulas = []func(tally) float64{
	func(t tally) float64 { return t.sum / t.n },
	func(t tally) float64 { return t.sum },
	func(t tally) float64 { return math.Sqrt(t.scatter() / (t.n - 1)) },
	func(t tally) float64 { return math.Sqrt(t.scatter() / t.n) },
	func(t tally) float64 { return math.Sqrt(t.scatter() / (t.n - 1) / t.n) },
}

// Summaries returns those units of trials, such as raters, that were worked out from the units before them,
// from those since the last summary, or from all the others.
func (t *Table) Summaries(units [][]int) (summaries [][]int) {
	all, before, group := make([]tally, len(t.Pictures)), make([]tally, len(t.Pictures)), make([]tally, len(t.Pictures))
	add := func(tallies []tally, unit []int) {
		for _, i := range unit {
			tallies[t.Trials[i].Picture].add(t.Trials[i].Answer)
		}
	}
	add(all, slices.Concat(units...))
	groupEnded := false
	for _, unit := range units {
		if t.summarizes(unit, before, 0) || t.summarizes(unit, group, 0) || t.summarizes(unit, all, 1) {
			summaries, groupEnded = append(summaries, unit), true
			continue
		} else if groupEnded {
			clear(group)
		}
		add(before, unit)
		add(group, unit)
		groupEnded = false
	}
	return summaries
}

// summarizes tells whether one formula gives each of a unit's numbers, to the decimals that it has. own is 1 if
// the tallies include it.
func (t *Table) summarizes(unit []int, tallies []tally, own float64) bool {
	const fewest, mostDecimals = 3, 6 // raters, and pictures, from which a summary can be known
	return len(unit) >= fewest && slices.ContainsFunc(formulas, func(formula func(tally) float64) bool {
		// A rater may happen to give the others' mean, but not with fractions, and not their sum.
		isUnlikeRater := false
		for _, i := range unit {
			value, all := t.Trials[i].Answer, tallies[t.Trials[i].Picture]
			others := tally{all.n - own, all.sum - own*value, all.squares - own*value*value}
			_, decimals, _ := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
			rounding := 0.51 * math.Pow10(-min(max(1, len(decimals)), mostDecimals))
			if others.n < fewest || !(math.Abs(value-formula(others)) <= rounding) {
				return false
			}
			isUnlikeRater = isUnlikeRater || others.scatter() > 1e-9 &&
				(decimals != "" || value != 0 && value == others.sum)
		}
		return isUnlikeRater
	})
}
