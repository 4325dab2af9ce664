package effect

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/publish/report"
)

const (
	reachedColumn, changeSuffix = "shift_reached", "_change"
	// A confound follows the manipulation, and is not slight beside the differences between sources.
	closeCorrelation, slightChange = 0.5, 0.2
)

// change is how one measure of the pictures followed the amount that was asked for. Any figure may be NaN.
type change struct {
	slope, correlation float64
	size               float64 // at the largest amount, in standard deviations of the sources' own values
}

// changeOf fits a line through 0, since an amount of 0 changes nothing.
func (s *Series) changeOf(column string, sham bool) change {
	values, _ := code(s.optional(column))
	after, _ := code(s.optional(strings.TrimSuffix(column, changeSuffix)))
	var x, y, before []float64
	for _, shown := range stimuliOf(s.answers) {
		if i := shown.showing; shown.sham == sham && !math.IsNaN(values[i]+s.amounts[i]) {
			x, y, before = append(x, s.amounts[i]), append(y, values[i]), append(before, after[i]-values[i])
		}
	}
	slope := floats.Dot(x, y) / floats.Dot(x, x)
	c := change{slope, slope * floats.Norm(x, 2) / floats.Norm(y, 2), math.NaN()}
	if spread := stat.StdDev(before, nil); spread > 0 {
		c.size = math.Abs(slope) * floats.Norm(x, math.Inf(1)) / spread
	}
	return c
}

// checkStimuli reads the manipulation check and the confounds from a table of stimuli. It adds a row for each
// measure, and returns what a reader must know of them.
func (s *Series) checkStimuli(t *report.Tidy) (finding string) {
	var measures, confounds []string
	for _, column := range s.columns {
		name, isChange := strings.CutSuffix(column, changeSuffix)
		if s.amounts == nil || !isChange && column != reachedColumn {
			continue
		}
		c := s.changeOf(column, false)
		switch {
		case math.IsNaN(c.slope):
			continue
		case !isChange:
			finding = fmt.Sprintf("The pictures reached %.0f%% of the shifts asked for. ", 100*c.slope)
		case math.Abs(c.correlation) >= closeCorrelation && !(c.size < slightChange):
			confounds = append(confounds, name)
		}
		sham := s.changeOf(column, true).slope
		t.Row().Put("measure", name, "slope", c.slope, "r", c.correlation, "largest_sd", c.size, "sham_slope", sham)
		t.Put("series", s.Name).Show("Measure", name, "For each unit", brief(c.slope), "r", brief(c.correlation))
		t.Show("At most, in SD of the sources", brief(c.size), "In the shams", brief(sham))
		measures = append(measures, name)
	}
	if confounds != nil {
		finding += "These measures changed too, and could account for an effect: " + report.And(confounds) + "."
	} else if len(measures) > 1 {
		finding += "No other measure changed much."
	}
	return strings.TrimSpace(finding)
}

func brief(value float64) string {
	return strings.NewReplacer("-", "−", "NaN", "").Replace(fmt.Sprintf("%.3g", value))
}
