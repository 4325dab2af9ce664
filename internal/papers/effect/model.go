package effect

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/stats"
	"beholder/internal/stats/mixed"
)

// factor gives the level of one of an answer's stimuli.
type factor func(answer, *stimulus) int

func bySource(_ answer, s *stimulus) int { return s.source }
func byGroup(_ answer, s *stimulus) int  { return s.group }
func byRater(a answer, _ *stimulus) int  { return a.rater }

// levelCount is how many levels a factor has, and how many of them met several conditions.
type levelCount struct{ all, varied int }

func countLevels(answers []answer, level factor) levelCount {
	first, differs := map[int]condition{}, map[int]bool{}
	for _, a := range answers {
		for _, s := range a.stimuli() {
			if c, seen := first[level(a, s)]; !seen {
				first[level(a, s)] = s.condition
			} else if c != s.condition {
				differs[level(a, s)] = true
			}
		}
	}
	return levelCount{len(first), len(differs)}
}

// predictor gives a stimulus its value.
type predictor func(*stimulus) float64

func is(c condition) predictor {
	return func(s *stimulus) float64 {
		if s.condition == c {
			return 1
		}
		return 0
	}
}

func less(x, y predictor) predictor { return func(s *stimulus) float64 { return x(s) - y(s) } }

// inGroup is a predictor in one group of By, and 0 in the others.
func inGroup(group string, x predictor) predictor {
	return func(s *stimulus) float64 {
		if s.by == group {
			return x(s)
		}
		return 0
	}
}

// model is the fullest that some answers can bear. Its coefficients are the intercept, the predictors, how those
// differ in each group after the first, and then those of the covariates that vary, which covariates lists.
type model struct {
	mixed.Model
	answers    []answer
	groups     []string
	basis      stats.Basis // of the intercepts and the covariates
	terms      []string    // in lme4's notation
	covariates []string
}

func (s *Series) model(answers []answer, predictors ...predictor) *model {
	m := &model{answers: answers, groups: s.groups, Logistic: s.table.IsChoice(), basis: stats.Intercept(len(answers))}
	for _, a := range answers {
		m.Answers = append(m.Answers, a.value)
	}
	// What a source's versions have in common is kept out of the effect (Mundlak 1978).
	var centred, between []predictor
	for _, x := range predictors {
		mean := m.meanOf(x, s.Within != "")
		centred, between = append(centred, less(x, mean)), append(between, mean)
		m.Fixed = append(m.Fixed, m.column(less(x, mean)))
	}
	for _, group := range s.groups[1:] {
		for _, x := range centred {
			m.Fixed = append(m.Fixed, m.column(inGroup(group, x)))
		}
	}
	for _, group := range s.groups {
		m.addLevel(group)
		for j, name := range s.covariateNames {
			covariate := func(s *stimulus) float64 { return s.covariates[j] }
			if predictors != nil && m.adjustFor(inGroup(group, covariate)) {
				m.covariates = append(m.covariates, name)
			}
		}
		for _, mean := range between {
			m.adjustFor(inGroup(group, mean))
		}
	}
	m.addRandomEffects(s, centred)
	return m
}

func (m *model) addRandomEffects(s *Series, predictors []predictor) {
	sources, raters := countLevels(m.answers, bySource).all, countLevels(m.answers, byRater).all
	m.addFactor("source", bySource, predictors)
	if countLevels(m.answers, byGroup).all < sources {
		m.addFactor("group", byGroup, predictors)
	}
	m.addFactor("rater", byRater, predictors)
	pair := func(a answer, shown *stimulus) int { return a.rater*len(s.sources) + shown.source }
	if m.Logistic { // each rater leans to one side
		m.add("(1 | rater)", m.term(byRater, nil)[:1], 1)
	} else if term := m.term(pair, nil); term.Levels() > max(sources, raters) {
		m.add("(1 | rater:source)", term, 1)
	}
}

// meanOf returns a predictor's mean over the stimuli of each group, or of each source in it.
func (m *model) meanOf(x predictor, eachSource bool) predictor {
	type set struct {
		by     string
		source int
	}
	setOf := func(s *stimulus) set {
		if eachSource {
			return set{s.by, s.source}
		}
		return set{by: s.by}
	}
	means, counts := map[set]float64{}, map[set]float64{}
	for _, s := range stimuliOf(m.answers) {
		counts[setOf(s)]++
		means[setOf(s)] += (x(s) - means[setOf(s)]) / counts[setOf(s)]
	}
	return func(s *stimulus) float64 { return means[setOf(s)] }
}

// column is a predictor's value for each answer or, in a choice, the difference between the two.
func (m *model) column(x predictor) []float64 {
	column := make([]float64, len(m.answers))
	for i, a := range m.answers {
		if column[i] = x(a.shown); m.Logistic {
			column[i] -= x(a.other)
		}
	}
	return column
}

// addLevel gives a group its own intercept, unless that follows from the other groups'.
func (m *model) addLevel(group string) {
	column, isIn := make([]float64, len(m.answers)), inGroup(group, func(*stimulus) float64 { return 1 })
	for i, a := range m.answers {
		column[i] = isIn(a.shown)
	}
	if m.basis.Add(column) > 0 {
		m.Fixed = append(m.Fixed, column)
	}
}

// adjustFor adds a covariate, unless it follows from those that the model has.
func (m *model) adjustFor(x predictor) bool {
	const rounding = 1e-14 // such as is left of a mean of 0
	column := m.column(x)
	isNew := floats.Norm(column, 2) > rounding && m.basis.Add(column) > 0
	if isNew {
		m.Fixed = append(m.Fixed, m.column(less(x, m.meanOf(x, false))))
	}
	return isNew
}

// addFactor gives each level its own height and, if it met several conditions, its own effect.
// A level that is in several groups of By may also depart from those in each.
func (m *model) addFactor(name string, level factor, predictors []predictor) {
	m.add("(1 | "+name+")", m.difference(level, nil), 1)
	switch {
	case countLevels(m.answers, level).varied < 2:
	case len(predictors) == 1:
		m.add("(0 + x | "+name+")", m.difference(level, predictors[0]), 2)
	default:
		m.add("(1 | "+name+":x)", m.difference(crossed(level, func(s *stimulus) any { return s.value }), nil), 1)
	}
	inEach := crossed(level, func(s *stimulus) any { return s.by })
	if len(m.groups) > 1 && m.term(inEach, nil).Levels() > m.term(level, nil).Levels() {
		m.addFactor(name+":by", inEach, predictors)
	}
}

// crossed has a level for each pair of a factor's level and a trait of the stimuli.
func crossed(level factor, trait func(*stimulus) any) factor {
	cells := stats.Numbering[[2]any]{}
	return func(a answer, s *stimulus) int { return cells.Of([2]any{level(a, s), trait(s)}) }
}

// add leaves out a term that could not be told from the intercept or from noise, as when each level has one answer.
func (m *model) add(name string, term mixed.Term, effectsPerLevel int) {
	if levels := term.Levels(); levels > 1 && levels*effectsPerLevel < len(m.answers) {
		m.Terms, m.terms = append(m.Terms, term), append(m.terms, name)
	}
}

// term loads each answer with the effect of its stimulus's level times x, which is 1 if nil, less the other's.
func (m *model) term(level factor, x predictor) mixed.Term {
	levels, term := stats.Numbering[int]{}, make(mixed.Term, len(m.answers[0].stimuli()))
	for _, a := range m.answers {
		for side, s := range a.stimuli() {
			value := float64(1 - 2*side)
			if x != nil {
				value *= x(s)
			}
			term[side].Levels = append(term[side].Levels, levels.Of(level(a, s)))
			term[side].X = append(term[side].X, value)
		}
	}
	return term
}

// difference is term, simplified where both pictures of every choice have one level. It is nil if they cancel.
func (m *model) difference(level factor, x predictor) mixed.Term {
	term := m.term(level, x)
	if m.Logistic && slices.Equal(term[0].Levels, term[1].Levels) {
		if floats.Add(term[0].X, term[1].X); floats.Norm(term[0].X, 1) == 0 {
			return nil
		}
		return term[:1]
	}
	return term
}

// errorShares are the parts of an estimate's variance that shrink with more sources, more raters, or more of either.
type errorShares struct{ sources, raters, both float64 }

func (m *model) estimate(fit *mixed.Fit, term string, coefficient int) Estimate {
	e := Estimate{Term: term, Coefficient: fit.Coefficient(coefficient)}
	e.HolmP = e.P
	for t, share := range fit.ErrorShares(coefficient) {
		switch {
		case t == len(m.terms) || strings.Contains(m.terms[t], "rater:source"):
			e.shares.both += share
		case strings.Contains(m.terms[t], "rater"):
			e.shares.raters += share
		default:
			e.shares.sources += share
		}
	}
	return e
}
