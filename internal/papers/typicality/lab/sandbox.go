package lab

import (
	"fmt"
	"math/rand/v2"

	"beholder/internal/face/typicality"
	"beholder/internal/papers/typicality/abstract"
)

// Sandbox is the abstract model under one scenario.
type Sandbox struct {
	Map      Map // of one pair, in the first two dimensions attended to
	Curve    typicality.BlendCurve
	Baseline *typicality.BlendCurve // strangers, or pairs of one group
	Verdict  string
}

// scenarios pairs each choice on the page with the one that it is compared to.
var scenarios = map[string][2]abstract.Scenario{
	"strangers":  {abstract.Strangers, abstract.Strangers},
	"familiar":   {abstract.Familiar, abstract.Strangers},
	"groups":     {abstract.MixedGroup, abstract.SameGroup},
	"group-task": {abstract.MixedGroupTask, abstract.SameGroupTask},
}

// SandboxDefaults is the paper's model, with few enough trials to follow a slider.
func SandboxDefaults() abstract.Parameters {
	p := abstract.Defaults()
	p.Trials, p.Blends = 300, 21
	return p
}

// Simulation asks for a Sandbox.
type Simulation struct {
	Scenario   string
	Parameters abstract.Parameters
}

// Run simulates the scenario.
func (asked Simulation) Run() (*Sandbox, error) {
	p := asked.Parameters
	compared, ok := scenarios[asked.Scenario]
	if !ok || p.Subspace < 2 {
		return nil, fmt.Errorf("cannot draw %q in %d dimensions", asked.Scenario, p.Subspace)
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	s := &Sandbox{Map: exampleMap(p, compared[0]), Curve: p.Blend(compared[0])}
	s.Verdict, _ = verdictOf(s.Curve.Gain.Low, s.Curve.Gain.High)
	if compared[1] != compared[0] {
		s.Baseline = new(p.Blend(compared[1]))
	}
	return s, nil
}

func exampleMap(p abstract.Parameters, scenario abstract.Scenario) Map {
	const crowd = 160
	pair := p.Example(scenario)
	place := onPlane(pair.Task.Subspace[:2]...)
	m := Map{Regions: regionsOf(pair.Task)}
	m.Path = []Spot{place(pair.A), place(typicality.Blend(pair.A, pair.B, 0.5)), place(pair.B)}
	crowdSides := sides
	if scenario == abstract.Strangers || scenario == abstract.Familiar {
		crowdSides = [2]Side{Neither, Neither}
	}
	rng := rand.New(rand.NewPCG(0, p.Seed))
	a, b := p.Parents(scenario)
	for range crowd / 2 {
		m.Crowd = append(m.Crowd, Dot{place(a.Draw(rng)), crowdSides[0]}, Dot{place(b.Draw(rng)), crowdSides[1]})
	}
	m.frame()
	return m
}
