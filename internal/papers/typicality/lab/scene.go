package lab

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"beholder/internal/face/typicality"
)

const (
	blendSteps   = 100
	mostAveraged = 32
)

// Setup is what the visitor has chosen.
type Setup struct {
	Parents [2]Parent
	Task    string // "none", "sex" or "familiar"
	Average bool   // add faces one by one, in place of blending the two
	Seed    uint64 // picks the faces that are added
}

// Scene is every position of the slider under one Setup.
type Scene struct {
	Map     Map // its path has a spot for each step
	Parents [2][]float64
	Steps   []Step
	// Baseline is the mean typicality of the faces that are mixed.
	Baseline float64
	// Gain is the typicality of the even blend, or of the whole average, less that.
	Gain    float64 `json:"-"`
	Verdict string
	Reason  string
}

// Step is the face at one position, and how it is judged.
type Step struct {
	Face        []float64
	Typicality  float64
	TakenFor    string // empty with no task
	Probability float64
}

// Scene judges every blend, or every average, of a setup.
func (l *Lab) Scene(setup Setup) (*Scene, error) {
	sources, members := l.sources(setup)
	var v view
	var err error
	switch setup.Task {
	case "none":
		v = l.overall(sources[0], sources[1])
	case "familiar":
		v = l.familiar(sources[0], sources[1])
	case "sex":
		v, err = l.bySex(members)
	default:
		err = fmt.Errorf("there is no task %q", setup.Task)
	}
	if err != nil {
		return nil, err
	}
	return v.scene(setup, sources), nil
}

func (v view) scene(setup Setup, sources [][]float64) *Scene {
	s := &Scene{Map: v.Map, Parents: [2][]float64(sources)}
	add := func(face []float64) {
		j := v.task.Judge(face)
		s.Steps = append(s.Steps, Step{face, j.Typicality, v.names[j.Category], j.Probability})
		s.Map.Path = append(s.Map.Path, v.place(face))
	}
	if setup.Average {
		for n := range sources {
			add(typicality.Average(sources[:n+1]))
		}
	} else {
		for step := range blendSteps + 1 {
			add(typicality.Blend(sources[0], sources[1], float64(step)/blendSteps))
		}
	}
	s.Map.frame()
	for _, source := range sources {
		s.Baseline += v.task.Judge(source).Typicality / float64(len(sources))
	}
	s.Gain = v.task.Judge(typicality.Average(sources)).Typicality - s.Baseline
	s.Verdict, s.Reason = s.explain(setup)
	return s
}

// sources returns the faces that are mixed, parents first, and the members among them.
func (l *Lab) sources(setup Setup) (faces [][]float64, members []int) {
	for _, p := range setup.Parents {
		faces = append(faces, l.coordinates(p))
		if p.Seed == 0 {
			members = append(members, p.Member)
		}
	}
	for _, i := range rand.New(rand.NewPCG(setup.Seed, 0)).Perm(len(l.space.Members)) {
		if setup.Average && len(faces) < mostAveraged && !slices.Contains(members, i) {
			faces, members = append(faces, l.space.Members[i].Coordinates), append(members, i)
		}
	}
	return faces, members
}
