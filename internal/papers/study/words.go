package study

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

func stars(p float64) string {
	passed := 0
	for _, level := range []float64{stats.Significance, 0.01, 0.001} {
		if p < level {
			passed++
		}
	}
	return strings.Repeat("*", passed)
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// ofVariance words a held-out R², as in "31.2% (29.0 to 33.1) of the variance".
func ofVariance(e stats.Estimate) string {
	if e.Value <= 0 {
		return "none of the variance " + withUnit(e, "%", "(R² %s, from %s to %s)")
	}
	return report.Share(e) + " of the variance"
}

func shareOrNone(e stats.Estimate) string {
	if e.Value <= 0 {
		return "none"
	}
	return report.Percent(e.Value) + "%"
}

// added words a gain in R² by whether its whole interval is above zero.
func added(e stats.Estimate) string {
	switch {
	case e.Low > 0:
		return withUnit(e, " points", "%s (%s to %s)")
	case e.Value > 0:
		return withUnit(e, " points", "nothing that is clear of chance (%s, from %s to %s)")
	}
	return withUnit(e, " points", "nothing (%s, from %s to %s)")
}

func withUnit(e stats.Estimate, unit, format string) string {
	return fmt.Sprintf(format, report.Percent(e.Value)+unit, report.Percent(e.Low), report.Percent(e.High))
}

// decimals suits a slope in rating points, whether the scale runs to 1, to 7 or to 100.
func (s Summary) decimals() int {
	return max(0, 3-int(math.Floor(math.Log10(s.RatingRange[1]-s.RatingRange[0]))))
}

// sampled names what the folds and the bootstrap deal out.
func (s Summary) sampled() string {
	if s.Clusters < s.Images {
		return "clusters of images"
	}
	return "images"
}

// r2Label heads a column or an axis of scores.
func (s Summary) r2Label() string {
	if s.CovariateNames != nil {
		return "Held-out R² added"
	}
	return "Held-out R²"
}

// points is the unit of a rating.
func (s Summary) points() string {
	if s.Choices {
		return "log odds"
	}
	return "points"
}

func (s Summary) unitTitle() string { return capitalised(cmp.Or(s.words().unit, "predictor")) }
