package facespace_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"beholder/internal/face/facespace"
	"beholder/internal/face/shipped"
	"beholder/internal/face/typicality"
	"beholder/internal/photo"
	"beholder/internal/testkit"
)

var london = sync.OnceValues(func() (*facespace.Space, *facespace.Scorer) {
	space := shipped.London()
	return space, testkit.Must(space.NewScorer())
})

// logDensity is that of N(0, I).
func logDensity(face []float64) float64 {
	return -float64(len(face))/2*math.Log(2*math.Pi) - floats.Dot(face, face)/2
}

func TestMembersAreScoredAsHeldOut(t *testing.T) {
	space, scorer := london()
	var percentiles []float64
	for _, member := range space.Members {
		score, want := scorer.Score(member.Coordinates), logDensity(member.HeldOut)
		if math.Abs(score.Overall.Value-want) > 1e-9 || score.Member != member.Name {
			t.Errorf("%s gets %v as %q, want %v", member.Name, score.Overall.Value, score.Member, want)
		}
		percentiles = append(percentiles, score.Overall.Percentile)
	}
	if mean := stat.Mean(percentiles, nil); math.Abs(mean-50) > 1e-6 {
		t.Errorf("the members' mean percentile is %v", mean)
	}
}

// In sample it would be 0.46 here, and in a space with few faces to spare nearly 0.
func TestMembersScoresFollowTheirRatings(t *testing.T) {
	space, scorer := london()
	var scores, ratings []float64
	for _, member := range space.Members {
		scores = append(scores, scorer.Score(member.Coordinates).Overall.Value)
		ratings = append(ratings, testkit.Must(strconv.ParseFloat(member.Labels["attractiveness"], 64)))
	}
	if r := stat.Correlation(scores, ratings, nil); math.Abs(r-0.38) > 0.01 {
		t.Errorf("r is %.3f, and that of the faces study 0.38", r)
	}
}

func TestStrangersAreScoredWhereTheyFall(t *testing.T) {
	space, scorer := london()
	random, moved := rand.New(rand.NewPCG(1, 2)), 0
	const strangers = 400
	for range strangers {
		face := typicality.Standard(space.Dimensions()).Draw(random)
		score := scorer.Score(face)
		if math.Abs(score.Overall.Value-logDensity(face)) > 1e-9 {
			moved++
		}
		if score.Member != "" {
			t.Errorf("a stranger is taken for %s", score.Member)
		}
	}
	if moved > strangers/10 {
		t.Errorf("%d of %d strangers resemble a member, where chance allows one in twenty", moved, strangers)
	}
}

func TestTheMeanFaceIsTypicalOfAllButOfNeitherSex(t *testing.T) {
	space, scorer := london()
	centre := make([]float64, space.Dimensions())
	score := scorer.Score(centre)
	if math.Abs(score.Overall.Value-logDensity(centre)) > 1e-9 || score.Overall.Percentile < 99.5 {
		t.Errorf("the mean face gets %+v", score.Overall)
	}
	if space.Tasks[0] != "sex" || score.Tasks[0].Percentile > 35 || math.Abs(score.Positions[0]) > 0.1 {
		t.Errorf("under the task %s it gets %+v at %v", space.Tasks[0], score.Tasks[0], score.Positions[0])
	}
}

func TestPositionRunsFromOneCategoryToTheOther(t *testing.T) {
	space, scorer := london()
	if scorer.Contrasts[0] != "position_sex_female_to_male" {
		t.Fatal(scorer.Contrasts)
	}
	positions := map[string][]float64{}
	for _, member := range space.Members {
		sex := member.Labels["sex"]
		positions[sex] = append(positions[sex], scorer.Score(member.Coordinates).Positions[0])
	}
	female, male := stat.Mean(positions["female"], nil), stat.Mean(positions["male"], nil)
	if math.Abs(female+1) > 1e-6 || math.Abs(male-1) > 1e-6 {
		t.Errorf("the means are at %v and %v", female, male)
	}
}

// The far parent is another member or a stranger, so the morph crosses from one kind to the other.
func TestScaleIsContinuousAlongAMorph(t *testing.T) {
	space, scorer := london()
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.SampledFrom(space.Members).Draw(t, "a").Coordinates
		b := rapid.SampledFrom(space.Members).Draw(t, "b").Coordinates
		if seed := rapid.Uint64Range(0, 9).Draw(t, "stranger"); seed%2 == 1 {
			b = typicality.Standard(len(a)).Draw(rand.New(rand.NewPCG(seed, 0)))
		}
		const steps = 100
		var series []facespace.Typicality
		for i := range steps + 1 {
			series = append(series, scorer.Score(typicality.Blend(a, b, float64(i)/steps)).Overall)
		}
		// Along a straight line, no step changes typicality by more than its length times the distance from the centre.
		bound := 2 * floats.Distance(a, b, 2) / steps * math.Sqrt(2*(logDensity(make([]float64, len(a)))-
			min(series[0].Value, series[steps].Value, logDensity(a), logDensity(b))))
		for i := range steps {
			rise, rankRise := series[i+1].Value-series[i].Value, series[i+1].Percentile-series[i].Percentile
			opposed := math.Abs(rise) > 1e-9 && cmp.Compare(rise, 0) != cmp.Compare(rankRise, 0)
			if math.Abs(rise) > bound+1e-9 || opposed {
				t.Fatalf("step %d goes from %+v to %+v; the bound is %v", i, series[i], series[i+1], bound)
			}
		}
	})
}

func TestMorphOfMembersIsHeldOutOfBoth(t *testing.T) {
	space, scorer := london()
	var errors []float64
	for i, a := range space.Members[1:] {
		b := space.Members[i]
		for _, share := range []float64{0.1, 0.3, 0.5} {
			got := scorer.Score(typicality.Blend(a.Coordinates, b.Coordinates, share)).Overall.Value
			errors = append(errors, math.Abs(got-logDensity(typicality.Blend(a.HeldOut, b.HeldOut, share))))
		}
	}
	// The members' own standard deviation is 9.
	if mean, worst := stat.Mean(errors, nil), slices.Max(errors); mean > 0.1 || worst > 1 {
		t.Errorf("typicality is off by %v on average, and %v at worst", mean, worst)
	}
}

func TestOnePixelBarelyMovesAScore(t *testing.T) {
	space, scorer := london()
	a, b := space.Members[3].Coordinates, space.Members[40].Coordinates
	for _, share := range []float64{0, 0.25, 0.5} {
		picture := photo.FromImage(space.NewPainter().Paint(typicality.Blend(a, b, share)))
		picture = photo.FromImage(picture.Scaled(4*facespace.PaintWidth, 4*facespace.PaintHeight)) // London's size
		points := testkit.Must(shipped.Landmarks().Find(picture))
		before := scorer.Score(testkit.Must(space.Project(picture, points)).Coordinates).Overall
		for point := 0; point < len(points); point += 9 {
			moved := slices.Clone(points)
			moved[point].X++
			after := scorer.Score(testkit.Must(space.Project(picture, moved)).Coordinates).Overall
			if math.Abs(after.Value-before.Value) > 0.2 || math.Abs(after.Percentile-before.Percentile) > 2 {
				t.Errorf("share %v, point %d: from %+v to %+v", share, point, before, after)
			}
		}
	}
}

func TestUnlikePhotosAreNamedAndRankedAmongTheirLike(t *testing.T) {
	space, scorer := london()
	for _, member := range space.Members {
		if note := scorer.Unlike(facespace.Projection{Coordinates: member.Coordinates}); note != "" {
			t.Errorf("%s: %s", member.Name, note)
		}
	}
	picture := testkit.Must(photo.Decode(astronaut(t))) // who smiles
	place := testkit.Must(space.Project(picture, testkit.Must(shipped.Landmarks().Find(picture))))
	score, note := scorer.Score(place.Coordinates), scorer.Unlike(place)
	if !strings.Contains(note, "less typical than all 102") || score.Overall.Percentile > 0.5 {
		t.Errorf("%+v has the note %q", score.Overall, note)
	}
	if everyday := score.Everyday; everyday < 10 || everyday > 90 {
		t.Errorf("among everyday portraits it is at %v", everyday)
	}
	far := facespace.Projection{Coordinates: make([]float64, space.Dimensions()), Unexplained: 3}
	if note := scorer.Unlike(far); !strings.Contains(note, "in ways that typicality misses") {
		t.Errorf("a face far outside the space has the note %q", note)
	}
}
