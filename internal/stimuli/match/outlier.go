package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/publish/advice"
	"beholder/internal/stats"
)

// checkScale refuses a column whose SD is set by one or a few values, such as a year typed for an age.
// The tolerance is in SDs, so any two sets would pass as alike in it.
func checkScale(c Column, names []string) error {
	const mostOutliers, leastDistance, leastInflation = 5, 10, 2
	median := slices.Sorted(slices.Values(c.Values))[len(c.Values)/2]
	order := stats.Indices(len(c.Values)) // from the furthest value to the nearest
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(math.Abs(c.Values[b]-median), math.Abs(c.Values[a]-median))
	})
	values := stats.Pick(c.Values, order)
	for count := min(mostOutliers, len(values)/5); count > 0; count-- {
		rest := values[count:]
		sd := stat.PopStdDev(rest, nil)
		if slices.Min(rest) == slices.Max(rest) || c.sd() < leastInflation*sd ||
			math.Abs(values[count-1]-median) < leastDistance*sd {
			continue
		}
		var numbers, cells []string
		for i, value := range values[:count] {
			numbers = append(numbers, strconv.FormatFloat(value, 'g', -1, 64))
			cells = append(cells, fmt.Sprintf("%s for %q", numbers[i], names[order[i]]))
		}
		cause := fmt.Errorf("the column %q has %s, where all others are from %.4g to %.4g. That raises its SD, "+
			"in which the sets are compared, from %.3g to %.3g",
			c.Name, strings.Join(cells, " and "), slices.Min(rest), slices.Max(rest), sd, c.sd())
		return advice.With(cause, advice.Remedy{
			Action: "mend the table, or leave such images out", Setting: "missing", Value: strings.Join(numbers, ","),
		})
	}
	return nil
}
