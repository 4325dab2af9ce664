package effect

import (
	"cmp"
	"fmt"
	"slices"

	"beholder/internal/compute/parallel"
	"beholder/internal/stats"
)

// conditionsOf lists conditions in order, each after its sham.
func conditionsOf(answers []answer) (conditions []condition) {
	for _, s := range stimuliOf(answers) {
		conditions = append(conditions, s.condition)
	}
	slices.SortFunc(conditions, func(a, b condition) int {
		switch {
		case a.value != b.value || a.sham == b.sham:
			return cmp.Compare(a.value, b.value)
		case a.sham:
			return -1
		}
		return 1
	})
	return slices.Compact(conditions)
}

// compareConditions fits each mean, and each condition against the original and its sham, to those answers alone. So
// it assumes neither a straight line nor equal spreads.
func (s *Series) compareConditions() {
	if len(s.tested) > mostConditions {
		return
	}
	all, original := conditionsOf(s.answers), s.tested[max(0, slices.Index(s.tested, condition{}))]
	var wanted []Estimate
	for _, c := range all {
		if !s.table.IsChoice() {
			wanted = append(wanted, Estimate{Term: "mean at " + s.Vary + " " + s.name(c), condition: c, against: c})
		}
		for _, against := range slices.Compact([]condition{original, {c.value, true}}) {
			if !c.sham && c != against && slices.Contains(all, against) {
				term := fmt.Sprintf("%s %s vs %s", s.Vary, s.name(c), s.name(against))
				wanted = append(wanted, Estimate{Term: term, condition: c, against: against})
			}
		}
	}
	parallel.Each(len(wanted), func(i int) { wanted[i] = s.compare(wanted[i]) })
	for _, e := range wanted {
		switch {
		case e.StdError == 0:
			s.unknown = append(s.unknown, e.Term)
		case e.condition == e.against:
			s.Means = append(s.Means, e)
		default:
			s.Contrasts = append(s.Contrasts, e)
		}
	}
	stats.Holm(s.Contrasts, func(e *Estimate) *float64 { return &e.HolmP })
}

// compare estimates one condition less another, or its mean if they are the same.
func (s *Series) compare(wanted Estimate) Estimate {
	pair := []condition{wanted.condition, wanted.against}
	answers := keep(s.answers, func(shown *stimulus) bool { return slices.Contains(pair, shown.condition) })
	var predictors []predictor
	if wanted.condition != wanted.against {
		predictors = append(predictors, is(wanted.condition))
	}
	if len(answers) == 0 || predictors != nil && s.check(answers, 2) != nil {
		return wanted
	}
	m := s.model(answers, predictors...)
	fit, err := m.Fit()
	if err != nil {
		return wanted
	}
	e := m.estimate(fit, wanted.Term, len(predictors))
	e.condition, e.against = wanted.condition, wanted.against
	return e
}
