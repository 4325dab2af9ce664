package effect

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

// acrossGroups joins the series of each manipulation that several groups met, in the conditions that they share.
// A group with too few raters to stand for others stays out, unless no group has enough.
func acrossGroups(all []*Series) (joined []*Series) {
	for _, places := range stats.Gather(len(all), func(i int) string { return all[i].manipulation }) {
		parts := stats.Pick(all, places)
		if slices.ContainsFunc(parts, func(s *Series) bool { return s.Raters > 0 }) {
			parts = slices.DeleteFunc(parts, func(s *Series) bool { return s.Raters == 0 })
		}
		s := &Series{design: parts[0].design, manipulation: parts[0].manipulation}
		for _, part := range parts {
			s.groups, s.answers = append(s.groups, part.groups...), append(s.answers, part.answers...)
		}
		for _, part := range parts {
			s.answers = keep(s.answers, func(shown *stimulus) bool {
				return part.isSlope() || slices.Contains(part.tested, shown.condition)
			})
		}
		s.Name = strings.TrimPrefix(s.manipulation+", between groups", ", ")
		if len(parts) > 1 {
			joined = append(joined, s)
		}
	}
	return joined
}

func (s *Series) differenceFinding() string {
	verb, size := "differs", ""
	if s.Effect.HolmP >= stats.Significance {
		verb = "does not clearly differ"
	}
	if s.Test == nil {
		size = fmt.Sprintf("in “%s” less “%s” it is %s, ", s.groups[1], s.groups[0], s.size())
	}
	const text = "The effect of %s %s between the groups %s (by “%s”): %s%s."
	return fmt.Sprintf(text, s.called, verb, report.And(s.groups), s.By, size, s.evidence())
}

// term names a series' confirmatory test.
func (s *Series) term() string {
	if len(s.groups) == 1 {
		return s.Vary
	}
	groups := slices.Clone(s.groups)
	slices.Reverse(groups)
	return fmt.Sprintf("%s by %s %s", s.Vary, s.By, strings.Join(groups, " vs "))
}
