package effect

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"beholder/internal/stats"
	"beholder/internal/testkit"
	"beholder/internal/trial"
)

// recording gathers trials with their labels.
type recording struct {
	trial.Table
	pictures    stats.Numbering[string]
	left, right map[string][]string
}

func newRecording(raters int) *recording {
	s := &recording{pictures: stats.Numbering[string]{}, left: map[string][]string{}, right: map[string][]string{}}
	if raters > 0 {
		s.Raters = make([]string, raters)
	}
	from := func(columns map[string][]string) func(string) ([]string, error) {
		return func(name string) ([]string, error) {
			if columns[name] == nil {
				return nil, fmt.Errorf("no column %q", name)
			}
			return columns[name], nil
		}
	}
	s.Labels, s.OtherLabels = from(s.left), from(s.right)
	return s
}

// labels describe one picture. Its name is "image", or else is made from "source" and "x".
type labels map[string]any

func (s *recording) show(columns map[string][]string, shown labels) int {
	for name, value := range shown {
		columns[name] = append(columns[name], fmt.Sprint(value))
	}
	if name, named := shown["image"]; named {
		return s.pictures.Of(fmt.Sprint(name))
	}
	return s.pictures.Of(fmt.Sprint(shown["source"], "_", shown["x"]))
}

// add records a rating of one picture, or a choice between two.
func (s *recording) add(rater int, answer float64, shown ...labels) {
	t := trial.Trial{Picture: s.show(s.left, shown[0]), Other: trial.None, Rater: rater, Answer: answer, Votes: 1}
	if len(shown) > 1 {
		t.Other = s.show(s.right, shown[1])
	}
	s.Trials = append(s.Trials, t)
}

func (s *recording) names() []string {
	return slices.SortedFunc(maps.Keys(s.pictures), func(a, b string) int { return s.pictures[a] - s.pictures[b] })
}

func (s *recording) analyse(r Request) (*Experiment, error) {
	s.Pictures = s.names()
	return r.Analyse(&s.Table, slices.Sorted(maps.Keys(s.left)))
}

var withinSources = Request{Vary: "x", Within: "source"}

// confirm is the confirmatory test alone, or that between groups, which spares a simulation the other models.
func (s *recording) confirm(r Request) (*Series, error) {
	s.Pictures = s.names()
	all := testkit.Must(newDesign(r, &s.Table, nil)).series()
	for _, series := range all {
		if err := series.confirm(); err != nil || r.By == "" {
			return series, err
		}
	}
	between := acrossGroups(all)[0]
	return between, between.confirm()
}

// plan is an experiment to simulate, with versions 0, 1 and so on of each source.
type plan struct {
	layout                    string // balanced, latin, unbalanced or between
	sources, raters, versions int
	choices, labelled         bool
	effect                    float64
	spread                    float64 // of the effect, between sources and between raters
	// With groups, the column "group" divides the raters or the sources, and the effect grows by difference in each.
	groups     int
	bySource   bool
	difference float64
}

func (p plan) groupOf(rater, source int) int {
	if p.bySource {
		return source * p.groups / p.sources
	}
	return rater * p.groups / p.raters
}

func normals(random *rand.Rand, count int, deviation float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = deviation * random.NormFloat64()
	}
	return values
}

func (p plan) shows(random *rand.Rand, rater, source, version int) bool {
	switch p.layout {
	case "latin":
		return (rater+source)%p.versions == version
	case "between":
		return rater%p.versions == version
	case "unbalanced":
		return random.Float64() < (1-0.6*float64(rater)/float64(p.raters))*(1-0.4*float64(source)/float64(p.sources))
	}
	return true
}

// run gives every picture a quirk of its own, and every rater a taste for each source. In a choice, a version
// meets the next, and the first follows the last.
func (p plan) run(random *rand.Rand) *recording {
	s := newRecording(p.raters)
	beauty, ofSource := normals(random, p.sources, 1), normals(random, p.sources, p.spread)
	quirks := normals(random, p.sources*p.versions, p.spread/2)
	ofSourceInGroup := normals(random, p.sources*p.groups, p.spread)
	for rater := range p.raters {
		level, ofRater := 0.5*random.NormFloat64(), p.spread*random.NormFloat64()
		for source := range p.sources {
			taste := 0.5 * random.NormFloat64()
			appeal := func(version int) (float64, labels) {
				x, slope := float64(version)-float64(p.versions-1)/2, p.effect+ofSource[source]+ofRater
				group := p.groupOf(rater, source)
				shown := labels{"source": source, "x": strconv.Itoa(version), "group": group}
				if p.groups > 0 {
					slope += ofSourceInGroup[source*p.groups+group] + p.difference*float64(group)
				}
				if p.labelled {
					shown["x"] = string(rune('a' + version))
				}
				return beauty[source] + taste + slope*x + quirks[source*p.versions+version], shown
			}
			for version := range p.versions {
				if !p.shows(random, rater, source, version) {
					continue
				}
				a, left := appeal(version)
				if !p.choices {
					s.add(rater, math.Round(4+level+a+0.8*random.NormFloat64()), left)
					continue
				}
				b, right := appeal((version + 1) % p.versions)
				if random.IntN(2) == 0 {
					a, left, b, right = b, right, a, left
				}
				s.add(rater, math.Floor(random.Float64()+1/(1+math.Exp(b-a-0.2-level))), left, right)
			}
		}
	}
	return s
}

func (p plan) request() Request {
	if p.groups > 0 {
		return Request{Vary: "x", Within: "source", By: "group"}
	}
	return withinSources
}

// significant is the share of so many studies in which the confirmatory test finds an effect.
func (p plan) significant(studies int) (share float64) {
	random := rand.New(rand.NewPCG(1, uint64(p.sources*p.raters)))
	for range studies {
		if series, err := p.run(random).confirm(p.request()); err != nil || series.Effect.P < 0.05 {
			share += 1 / float64(studies) // a refusal counts against us
		}
	}
	return share
}
