package facespace

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/face/typicality"
)

// Typicality is a log density, with its rank from 0 to 100 among the space's members.
type Typicality struct{ Value, Percentile float64 }

// Score is how typical a face is of a space. Every figure is held out: a member,
// or a morph of members, gets what it would in a space built without them.
type Score struct {
	Overall Typicality
	Tasks   []Typicality // for each of the space's tasks
	// Everyday is the percentile of Overall.Value among the space's Everyday portraits, if it has any.
	Everyday    float64
	Coordinates []float64
	Positions   []float64 // along each of the scorer's Contrasts
	Member      string    // the name of the member of which the face is a copy, if any
}

// Scorer judges faces in a space. Any number of goroutines may share one.
type Scorer struct {
	// Contrasts titles the discriminants between each task's first category, whose
	// mean face lies at −1, and each of its others, whose mean face lies at 1.
	Contrasts []string

	space   *Space
	chance  float64   // see chanceResemblance
	lengths []float64 // of the members' coordinates
	overall judge
	tasks   []judge
}

// NewScorer fits the space's tasks.
func (s *Space) NewScorer() (*Scorer, error) {
	scorer := &Scorer{space: s, chance: s.chanceResemblance(), overall: newJudge(s.NoTask(), s.HeldOut())}
	for _, member := range s.Members {
		scorer.lengths = append(scorer.lengths, floats.Norm(member.Coordinates, 2))
	}
	for _, task := range s.Tasks {
		j, err := s.taskJudge(s.Labels(task))
		if err != nil {
			return nil, fmt.Errorf("task %q: %w", task, err)
		}
		scorer.tasks = append(scorer.tasks, j)
		for _, category := range j.Categories[1:] {
			scorer.Contrasts = append(scorer.Contrasts, "position_"+task+"_"+j.Categories[0].Name+"_to_"+category.Name)
		}
	}
	return scorer, nil
}

// Score judges the face at some coordinates.
func (s *Scorer) Score(coordinates []float64) Score {
	shares, rest := s.split(coordinates)
	score := Score{Member: s.recognise(coordinates)}
	score.Coordinates, score.Overall = s.overall.rank(shares, rest)
	if everyday := s.space.Everyday; everyday != nil {
		score.Everyday = typicality.Percentile(everyday.Typicality, score.Overall.Value)
	}
	for _, j := range s.tasks {
		position, rank := j.rank(shares, rest)
		score.Tasks, score.Positions = append(score.Tasks, rank), append(score.Positions, j.contrasts(position)...)
	}
	return score
}

// Unlike says why a photo cannot be ranked among the space's faces, or "" if it can.
func (s *Scorer) Unlike(p Projection) string {
	// Strangers from a space's own studio reach 0.9, unless it has very few dimensions.
	mostUnexplained := max(1.2, 3*(1-s.space.Explained))
	const causes = "; its pose, expression or lighting may differ from theirs"
	count := len(s.space.Members)
	switch _, rank := s.overall.rank(s.split(p.Coordinates)); {
	case rank.Value < 1.02*slices.Min(s.overall.reference): // less what saving a member's photo again could cost it
		return fmt.Sprintf("it is less typical than all %d faces of the space%s", count, causes)
	case p.Unexplained > mostUnexplained:
		return fmt.Sprintf("it differs from the %d faces of the space in ways that typicality misses%s", count, causes)
	}
	return ""
}

// recognise names the member of which a face is a copy.
func (s *Scorer) recognise(coordinates []float64) (name string) {
	// Resaving a photo moves it by about a tenth of its distance from the centre.
	// In a space of few dimensions, strangers come that near by chance.
	nearest := min(0.35, math.Sqrt(1-s.chance*s.chance))
	for i, member := range s.space.Members {
		if distance := floats.Distance(coordinates, member.Coordinates, 2) / s.lengths[i]; distance < nearest {
			name, nearest = member.Name, distance
		}
	}
	return name
}
