package lab

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"beholder/internal/face/facespace"
	"beholder/internal/face/shipped"
	"beholder/internal/stats"
	"beholder/internal/testkit"
)

func london(t *testing.T) *Lab {
	t.Helper()
	space := shipped.London()
	l, err := New(space)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTheTaskTurnsBeautyIntoUgliness(t *testing.T) {
	l := london(t)
	var bySide [2][]int
	for member, side := range l.Sides() {
		k := slices.Index(sides[:], side)
		bySide[k] = append(bySide[k], member)
	}
	pairs := min(len(bySide[0]), len(bySide[1]))
	for task, want := range map[string]float64{"none": 1, "sex": -1, "familiar": -1} {
		var gains []float64
		for i := range pairs {
			scene, err := l.Scene(Setup{Task: task, Parents: [2]Parent{{Member: bySide[0][i]}, {Member: bySide[1][i]}}})
			if err != nil {
				t.Fatal(err)
			}
			gains = append(gains, scene.Gain)
		}
		if gain := stats.MeanOf(gains); gain.Low*want <= 0 || gain.High*want <= 0 {
			t.Errorf("task %q: mean gain = %+v, want sign %v", task, gain, want)
		}
	}
}

func TestWithoutATaskTheMapShowsTypicalityAsDistance(t *testing.T) {
	l := london(t)
	parent := rapid.Custom(func(t *rapid.T) Parent {
		return Parent{
			rapid.IntRange(0, 5).Draw(t, "member"),
			rapid.Uint64Range(0, 3).Draw(t, "seed"),
			rapid.SampledFrom(sides[:]).Draw(t, "side"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		parents := [2]Parent{parent.Draw(t, "a"), parent.Draw(t, "b")}
		scene, err := l.Scene(Setup{Task: "none", Parents: parents, Average: rapid.Bool().Draw(t, "average")})
		if err != nil {
			t.Fatal(err)
		}
		for i, at := range scene.Map.Path {
			want := -30*math.Log(2*math.Pi) - floats.Dot(at[:], at[:])/2
			if got := scene.Steps[i].Typicality; !(math.Abs(got-want) < 1e-9) {
				t.Fatalf("step %d: typicality %v, but %v by its place", i, got, want)
			}
		}
	})
}

func TestTheSexTaskHasNotSeenTheParents(t *testing.T) {
	l := london(t)
	setup := Setup{Task: "sex", Parents: [2]Parent{{Member: 0}, {Member: slices.Index(l.Sides(), Second)}}}
	before, err := l.Scene(setup)
	if err != nil {
		t.Fatal(err)
	}
	a, b := &l.sexes[0], &l.sexes[setup.Parents[1].Member]
	*a, *b = *b, *a
	after, err := l.Scene(setup)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(before.Steps, after.Steps) {
		t.Error("swapping the parents' labels changed their curve")
	}
}

func TestLikenessIsOnTheScaleOfItsChartAndOfFacesScore(t *testing.T) {
	l := london(t)
	scorer, reference := testkit.Must(l.space.NewScorer()), testkit.Must(l.Reference())
	for i, member := range l.space.Members[:5] {
		own := l.Likeness(facespace.Projection{Coordinates: member.Coordinates}, 1)
		if dot := reference.Typicality[i]; math.Abs(own.Typicality-dot) > 1e-6 {
			t.Errorf("%s is marked at %v, and its dot is at %v", member.Name, own.Typicality, dot)
		}
		stranger := floats.ScaleTo(make([]float64, len(member.HeldOut)), -1, member.HeldOut)
		got := l.Likeness(facespace.Projection{Coordinates: stranger}, 1).Typicality
		if want := scorer.Score(stranger).Overall.Value; got != want {
			t.Errorf("%s: typicality %v, want %v", member.Name, got, want)
		}
	}
}

func TestAPhotoUnlikeTheMembersStaysOnTheirScale(t *testing.T) {
	l := london(t)
	odd := facespace.Projection{Coordinates: slices.Repeat([]float64{1.3}, l.space.Dimensions())}
	last := math.Inf(1)
	for _, strength := range []float64{0, 0.5, 1, 2} {
		likeness := l.Likeness(odd, strength)
		if !likeness.Unlike || likeness.Typicality >= last {
			t.Fatalf("at strength %v: %v after %v, unlike %v", strength, likeness.Typicality, last, likeness.Unlike)
		}
		last = likeness.Typicality
	}
}

func TestSandboxDirections(t *testing.T) {
	for scenario, want := range map[string]float64{"strangers": 1, "familiar": -1, "groups": 1, "group-task": -1} {
		s, err := Simulation{scenario, SandboxDefaults()}.Run()
		if err != nil {
			t.Fatal(err)
		}
		if gain := s.Curve.Gain; gain.Low*want <= 0 || gain.High*want <= 0 {
			t.Errorf("%s: gain = %+v, want sign %v", scenario, gain, want)
		}
	}
}
