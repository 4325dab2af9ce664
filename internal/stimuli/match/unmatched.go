package match

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/sheet"
	"beholder/internal/sheet/cell"
	"beholder/internal/stats"
)

// otherColumns returns, for some of a table's images, its columns of numbers that were not named.
func otherColumns(s *sheet.Sheet, images []int, named []string) (others []Column) {
	for _, title := range s.Columns() {
		if slices.ContainsFunc(named, func(name string) bool { return strings.EqualFold(name, title) }) {
			continue
		}
		// A column of labels, or one about the raters, is no reason to fail, as nobody asked for it.
		if values, err := s.Measure(title); err == nil {
			others = append(others, Column{Name: title, Values: stats.Pick(values, images)})
		}
	}
	return others
}

// Unmatched compares the sets in the other columns of numbers, from the largest difference down.
func (s *Sets) Unmatched() (balances []Balance) {
	for _, c := range s.Others {
		if b := s.balanceOf(c); len(b.High) > 0 && len(b.Low) > 0 && c.varies() {
			balances = append(balances, b)
		}
	}
	slices.SortStableFunc(balances, func(a, b Balance) int {
		return cmp.Compare(math.Abs(b.Difference), math.Abs(a.Difference))
	})
	return balances
}

var ofLayer = regexp.MustCompile(`(conv\d_\d|fc\d|block\d+)$`)

// describeUnmatched lists the layers' columns apart: they go with a varied one by nature, and would hide the rest.
func (s *Sets) describeUnmatched() (text string) {
	const mostShown, far = 6, 0.5
	kinds := map[bool][]Balance{}
	for _, b := range s.Unmatched() {
		isOfLayer := ofLayer.MatchString(b.Name)
		kinds[isOfLayer] = append(kinds[isOfLayer], b)
	}
	for i, kind := range []string{"columns of numbers", "measures of layers"} {
		if balances := kinds[i == 1]; balances != nil {
			apart := len(cell.Filter(balances, func(b Balance) bool { return math.Abs(b.Difference) > far }))
			text += fmt.Sprintf("\nNot matched: the sets are over %v SD apart in %d of %d other %s. ",
				far, apart, len(balances), kind)
			text += "They differ most in:\n" + tabulate(balances[:min(len(balances), mostShown)])
		}
	}
	return text
}
