package ridge

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"beholder/internal/stats"
)

const (
	// MinRows is the fewest ratings that can be validated: four folds of three.
	MinRows = 12

	maxFolds    = 10
	minFolds    = 3 // one to test, one to choose the penalty, one to train
	minFoldRows = 3 // any two points correlate perfectly
)

// Folds is a repeated K-fold split of the rows.
type Folds struct {
	K      int
	Of     [][]int // [repeat][row], from 0 to K-1
	Groups []int   // rows that share a number are never split; nil if there are none

	pictures []int // copies share a number; nil if there are none
}

// Repeats returns how often to repeat a validation with so many predictors.
func Repeats(predictors int) int {
	if predictors > 200 {
		return 5
	}
	return 100
}

// NewFolds deals rows at random into ten folds, or as many as the rows and
// groups allow. groups may be nil. With one seed, fewer repeats are the first
// of more, so models that differ in their repeats can still be paired.
func NewFolds(rows int, groups []int, repeats int, seed uint64) (Folds, error) {
	return NewFoldsWithCopies(rows, nil, groups, repeats, seed)
}

// NewFoldsWithCopies is NewFolds for rows of which some show one picture, and
// so share a number in pictures, and in groups too. Copies count as one row
// towards a fold's least size, or two pictures would correlate perfectly in it.
func NewFoldsWithCopies(rows int, pictures, groups []int, repeats int, seed uint64) (Folds, error) {
	members, distinct := membersOf(rows, groups), len(membersOf(rows, pictures))
	switch {
	case distinct < MinRows:
		const cause = "the rated images are too few to validate a model: it takes at least %d, not %d"
		return Folds{}, fmt.Errorf(cause, MinRows, distinct)
	case len(members) < minFolds:
		const cause = "the images fall into %d groups; holding whole groups out takes at least %d"
		return Folds{}, fmt.Errorf(cause, len(members), minFolds)
	case repeats < 1:
		return Folds{}, fmt.Errorf("cannot validate with %d repeats", repeats)
	}
	k := min(maxFolds, len(members), distinct/minFoldRows)
	folds := Folds{K: k, Of: make([][]int, repeats), Groups: groups, pictures: pictures}
	// Large groups go first, so that small ones can even the folds out.
	classes := bySize(members)
	random := newRandom(seed)
	for repeat := range folds.Of {
		of, sizes := make([]int, rows), make([]int, folds.K)
		fold := 0
		for _, class := range classes {
			random.Shuffle(len(class), func(i, j int) { class[i], class[j] = class[j], class[i] })
			for _, group := range class {
				fold = smallest(sizes, fold)
				sizes[fold] += len(group)
				for _, row := range group {
					of[row] = fold
				}
			}
		}
		folds.Of[repeat] = of
	}
	return folds, nil
}

// First returns the first repeats of the split.
func (f Folds) First(repeats int) Folds {
	f.Of = f.Of[:min(repeats, len(f.Of))]
	return f
}

// EachFold takes each row's fold, and yields the rows of one fold after another with all the other rows.
func EachFold(foldOf []int) iter.Seq2[[]int, []int] {
	return func(yield func(heldOut, training []int) bool) {
		for _, heldOut := range stats.Partition(foldOf) {
			isHeldOut := func(row int) bool { return foldOf[row] == foldOf[heldOut[0]] }
			if !yield(heldOut, slices.DeleteFunc(stats.Indices(len(foldOf)), isHeldOut)) {
				return
			}
		}
	}
}

// GroupsOf numbers the distinct labels. A row with an empty label stands alone.
func GroupsOf(labels []string) []int {
	groups := make([]int, len(labels))
	firstRow := map[string]int{}
	for row, label := range labels {
		if _, seen := firstRow[label]; !seen || label == "" {
			firstRow[label] = row
		}
		groups[row] = firstRow[label]
	}
	return groups
}

// enoughToCorrelate tells whether some rows show minFoldRows different pictures.
func (f Folds) enoughToCorrelate(rows []int) bool {
	if f.pictures == nil {
		return len(rows) >= minFoldRows
	}
	var seen []int
	for _, row := range rows {
		if !slices.Contains(seen, f.pictures[row]) {
			if seen = append(seen, f.pictures[row]); len(seen) == minFoldRows {
				return true
			}
		}
	}
	return false
}

// splits returns up to count of the repeats.
func (f Folds) splits(first, count int) (splits []split) {
	for repeat := first; repeat < min(first+count, len(f.Of)); repeat++ {
		folds := make([][]int, f.K)
		for fold := range folds {
			folds[fold] = make([]int, 0, len(f.Of[repeat])/f.K+1)
		}
		for row, fold := range f.Of[repeat] {
			folds[fold] = append(folds[fold], row)
		}
		splits = append(splits, split{repeat, folds})
	}
	return splits
}

// membersOf lists the rows of each group. With no groups, each row is its own.
func membersOf(rows int, groups []int) [][]int {
	if groups == nil {
		groups = stats.Indices(rows)
	}
	return stats.Partition(groups)
}

// bySize gathers groups of equal size, largest first.
func bySize(members [][]int) [][][]int {
	classes := map[int][][]int{}
	for _, group := range members {
		classes[len(group)] = append(classes[len(group)], group)
	}
	return slices.SortedFunc(maps.Values(classes), func(a, b [][]int) int { return len(b[0]) - len(a[0]) })
}

// smallest returns the index of a least size, keeping current on a tie.
func smallest(sizes []int, current int) int {
	for i, size := range sizes {
		if size < sizes[current] {
			current = i
		}
	}
	return current
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
