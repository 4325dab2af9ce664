package trial

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// usualCode matches what SPSS's users and survey software write for no answer.
var usualCode = regexp.MustCompile(`^(-[1789]|9|-?(66+|77+|88+|9+[789]|999+\d\d?))$`)

// SuspectCodes returns the whole numbers that do not belong with the other values, and those values' range.
// They are the usual codes if they lie well off the scale, and any others if they lie a hundred scales off.
func SuspectCodes(values, known []float64) (suspects []float64, low, high float64) {
	counts := map[float64]int{}
	for _, value := range values {
		if value == math.Round(value) {
			counts[value]++
		}
	}
	isCandidate := map[float64]bool{}
	_, bulkLow, bulkHigh := bulk(values, 4)
	for value := range counts {
		isFar := bulkHigh > bulkLow && max(bulkLow-value, value-bulkHigh) > 100*(bulkHigh-bulkLow)
		isCandidate[value] = isFar || usualCode.MatchString(strconv.FormatFloat(value, 'f', 0, 64))
	}
	for _, value := range known {
		isCandidate[value] = false
	}
	others, whole := 0, true
	low, high = math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if !math.IsNaN(value) && !isCandidate[value] {
			others, whole, low, high = others+1, whole && value == math.Round(value), min(low, value), max(high, value)
		}
	}
	for _, code := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		suspect := max(low-code, code-high) >= high-low || code < 0 && low >= 0
		// These two also end real scales, and so take more evidence.
		switch code {
		case -1:
			suspect = low >= 0 && high > 3 && others >= 10
		case 9:
			suspect = suspect && others >= 10 || whole && high <= 7 && others >= 30
		}
		if isCandidate[code] && suspect && others >= 3 {
			suspects = append(suspects, code)
		}
	}
	return suspects, low, high
}

// bulk sorts the values, and returns their range without one in so many at each end. It is empty if there are few.
func bulk(values []float64, oneIn int) (sorted []float64, low, high float64) {
	if sorted = slices.DeleteFunc(slices.Clone(values), math.IsNaN); len(sorted) < 10 {
		return sorted, 0, 0
	}
	slices.Sort(sorted)
	trim := 1 + len(sorted)/oneIn
	return sorted, sorted[trim], sorted[len(sorted)-1-trim]
}

// FarOut returns the place of the value that lies farthest from the bulk of the
// others, as 55 typed for 5.5 does, and the bulk's range. It is -1 if none is far.
func FarOut(values []float64) (index int, low, high float64) {
	sorted, low, high := bulk(values, 50)
	if low == high {
		return -1, 0, 0
	}
	farthest := sorted[len(sorted)-1]
	if low-sorted[0] > farthest-high {
		farthest = sorted[0]
	}
	if max(low-farthest, farthest-high) <= 2*(high-low) {
		return -1, 0, 0
	}
	return slices.Index(values, farthest), low, high
}
