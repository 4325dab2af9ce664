package empirical

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"beholder/internal/face/facespace"
	"beholder/internal/face/typicality"
	"beholder/internal/testkit"

	"gonum.org/v1/gonum/stat"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/stats"
)

// synthetic sorts unit Gaussian faces into two categories that lie gap apart.
func synthetic(seed uint64, faces, dims int, gap float64) Sorting {
	rng, space := rand.New(rand.NewPCG(seed, 7)), &facespace.Space{Spread: make([]float64, dims)}
	for i := range faces {
		face := typicality.Standard(dims).Draw(rng)
		face[0] += gap * (float64(i%2) - 0.5)
		labels := map[string]string{"side": []string{"left", "right"}[i%2]}
		space.Members = append(space.Members, facespace.Member{Labels: labels, Coordinates: face, HeldOut: face})
	}
	for j := range dims {
		var column []float64
		for _, face := range space.HeldOut() {
			column = append(column, face[j])
		}
		space.Spread[j] = stat.StdDev(column, nil)
	}
	for _, face := range space.HeldOut() {
		floats.Div(face, space.Spread)
	}
	return testkit.Must(NewSorting(space, "side"))
}

func covers(t *testing.T, what string, e stats.Estimate, want float64) {
	t.Helper()
	if !(e.Low <= want && want <= e.High) {
		t.Errorf("%s = %+v, want it to cover %.3f", what, e, want)
	}
}

func TestTaskMatchesTheClosedForms(t *testing.T) {
	s := synthetic(1, 2000, 6, 4)
	study, err := s.Study(400, 1)
	if err != nil {
		t.Fatal(err)
	}
	covers(t, "accuracy", study.Labelled.Accuracy, 0.97725) // Φ(2)
	covers(t, "separation", study.Labelled.Spread.Separation, 4)
	covers(t, "shuffled accuracy", study.Shuffled.Accuracy, 0.5)
	covers(t, "shuffled separation", study.Shuffled.Spread.Separation, 0)
	// A blend gains |a - b|²/8: 2 for each plain coordinate, and 18/5 for the first.
	covers(t, "gain in the whole space", study.Whole.Gain, (5*2+18.0/5)/8)
	// The blend lies at N(0, 1/2), so E|x| = 1/√π; a parent costs about 1/2.
	covers(t, "gain on the discriminant", study.Labelled.Curve.Gain, 0.483-(0.5-4/math.Sqrt(math.Pi)+4)/2)
	if study.Labelled.Curve.Gain.High > -0.4 || study.Shuffled.Curve.Gain.Low < 0 {
		t.Errorf("gain is %+v with labels and %+v without", study.Labelled.Curve.Gain, study.Shuffled.Curve.Gain)
	}
}

func TestMeaninglessLabelsStayAtChanceWithFewFacesInManyDimensions(t *testing.T) {
	// A discriminant shown its own faces would get about 3 in 4 right.
	var accuracy float64
	for seed := range uint64(5) {
		s := synthetic(seed, 100, 60, 0)
		study, err := s.Study(20, seed)
		if err != nil {
			t.Fatal(err)
		}
		accuracy += study.Labelled.Accuracy.Value / 5
	}
	if math.Abs(accuracy-0.5) > 0.08 {
		t.Errorf("accuracy = %.2f, want 0.5", accuracy)
	}
}

func TestWilsonMatchesNewcombe(t *testing.T) {
	// Newcombe 1998, Statistics in Medicine 17: 81 of 263.
	if e := wilson(81.0/263, 263); math.Abs(e.Low-0.2553) > 5e-5 || math.Abs(e.High-0.3662) > 5e-5 {
		t.Errorf("interval = %+v, want 0.2553 to 0.3662", e)
	}
}

func TestIntervalsAllowForSharedParents(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, faces := range []int{12, 1000} {
		var covered float64
		for range 1000 {
			effect := typicality.Standard(60 + faces).Draw(rng)
			pairs, values := make([]pair, 60), make([]float64, 60)
			for i := range pairs {
				pairs[i] = pair{a: i, b: 60 + i%faces}
				values[i] = effect[pairs[i].a] + effect[pairs[i].b]
			}
			if e := meanOverPairs(pairs, values); e.Low < 0 && 0 < e.High {
				covered += 0.001
			}
		}
		if math.Abs(covered-0.95) > 0.025 {
			t.Errorf("with %d faces on one side, intervals cover %.3f", faces, covered)
		}
	}
}

func TestBlendAnalysisRecoversSimulatedRatings(t *testing.T) {
	s := synthetic(2, 120, 8, 4)
	for _, planted := range []float64{0, PaperCorrelation, -0.8} {
		study, err := s.SimulateBlends(planted, 1)
		if err != nil {
			t.Fatal(err)
		}
		covers(t, "correlation", study.Correlation, planted)
		if width := study.Correlation.High - study.Correlation.Low; width > 0.5 || !study.Simulated ||
			len(study.Steps) != 11 {
			t.Errorf("interval %.2f wide, simulated %v, steps %v", width, study.Simulated, study.Steps)
		}
	}
}

func TestBlendsAreOrientedByCategory(t *testing.T) {
	s := synthetic(3, 60, 4, 4)
	var blends []RatedBlend
	for i := range 3 {
		blends = append(blends,
			RatedBlend{First: 4 * i, Second: 4*i + 1, Weight: 0.2, NoTask: 3, AfterTask: float64(i)},
			RatedBlend{First: 4*i + 3, Second: 4*i + 2, Weight: 0.8, NoTask: 5, AfterTask: 1})
	}
	study, err := s.StudyBlends(blends)
	if err != nil {
		t.Fatal(err)
	}
	if len(study.Steps) != 1 || study.Steps[0].Weight != 0.2 || study.Steps[0].NoTask.Value != 4 {
		t.Errorf("steps are %+v, want a rating of 4 at 0.2", study.Steps)
	}
	if _, err := s.StudyBlends(blends[:4]); err == nil || !strings.Contains(err.Error(), "4 pairs") {
		t.Errorf("four pairs: %v", err)
	}
}
