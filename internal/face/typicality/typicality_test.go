package typicality

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/testkit"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func logNormal(x, mean, sd float64) float64 {
	return math.Log(math.Exp(-(x-mean)*(x-mean)/(2*sd*sd)) / (sd * math.Sqrt(2*math.Pi)))
}

func TestCorrelatedGaussianIsAProductOfConditionals(t *testing.T) {
	g := testkit.Must(Correlated([]float64{1, 2}, mat.NewSymDense(2, []float64{4, 3, 3, 9})))
	// Given x = 3, y has the mean 2 + 3/4·2 and the variance 9 − 9/4.
	near(t, "log density", g.LogProb([]float64{3, 7}), logNormal(3, 1, 2)+logNormal(7, 3.5, math.Sqrt(6.75)), 1e-12)
}

func TestCategoriesAreRecognisedByPosterior(t *testing.T) {
	categories := []Category{
		{"rare", 0.1, NewGaussian([]float64{-1}, []float64{1})},
		{"common", 0.9, NewGaussian([]float64{1}, []float64{1})},
	}
	j := Recognise(categories, []float64{0})
	near(t, "posterior", j.Probability, 0.9, 1e-12)
	near(t, "density", j.Typicality, logNormal(0, 1, 1), 1e-12)
	// The odds are even at -log(9)/2 = -1.0986.
	for x, want := range map[float64]int{0: 1, -1.09: 1, -1.11: 0} {
		if got := Recognise(categories, []float64{x}).Category; got != want {
			t.Errorf("at %v, recognised category %d, want %d", x, got, want)
		}
	}
}

func TestFamiliarParentsAreKnownButTheirBlendIsNot(t *testing.T) {
	a, b := []float64{3, -2.5, 0.4, 0.1}, []float64{0.2, 0, -3, 2.5}
	task := Recognition(Memory{Share: 0.05, Features: 2, SD: 0.2}.Remember(a, b), 2, a, b)
	for _, c := range []struct {
		w        float64
		category int
		want     float64
	}{
		{0, 0, logNormal(3, 3, 0.2) + logNormal(0.4, 0, 1)},
		{0.5, 2, logNormal(1.6, 0, 1) + logNormal(-1.3, 0, 1)},
		{1, 1, logNormal(0.2, 0, 1) + logNormal(-3, -3, 0.2)},
	} {
		j := task.Judge(Blend(a, b, c.w))
		if j.Category != c.category {
			t.Errorf("blend %v: category %d, want %d", c.w, j.Category, c.category)
		}
		near(t, "typicality", j.Typicality, c.want, 1e-12)
	}
}

func TestParentsWithOneDistinctiveFeatureStillSpanTwoAxes(t *testing.T) {
	a, b := []float64{3, 0.5, 0}, []float64{-3, 0.9, 2}
	s := Recognition(Memory{Share: 0.05, Features: 1, SD: 0.2}.Remember(a, b), 2, a, b).Subspace
	if got := s.Project([]float64{10, 11, 12}); !slices.Equal(got, []float64{10, 12}) {
		t.Errorf("projection = %v, want coordinates 0 and 2", got)
	}
}

func TestRotationKeepsTypicality(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dims := rapid.IntRange(1, 12).Draw(t, "dims")
		rng, g := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), Standard(dims)
		face := g.Draw(rng)
		whole := NoTask(nil, g).Judge(face).Typicality
		rotated := NoTask(Span(rng, dims, dims), g).Judge(face).Typicality
		if math.Abs(whole-rotated) > 1e-7 {
			t.Fatalf("typicality %v became %v", whole, rotated)
		}
	})
}

func TestDiscriminantMatchesMASS(t *testing.T) {
	golden := testkit.Table(t, "golden/stats/lda.csv")
	var faces [][]float64
	var ratings []float64
	for _, row := range testkit.Table(t, "data/dibot-gini/mart.csv") {
		var face []float64
		for _, layer := range golden {
			face = append(face, row.Float(t, layer["layer"]))
		}
		faces, ratings = append(faces, face), append(ratings, row.Float(t, "rating"))
	}
	dims := len(faces[0])
	mean, sd := make([]float64, dims), make([]float64, dims)
	for j := range dims {
		var column []float64
		for _, face := range faces {
			column = append(column, face[j])
		}
		mean[j], sd[j] = stat.MeanStdDev(column, nil)
	}
	g := NewGaussian(mean, sd)
	sorted := slices.Sorted(slices.Values(ratings))
	median := (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
	var below, above []int
	for i, face := range faces {
		floats.Sub(face, g.Mean)
		floats.Div(face, g.SD)
		if ratings[i] > median {
			above = append(above, i)
		} else {
			below = append(below, i)
		}
	}
	means, covariance, _ := pooled(faces, [][]int{below, above})
	s, err := separating(means, covariance)
	if err != nil {
		t.Fatal(err)
	}
	for i, layer := range golden {
		near(t, layer["layer"], s[0][i], layer.Float(t, "direction"), 1e-10)
	}
}

// labelled draws faces whose category shifts one coordinate each by gap.
func labelled(rng *rand.Rand, n, dims int, gap float64, names ...string) (faces [][]float64, labels []string) {
	for i := range n {
		face := Standard(dims).Draw(rng)
		face[i%len(names)] += gap
		faces, labels = append(faces, face), append(labels, names[i%len(names)])
	}
	return faces, labels
}

func TestFitTaskRecoversThreeCategories(t *testing.T) {
	faces, labels := labelled(rand.New(rand.NewPCG(1, 1)), 6000, 8, 6, "c", "a", "b")
	labels[0], labels[1] = "", "too rare"
	task, err := FitTask(faces, labels)
	if err != nil {
		t.Fatal(err)
	}
	if len(task.Subspace) != 2 || len(task.Categories) != 3 {
		t.Fatalf("%d axes and %d categories, want 2 and 3", len(task.Subspace), len(task.Categories))
	}
	j := task.Judge([]float64{6, 0, 0, 0, 0, 0, 0, 0})
	if name := task.Categories[j.Category].Name; name != "c" {
		t.Errorf("the centre of c was recognised as %q", name)
	}
	near(t, "typicality of a category's centre", j.Typicality, -math.Log(2*math.Pi), 0.05)
}

func TestRandomLabelsMakeNoSecondMode(t *testing.T) {
	// In sample, 100 faces in 60 dimensions would separate by about 1.5 standard
	// deviations or more, and be recognised with a probability near 0.8.
	rng := rand.New(rand.NewPCG(2, 2))
	var probability float64
	const repeats = 20
	for range repeats {
		faces, labels := labelled(rng, 100, 60, 0, "a", "b")
		task, err := FitTask(faces, labels)
		if err != nil {
			t.Fatal(err)
		}
		for _, face := range faces {
			probability += task.Judge(face).Probability / 100 / repeats
		}
	}
	near(t, "mean probability of the recognised label", probability, 0.5, 0.1)
}

func TestFitTaskNamesWhatIsWrong(t *testing.T) {
	faces, labels := labelled(rand.New(rand.NewPCG(3, 3)), 9, 4, 1, "a", "b")
	if _, err := FitTask(faces, labels); err == nil || !strings.Contains(err.Error(), "at least 5 faces") {
		t.Errorf("a category of four: %v", err)
	}
	copies := slices.Repeat([][]float64{{1, 2}}, 10)
	if _, err := FitTask(
		copies,
		slices.Repeat([]string{"a", "b"}, 5),
	); err == nil ||
		!strings.Contains(err.Error(), "copies") {
		t.Errorf("identical faces: %v", err)
	}
}

// The inner values are numpy.percentile's, with method="hazen", read backwards.
func TestPercentileInterpolatesRanks(t *testing.T) {
	near(t, "at a value", Percentile([]float64{4, 1, 3, 2}, 3), 62.5, 0)
	near(t, "between two", Percentile([]float64{8, 1, 3, 2}, 4), 67.5, 1e-12)
	near(t, "at a tie", Percentile([]float64{3, 1, 3, 2}, 3), 75, 0)
}

func TestPercentileRisesWithoutAJump(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		reference := []float64{-1, 1}
		for _, value := range rapid.SliceOf(rapid.IntRange(-5, 5)).Draw(t, "reference") {
			reference = append(reference, float64(value))
		}
		at := float64(rapid.IntRange(-12, 12).Draw(t, "halves")) / 2
		before, here, after := Percentile(reference, at-1e-3), Percentile(reference, at), Percentile(reference, at+1e-3)
		if !(0 < before && before < here && here < after && after < 100 && after-before < 0.2) {
			t.Errorf("around %v: %v, %v, %v", at, before, here, after)
		}
	})
}
