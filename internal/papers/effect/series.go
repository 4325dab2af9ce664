package effect

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/stats"
	"beholder/internal/stats/mixed"
	"beholder/internal/trial"
)

const (
	// Fewer sources or raters than this cannot stand for others.
	fewestLevels = 3
	// A number with more values than this has no conditions to compare one by one.
	mostConditions = 12
)

func (s *Series) fit() error {
	if err := s.confirm(); err != nil {
		return err
	}
	if s.compareConditions(); s.Test != nil && s.Contrasts != nil {
		s.Effect = slices.MaxFunc(s.Contrasts, func(a, b Estimate) int {
			return cmp.Compare(math.Abs(a.Value)/a.StdError, math.Abs(b.Value)/b.StdError)
		})
		s.Effect.P, s.Effect.HolmP = s.Test.P, s.Test.P
	}
	return nil
}

// isTested leaves shams out, unless one is all there is to compare with.
func (s *Series) isTested(shown *stimulus) bool {
	return !shown.sham || slices.Contains(s.tested, shown.condition)
}

// confirm makes the one test of the effect.
func (s *Series) confirm() error {
	s.tested = conditionsOf(s.answers)
	if len(s.tested) != 2 || s.tested[0] != (condition{s.tested[1].value, true}) {
		s.tested = conditionsOf(keep(s.answers, func(shown *stimulus) bool { return !shown.sham }))
	}
	tested := keep(s.answers, s.isTested)
	if err := s.check(tested, len(s.tested)); err != nil {
		return err
	}
	s.Trials, s.Sources = len(tested), countLevels(tested, bySource).all
	if s.Raters = countLevels(tested, byRater).all; s.Raters < fewestLevels {
		s.Raters, s.answers = 0, withoutRaters(s.answers)
	}
	return s.fitEffect(keep(s.answers, s.isTested))
}

// isSlope tells an effect for each unit of a number from a difference between conditions.
func (s *Series) isSlope() bool { return s.labels == nil && !s.tested[0].sham }

// check refuses a design that cannot answer the question.
func (s *Series) check(answers []answer, conditions int) error {
	sources, raters := countLevels(answers, bySource), countLevels(answers, byRater)
	needed := fewestLevels + 1 // of a factor whose levels each meet one condition
	if s.labels != nil {
		needed = conditions + 2
	}
	turnsOnIt := func(a answer) bool { return a.other == nil || a.shown.condition != a.other.condition }
	switch {
	case conditions < 2:
		return s.refuse("has only one value, apart from any shams, so it can have no effect")
	case s.labels != nil && conditions > mostConditions:
		return s.refuse("holds %d labels, such as %q; it takes numbers, or up to %d conditions",
			conditions, s.labels[len(s.labels)-1], mostConditions)
	case !slices.ContainsFunc(answers, turnsOnIt):
		return s.refuse("is the same in both pictures of every pair, so no choice turned on it")
	case s.Within != "" && sources.varied == 0:
		remedy := advice.Remedy{Action: "compare between them instead", Setting: "group", Value: s.Within}
		return advice.With(s.refuse("never differs between the pictures of one %q", s.Within), remedy)
	case s.Within != "" && sources.varied < fewestLevels, sources.varied == 0 && sources.all < needed,
		min(sources.all, countLevels(answers, byGroup).all) < fewestLevels:
		return s.refuse("varies in too few unrelated pictures to tell its effect from what is peculiar to them")
	case answers[0].rater != trial.None && raters.varied == 0 && raters.all < needed:
		return s.refuse("has one value for each of the %d raters, so it cannot be told from how they differ",
			raters.all)
	}
	return nil
}

func (s *Series) refuse(cause string, values ...any) error {
	return fmt.Errorf("%q %s", s.Vary, fmt.Sprintf(cause, values...))
}

// withoutRaters averages each stimulus's ratings, and makes each vote a choice of its own.
func withoutRaters(answers []answer) (merged []answer) {
	places := stats.Numbering[*stimulus]{}
	for _, a := range answers {
		a.rater = trial.None
		if a.other != nil {
			one := answer{a.shown, a.other, trial.None, a.value, 1}
			merged = append(merged, slices.Repeat([]answer{one}, int(math.Round(a.votes)))...)
		} else if place := places.Of(a.shown); place == len(merged) {
			merged = append(merged, a)
		} else {
			mean := &merged[place]
			mean.votes += a.votes
			mean.value += (a.value - mean.value) * a.votes / mean.votes
		}
	}
	return merged
}

func (s *Series) fitEffect(answers []answer) error {
	predictors := []predictor{func(s *stimulus) float64 { return s.value }}
	if !s.isSlope() {
		predictors = nil
		for _, c := range s.tested[1:] {
			predictors = append(predictors, is(c))
		}
	}
	m := s.model(answers, predictors...)
	fit, err := m.Fit()
	switch {
	case errors.Is(err, mixed.ErrCollinear) && m.covariates != nil:
		return s.refuse("follows from the covariates, so their effects cannot be told apart")
	case errors.Is(err, mixed.ErrCollinear) && m.Logistic:
		return s.refuse("is always higher on the same side, so it cannot be told from a liking for that side")
	case errors.Is(err, mixed.ErrNoFit) && m.Logistic:
		return s.refuse("or the side tells every choice, so the log odds are infinite; report the counts")
	case err != nil:
		return err
	}
	// Across groups, what is tested is the interaction, whose coefficients follow the first group's effects.
	fixed, first, count := "answer ~ x", 1, len(predictors)
	if len(s.groups) > 1 {
		fixed, first, count = "answer ~ x * by", 1+count, count*(len(s.groups)-1)
	}
	s.Formula = strings.Join(slices.Concat([]string{fixed}, s.Request.Covariates, m.terms), " + ")
	s.Effect = m.estimate(fit, s.term(), first)
	s.Effect.condition, s.Effect.against = s.tested[1], s.tested[0]
	if count > 1 {
		s.Test = new(fit.Test(first, count))
		s.Effect.P, s.Effect.HolmP = s.Test.P, s.Test.P
	}
	if len(s.groups) > 1 {
		return nil
	}
	if m.Logistic {
		s.SideBias = new(m.estimate(fit, "side_bias", 0))
	}
	for i, name := range m.covariates {
		s.Covariates = append(s.Covariates, m.estimate(fit, name, 1+len(predictors)+i))
		if math.IsInf(s.Covariates[i].Low, 0) {
			return fmt.Errorf("the covariate %q cannot be told from how raters or sources differ", name)
		}
	}
	return nil
}
