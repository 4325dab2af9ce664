package effect

import (
	"testing"

	"beholder/internal/testkit"
)

func TestAPlantedDifferenceBetweenGroupsIsFound(t *testing.T) {
	t.Parallel()
	for _, p := range []plan{{}, {bySource: true}, {choices: true}} {
		p.layout, p.sources, p.raters, p.versions, p.spread = "balanced", 24, 40, 3, 0.1
		p.groups, p.effect = 2, 0.3
		for difference, verb := range map[float64]string{0: "does not clearly differ", 0.6: "differs"} {
			p.difference = difference
			e := testkit.Must(p.run(seeded()).analyse(p.request()))
			holds(t, e.Differences[0].Effect, "x by group 1 vs 0", difference)
			expect(t, published(t, e), "The effect of x "+verb+" between the groups 0 and 1", "\nx by group 1 vs 0,")
		}
	}
}

func TestFalsePositivesBetweenGroups(t *testing.T) {
	t.Parallel()
	p := plan{layout: "latin", sources: 8, raters: 18, versions: 3, spread: 0.4, effect: 0.5, groups: 2}
	checkFalsePositives(t, p, 200)
}

func TestValidationOfFalsePositivesBetweenGroups(t *testing.T) {
	if !*validate {
		t.Skip("make validate-effect runs this")
	}
	for name, p := range map[string]plan{
		"raters": {groups: 2}, "sources": {groups: 2, bySource: true}, "three": {groups: 3},
		"conditions": {groups: 2, labelled: true}, "choices": {groups: 2, choices: true},
	} {
		p.layout, p.sources, p.raters, p.versions, p.spread, p.effect = "latin", 12, 24, 3, 0.4, 0.5
		t.Run(name, func(t *testing.T) { checkFalsePositives(t, p, 2000) })
	}
}
