// Package match picks two sets of stimuli that are as far apart as possible in
// one column of a table, and alike in others.
//
// That is an integer program. Its linear relaxation (relax.go) gives sets that are
// nearly right, and a bound on how far apart any can be. A tabu search (search.go)
// then swaps items until every control is within the tolerance.
package match

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/publish/advice"
	"beholder/internal/stats"
)

// DefaultTolerance is how far the sets' means of a control may differ, in standard deviations.
const DefaultTolerance = 0.05

// Column has a value for each item.
type Column struct {
	Name   string
	Values []float64
	// IsShare marks a column that is 1 for the items with one label, and 0 for the rest.
	IsShare bool
}

func known(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

func (c Column) varies() bool { return len(slices.Compact(known(c.Values))) > 1 }

// sd is the standard deviation over all the items, which is the unit of differences.
func (c Column) sd() float64 { return stat.PopStdDev(known(c.Values), nil) }

// Items are what the sets are picked from.
type Items struct {
	Names    []string
	Keys     []string // as in provenance.KeyColumn; nil if the table has none
	Vary     Column
	Controls []Column
	Others   []Column // only reported, and NaN where an item has no value
}

// Sets are two sets of items, by their places in Items.
type Sets struct {
	Items
	High, Low []int
	Tolerance float64
	// Separation is the difference between the sets' means of Vary, in standard deviations.
	// No sets that meet the tolerance can have more than Bound.
	Separation, Bound float64
}

// Pick finds two sets of the given size. The same items always give the same sets.
func (items Items) Pick(size int, tolerance float64) (*Sets, error) {
	switch {
	case !(tolerance > 0) || math.IsInf(tolerance, 0):
		return nil, errors.New("the tolerance must be a number above 0")
	case size < 1 || size > len(items.Names)/2:
		cause := fmt.Errorf("there are no two sets of %d among %d images", size, len(items.Names))
		return nil, advice.With(cause, advice.Remedy{Action: "ask for smaller sets", Setting: "size"})
	case !items.Vary.varies():
		return nil, fmt.Errorf("no such sets exist: %q is the same for every image", items.Vary.Name)
	}
	p := newProblem(items, size, tolerance)
	relaxed := p.relax()
	// Sets that differ by less than this would not test anything.
	least := max(0.2, 1.1*tolerance)
	sets := &Sets{Items: items, Tolerance: tolerance, Bound: relaxed.bound / float64(size)}
	if sets.Bound < least {
		return nil, sets.tooAlike()
	}
	found, isProven := p.search(relaxed), false
	if found.sides == nil && p.isTiny() {
		found.sides, isProven = p.tryAll(), true
	}
	if found.sides != nil {
		sets.High, sets.Low, _ = divide(stats.Indices(len(found.sides)), found.sides)
		sets.Separation = sets.balanceOf(items.Vary).Difference
	}
	if sets.Separation < least {
		return nil, noSets(size, tolerance, found, isProven)
	}
	return sets, nil
}

var fewerControls = advice.Remedy{Action: "name fewer columns", Setting: "control"}

func (s *Sets) tooAlike() error {
	cause := fmt.Sprintf("no such sets exist: any that are alike in the controls differ by at most %.2f SD in %q",
		s.Bound, s.Vary.Name)
	closest, most := "", 0.0
	for _, control := range s.Controls {
		if r := stat.Correlation(control.Values, s.Vary.Values, nil); math.Abs(r) > math.Abs(most) {
			closest, most = control.Name, r
		}
	}
	if closest != "" {
		cause += fmt.Sprintf(", which goes most closely with %q (r = %.2f)", closest, most)
	}
	return advice.With(errors.New(cause), fewerControls)
}

func noSets(size int, tolerance float64, found outcome, isProven bool) error {
	opening := "no such sets were found: the search met"
	if isProven {
		opening = "no such sets exist: there are"
	}
	cause := fmt.Errorf("%s no two sets of %d that differ clearly and are within %v SD in every control",
		opening, size, tolerance)
	loosen := advice.Remedy{Action: "allow more", Setting: "tolerance"}
	if found.leastGap > tolerance && !math.IsInf(found.leastGap, 0) {
		loosen.Value = fmt.Sprint(math.Ceil(100*found.leastGap) / 100)
	}
	return advice.With(cause, loosen, fewerControls, advice.Remedy{Action: "try another size", Setting: "size"})
}
