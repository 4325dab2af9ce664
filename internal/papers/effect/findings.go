package effect

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

// meaning says what the effect is a change for.
func (s *Series) meaning() string {
	if s.isSlope() {
		return "for each " + s.step
	}
	return fmt.Sprintf("from %s to %s", s.name(s.Effect.against), s.name(s.Effect.condition))
}

func (s *Series) size() string { return s.Effect.interval() + " " + s.unit() + " " + s.meaning() }

func (s *Series) evidence() string {
	p := "p = " + report.P(s.Effect.HolmP)
	if s.several {
		p = "corrected " + p
	}
	if s.Test != nil {
		return report.F(*s.Test) + ", " + p
	}
	return p
}

func (s *Series) headline() string {
	e, subject, size, p := s.Effect, "Ratings", s.size(), s.evidence()
	if s.table.IsChoice() {
		subject = "A picture's chances"
	}
	if s.Test != nil {
		size = "the clearest difference is " + size
	}
	verb, scope := "rise with", "new raters and new pictures"
	switch {
	case !s.isSlope():
		verb = "depend on"
	case e.Value < 0:
		verb = "fall with"
	}
	if s.Raters == 0 {
		scope = "new pictures, but only for these raters, since the sheet does not name three or more"
	}
	if e.HolmP >= stats.Significance {
		return fmt.Sprintf("No effect of %s is clear of chance: %s, %s.", s.called, size, p)
	}
	return fmt.Sprintf("%s %s %s: %s, %s. This holds for %s.", subject, verb, s.called, size, p, scope)
}

func (s *Series) ruledOut() string {
	largest, meaning := max(-s.Effect.Low, s.Effect.High), s.meaning()
	if s.Test != nil {
		for _, e := range s.Contrasts {
			largest, meaning = max(largest, -e.Low, e.High), "from "+s.name(s.tested[0])+" to any other"
		}
	}
	size := report.Number(largest, decimals(s.Effect.StdError))
	return fmt.Sprintf("The data rule out an effect larger than %s %s %s.", size, s.unit(), meaning)
}

func (s *Series) contrastsFinding() string {
	var differing []string
	for _, e := range s.Contrasts {
		if name := strings.TrimPrefix(e.Term, s.Vary+" "); e.HolmP < stats.Significance {
			differing = append(differing, fmt.Sprintf("%s (%s)", name, report.Number(e.Value, decimals(e.StdError))))
		}
	}
	if len(s.Contrasts) < 2 {
		return ""
	}
	const text = "Of the %d comparisons with a control, these are clear of chance: %s."
	return fmt.Sprintf(text, len(s.Contrasts), cmp.Or(report.And(differing), "none"))
}

func (s *Series) sideFinding() string {
	if s.SideBias == nil {
		return ""
	}
	const text = "The bias to the left is %s log odds: between equal pictures, the left is chosen %.0f%% of the time."
	return fmt.Sprintf(text, s.SideBias.interval(), 100/(1+math.Exp(-s.SideBias.Value)))
}
