package match

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/measure/provenance"
	"beholder/internal/publish/report"
	"beholder/internal/publish/table"
	"beholder/internal/stats"
)

// Balance compares the two sets in one column.
type Balance struct {
	Column
	High, Low []float64 // each set's values, where it has any
	// Difference is high less low, in standard deviations over all the items.
	Difference float64
}

func (s *Sets) balanceOf(c Column) Balance {
	b := Balance{Column: c, High: known(stats.Pick(c.Values, s.High)), Low: known(stats.Pick(c.Values, s.Low))}
	if c.varies() {
		b.Difference = (stat.Mean(b.High, nil) - stat.Mean(b.Low, nil)) / c.sd()
	}
	return b
}

// Balances compares the sets in the column that varies, and then in each control.
func (s *Sets) Balances() []Balance {
	balances := []Balance{s.balanceOf(s.Vary)}
	for _, control := range s.Controls {
		balances = append(balances, s.balanceOf(control))
	}
	return balances
}

// CSV lists each chosen image with its set.
func (s *Sets) CSV() []byte {
	var t report.Tidy
	for i, item := range slices.Concat(s.High, s.Low) {
		t.Row().Put("image", s.Names[item], "set", []string{"high", "low"}[i/len(s.High)])
		if s.Keys != nil {
			t.Put(provenance.KeyColumn, s.Keys[item])
		}
	}
	return t.File("sets", "").Data
}

// BalanceCSV is a balance table in full.
func BalanceCSV(balances []Balance) []byte {
	header := strings.Fields("column high_mean high_sd high_min high_max low_mean low_sd low_min low_max " +
		"table_sd difference_in_sd")
	cells := func(set []float64) []float64 {
		return []float64{stat.Mean(set, nil), stat.StdDev(set, nil), slices.Min(set), slices.Max(set)}
	}
	var rows [][]any
	for _, b := range balances {
		rows = append(rows, []any{b.Name, cells(b.High), cells(b.Low), b.sd(), b.Difference})
	}
	return table.Bytes(header, rows)
}

// describe gives a mean and SD to three digits of the column's spread, or a label's count.
func (b Balance) describe(set []float64) string {
	mean, sd := stat.MeanStdDev(set, nil)
	if b.IsShare {
		return fmt.Sprintf("%.0f of %d", floats.Sum(set), len(set))
	}
	if both := slices.Concat(b.High, b.Low); slices.Min(both) == slices.Max(both) || len(set) == 1 {
		return fmt.Sprintf("%.6g", mean)
	}
	decimals := int(max(0, min(2-math.Floor(math.Log10(b.sd())), 12)))
	return fmt.Sprintf("%.*f (%.*f)", decimals, mean, decimals, sd)
}

func tabulate(balances []Balance) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	_, _ = fmt.Fprintln(columns, "Column\tHigh set, mean (SD)\tLow set, mean (SD)\tDifference in SD")
	for _, b := range balances {
		_, _ = fmt.Fprintf(columns, "%s\t%s\t%s\t% .3f\n",
			table.Printable(b.Name), b.describe(b.High), b.describe(b.Low), b.Difference)
	}
	_ = columns.Flush() // writing to memory cannot fail
	return text.String()
}

// String is the balance table, a few sentences on it, and what else sets the two apart.
func (s *Sets) String() string {
	var text strings.Builder
	balances := s.Balances()
	fmt.Fprintf(&text, "%s\nTwo sets of %d differ by %.2f SD in %s",
		tabulate(balances), len(s.High), s.Separation, s.Vary.Name)
	if len(s.Controls) > 0 {
		fmt.Fprintf(&text, ", and by at most %v SD in each control", s.Tolerance)
	}
	fmt.Fprintf(&text, ".\nNo such sets could differ by more than %.2f SD. An SD is that of all %d images.\n",
		max(s.Bound, s.Separation), len(s.Names))
	if start, end := slices.Min(balances[0].High), slices.Max(balances[0].Low); start <= end {
		fmt.Fprintf(&text, "The sets overlap: the high one starts at %.4g, and the low one reaches %.4g.\n", start, end)
	}
	return text.String() + s.describeUnmatched()
}
