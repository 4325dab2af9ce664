package abstract

import (
	"sync"

	"beholder/internal/face/typicality"
	"beholder/internal/stats"
)

// Results holds every simulation of the paper, and is its summary.json.
type Results struct {
	Version    int              `json:"version"`
	Software   string           `json:"software"`
	Seed       uint64           `json:"seed"`
	Parameters Parameters       `json:"parameters"`
	Averages   []stats.Estimate `json:"averages"`
	// All curves but that of Strangers hold only the parents and their even blend.
	Curves map[Scenario]typicality.BlendCurve `json:"curves"`
	Age    *typicality.AgePrediction          `json:"age"`
}

// Run runs the simulations side by side. The parameters must be valid.
func (p Parameters) Run(software string) (*Results, error) {
	age, err := p.AgeTask()
	if err != nil {
		return nil, err
	}
	r := &Results{Version: 2, Software: software, Seed: p.Seed, Parameters: p, Age: age}
	r.Curves = map[Scenario]typicality.BlendCurve{}
	curves := make([]typicality.BlendCurve, len(scenarios))
	var running sync.WaitGroup
	running.Go(func() { r.Averages = p.Averages() })
	for i, s := range scenarios {
		settings := p
		if s != Strangers {
			settings.Blends = 3
		}
		running.Go(func() { curves[i] = settings.Blend(s) })
	}
	running.Wait()
	for i, s := range scenarios {
		r.Curves[s] = curves[i]
	}
	return r, nil
}
