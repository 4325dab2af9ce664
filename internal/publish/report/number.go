package report

import (
	"fmt"
	"strings"

	"beholder/internal/stats"
)

// Number writes a value with a true minus sign, and none if it rounds to zero.
func Number(value float64, decimals int) string {
	text := fmt.Sprintf("%.*f", decimals, value)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return strings.Replace(text, "-", "−", 1)
}

// Interval writes an estimate as in "0.24 (0.05 to 0.41)".
func Interval(e stats.Estimate, decimals int) string {
	return fmt.Sprintf("%s (%s to %s)", Number(e.Value, decimals), Number(e.Low, decimals), Number(e.High, decimals))
}

// Percent writes a fraction as a percentage, without the sign for it.
func Percent(fraction float64) string { return Number(100*fraction, 1) }

// PercentInterval writes an estimate of a fraction as in "31.2 (29.0 to 33.1)".
func PercentInterval(e stats.Estimate) string { return Interval(e.Times(100), 1) }

// Share writes an estimate of a fraction in a sentence, as in "31.2% (29.0 to 33.1)".
func Share(e stats.Estimate) string { return strings.Replace(PercentInterval(e), " ", "% ", 1) }

// P writes a p value to two significant digits, with a minus sign at which no line breaks.
func P(p float64) string {
	if p < 1e-300 {
		return "< 1e−300"
	}
	return strings.Replace(fmt.Sprintf("%.2g", p), "-", "−", 1)
}

// F writes a test as in "F(2, 9.4) = 3.10".
func F(test stats.FTest) string {
	return fmt.Sprintf("F(%.0f, %.1f) = %.2f", test.Between, test.Within, test.F)
}

// And joins names as a sentence does: "a, b and c".
func And(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Counted writes a number with its noun, as in "1 layer" and "15 layers".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
