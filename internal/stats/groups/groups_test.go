package groups

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/testkit"
)

func (d Design) Compare(x []float64) Comparison { return d.CompareEach([][]float64{x})[0] }

// The expected values are from R's lm and sandwich, by testdata/make.R.
func TestSlopesAndErrorsMatchR(t *testing.T) {
	rows := testkit.ReadCSV(t, "testdata/ratings.csv")
	d, x := Design{Covariates: [][]float64{make([]float64, len(rows))}}, make([]float64, len(rows))
	for i, row := range rows {
		d.Ratings = append(d.Ratings, Rating{i, Unknown, int(row.Float(t, "group")), row.Float(t, "rating")})
		d.Covariates[0][i] = row.Float(t, "age")
		x[i] = row.Float(t, "x")
	}
	c := d.Compare(x)
	for g, want := range testkit.ReadCSV(t, "testdata/expected.csv") {
		got := map[string]float64{"slope": c.Slopes[g].Value, "std_error": c.Slopes[g].StdError, "f": c.Test.F}
		for name, value := range got {
			if !(math.Abs(value-want.Float(t, name)) < 1e-12) {
				t.Errorf("group %d: %s is %v, want %s", g, name, value, want[name])
			}
		}
	}
}

// experiment has the same effect in every group, plus gap in group 1. Raters
// differ in generosity and in their own slopes.
type experiment struct {
	images, raters, copies int
	groupOf                func(image, rater int) int
	answered               float64 // the share of cells that have a rating
	gap                    float64
}

func (e experiment) run(random *rand.Rand) Comparison {
	draw := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		return values
	}
	pictures, appeal, generosity, taste := draw(e.images), draw(e.images), draw(e.raters), draw(e.raters)
	var d Design
	var x []float64
	for image := range e.images * e.copies {
		picture := image / e.copies
		x, d.Clusters = append(x, pictures[picture]), append(d.Clusters, picture)
		for rater := range e.raters {
			group := e.groupOf(picture, rater)
			slope := 0.5 + 0.4*taste[rater]
			if group == 1 {
				slope += e.gap
			}
			value := slope*x[image] + appeal[picture] + 2*generosity[rater] + float64(1+group)*random.NormFloat64()
			if random.Float64() < e.answered {
				d.Ratings = append(d.Ratings, Rating{image, rater, group, value})
			}
		}
	}
	return d.Compare(x)
}

func (e experiment) shareRejected(trials int) float64 {
	random, rejected := rand.New(rand.NewPCG(1, 2)), 0.0
	for range trials {
		if test := e.run(random).Test; test != nil && test.P < 0.05 {
			rejected++
		}
	}
	return rejected / float64(trials)
}

func TestFalsePositivesStayUnderFivePercentAndLargeGapsShow(t *testing.T) {
	for name, e := range map[string]experiment{
		"kinds of image":       {60, 6, 1, func(image, _ int) int { return min(1, image/20) }, 1, 0},
		"three kinds of image": {60, 6, 1, func(image, _ int) int { return image % 3 }, 1, 0},
		"copies":               {30, 4, 4, func(image, _ int) int { return image % 2 }, 1, 0},
		"kinds of rater":       {30, 16, 1, func(_, rater int) int { return min(1, rater/6) }, 1, 0},
		"raters who see half":  {40, 20, 1, func(_, rater int) int { return rater % 2 }, 0.5, 0},
		"conditions":           {30, 12, 1, func(image, rater int) int { return (image + rater) % 2 }, 1, 0},
	} {
		// With 600 trials, a true 5% lies under 7.4% in 199 runs of 200.
		share := e.shareRejected(600)
		if t.Logf("%s: %.1f%%", name, 100*share); share > 0.074 {
			t.Errorf("%s: %.1f%% of tests are significant", name, 100*share)
		}
		if e.gap = 2.5; e.shareRejected(50) < 0.8 {
			t.Errorf("%s: a large difference is often missed", name)
		}
	}
}

func TestGroupsThatCannotTellGetNoSlope(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, e := range map[string]experiment{
		"five images": {45, 6, 1, func(image, _ int) int { return image / 40 }, 1, 0},
		"one rater":   {45, 6, 1, func(_, rater int) int { return rater / 5 }, 1, 0},
	} {
		if c := e.run(random); c.Slopes[0] == nil || c.Slopes[1] != nil || c.Test != nil {
			t.Errorf("%s: got %+v", name, c)
		}
	}
	var d Design
	for image := range 20 {
		d.Ratings = append(d.Ratings, Rating{image, Unknown, 0, random.Float64()})
	}
	if c := d.Compare(slices.Repeat([]float64{0.7}, 20)); c.Slopes[0] != nil {
		t.Errorf("a constant predictor has the slope %+v", c.Slopes[0])
	}
}

func TestAHandfulOfRatersDoesNotBluntTheTestOfTheRest(t *testing.T) {
	e := experiment{30, 43, 1, func(_, rater int) int { return rater / 20 }, 1, 1}
	c := e.run(rand.New(rand.NewPCG(1, 2)))
	if c.Slopes[2] == nil || !slices.Equal(c.Test.Groups, []int{0, 1}) || c.Test.P > 1e-4 {
		t.Errorf("groups of 20, 20 and 3 raters gave %+v", c.Test)
	}
}

func TestLineWithCovariate(t *testing.T) {
	// R: summary(lm(y ~ scale(x) + z)).
	x, z := []float64{1, 2, 3, 4, 5, 6, 7, 8}, []float64{0, 1, 0, 1, 1, 0, 1, 1}
	y := []float64{2.1, 3.9, 2.8, 5.2, 4.9, 4.4, 6.8, 6.1}
	line, want := FitLine(x, y, [][]float64{z}), []float64{1.07188197766903, 0.18177148527434, 0.00199480954451}
	if !floats.EqualApprox([]float64{line.Value, line.StdError, line.P}, want, 1e-9) {
		t.Errorf("got %+v", line)
	}
	if same := FitLine(z, y, [][]float64{z}); same != (Line{P: 1}) {
		t.Errorf("a predictor that is its own covariate gives %+v", same)
	}
}
