package taste

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/publish/report"
	"beholder/internal/stats"
	"beholder/internal/testkit"
	"beholder/internal/trial"
)

func rating(rater, image int, value float64) trial.Trial {
	return trial.Trial{Picture: image, Other: trial.None, Rater: rater, Answer: value, Votes: 1}
}

// simulated has raters who like the first layer's sparsity, with known variances:
// shared 0.25 + 0.25, rater's level 0.25, individual 0.5 and noise 0.25.
func simulated(raters, images, times int) Data {
	random := rand.New(rand.NewPCG(1, 0))
	d := Data{
		Trials: &trial.Table{Pictures: make([]string, images)},
		Names:  []string{"liked", "ignored"}, Unit: "layer", Predictors: make([][]float64, 2), NameRaters: true,
	}
	shared := make([]float64, images)
	for image := range images {
		z := random.NormFloat64()
		d.Predictors[0] = append(d.Predictors[0], 0.7+0.02*z)
		d.Predictors[1] = append(d.Predictors[1], random.Float64())
		shared[image] = 0.5*z + 0.5*random.NormFloat64()
	}
	for rater := range raters {
		d.Trials.Raters = append(d.Trials.Raters, "=r"+strconv.Itoa(rater))
		level := 4 + 0.5*random.NormFloat64()
		for image := range images {
			opinion := level + shared[image] + math.Sqrt(0.5)*random.NormFloat64()
			for range times {
				d.Trials.Trials = append(d.Trials.Trials, rating(rater, image, opinion+0.5*random.NormFloat64()))
			}
		}
	}
	return d
}

// published returns everything that a reader would get.
func published(t *testing.T, a *Analysis) string {
	t.Helper()
	var page report.Report
	a.AddTo(&page)
	text := string(
		testkit.Must(page.Body("")),
	) + string(
		a.ratersCSV().Data,
	) + string(
		testkit.Must(json.Marshal(a.Summary)),
	)
	if strings.Contains(text, "NaN") {
		t.Errorf("a reader is shown NaN:\n%s", text)
	}
	return text
}

func TestRecoversASimulatedTaste(t *testing.T) {
	a := Analyse(simulated(40, 120, 2))
	for name, c := range map[string]struct {
		got  stats.Estimate
		want float64
	}{
		"shared": {a.Shares.Shared, 0.5 / 1.5}, "level": {a.Shares.RaterLevel, 0.25 / 1.5},
		"individual": {*a.Shares.Individual, 0.5 / 1.5}, "noise": {*a.Shares.Noise, 0.25 / 1.5},
		"slope": {a.Layers[0].Slope, 0.5}, "no slope": {a.Layers[1].Slope, 0},
	} {
		if c.want < c.got.Low || c.want > c.got.High || c.got.High-c.got.Low > 0.3 {
			t.Errorf("%s is %+v, want %.3f", name, c.got, c.want)
		}
	}
	// Within a rater, 1 of 1.25 lasts; of the mean of two ratings, sparsity makes 0.25 of 1.125.
	if math.Abs(a.Retest.Value-0.8) > 0.04 || math.Abs(a.OwnR2[1]-0.25/1.125) > 0.07 {
		t.Errorf("retest %+v, own R² %v", a.Retest, a.OwnR2)
	}
	if text := published(t, a); !strings.Contains(text, "holds in 1 of 2 layers: liked.") ||
		!strings.Contains(text, "\n'=r0,120,240,") {
		t.Errorf("got\n%s", text)
	}
}

func TestRatersAreNumberedUnlessNamed(t *testing.T) {
	d := simulated(4, 20, 1)
	d.NameRaters = false
	if text := published(t, Analyse(d)); strings.Contains(text, "=r") || !strings.Contains(text, "\n4,20,20,") {
		t.Errorf("got\n%s", text)
	}
}

func TestARatersSlopeIsInUnitsOfTheWholeSet(t *testing.T) {
	d := simulated(4, 60, 1)
	d.Trials.Raters = append(d.Trials.Raters, "half")
	var x, y []float64
	for _, r := range d.Trials.Trials[:30] {
		d.Trials.Trials = append(d.Trials.Trials, rating(4, r.Picture, r.Answer))
		x, y = append(x, d.Predictors[0][r.Picture]), append(y, r.Answer)
	}
	_, slope := stat.LinearRegression(x, y, nil, false)
	want := slope * stat.StdDev(d.Predictors[0], nil)
	if got := Analyse(d).raters[4].slopes[0]; math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhatCannotBeShownGetsANote(t *testing.T) {
	d := simulated(6, 20, 1)
	d.Trials.Raters = append(d.Trials.Raters, "brief", "bored", "absent")
	d.Trials.Trials = append(d.Trials.Trials, rating(6, 3, 5))
	for image := range 20 {
		d.Trials.Trials = append(d.Trials.Trials, rating(7, image, 4))
		d.Predictors[1][image] = 0.5
	}
	a := Analyse(d)
	text := published(t, a)
	for _, want := range []string{
		"brief,1,1,5,,,,,,,rated fewer than 12 images", "bored,20,20,4,0,,,,,,gave every image the same rating",
		"ignored has no test for new raters: the measure is the same", "only repeated ratings could tell apart",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
	if a.Raters != 8 || a.Retest != nil || a.Shares.Noise != nil {
		t.Errorf("got %+v", a.Summary)
	}
	if text := published(t, Analyse(simulated(2, 20, 1))); !strings.Contains(text, "too few raters") {
		t.Errorf("two raters got\n%s", text)
	}
}

func TestRowsEnteredTwiceAreNotRepeats(t *testing.T) {
	d := simulated(6, 20, 1)
	once := Analyse(d)
	d.Trials.Trials = append(d.Trials.Trials, d.Trials.Trials...)
	if twice := Analyse(d); twice.Retest != nil || twice.Shares.Noise != nil || twice.Layers[0] != once.Layers[0] {
		t.Errorf("%+v became %+v", once.Summary, twice.Summary)
	}
}

// Four copies of each picture, with the same ratings, are no more evidence than one.
func TestCopiesDoNotNarrowTheInterval(t *testing.T) {
	const pictures = 40
	once := simulated(20, pictures, 1)
	copied := once
	copied.Predictors = [][]float64{slices.Repeat(once.Predictors[0], 4), slices.Repeat(once.Predictors[1], 4)}
	copied.Trials = &trial.Table{Pictures: make([]string, 4*pictures), Raters: once.Trials.Raters}
	for image := range 4 * pictures {
		copied.Clusters = append(copied.Clusters, image%pictures)
	}
	for _, r := range once.Trials.Trials {
		for ; r.Picture < 4*pictures; r.Picture += pictures {
			copied.Trials.Trials = append(copied.Trials.Trials, r)
		}
	}
	if ratio := Analyse(copied).Layers[1].StdError / Analyse(once).Layers[1].StdError; ratio < 0.8 || ratio > 1.25 {
		t.Errorf("copies multiplied the standard error by %.2f", ratio)
	}
}

func TestARatersR2IsWhatSparsityAddsToTheCovariates(t *testing.T) {
	d := simulated(10, 120, 1)
	d.Covariates = d.Predictors[:1]
	if median := Analyse(d).OwnR2[1]; math.Abs(median) > 0.02 {
		t.Errorf("beside a covariate that is the liked layer itself, sparsity adds %.3f", median)
	}
}

// The size of the London set's ratings.
func BenchmarkAnalyse(b *testing.B) {
	d := simulated(2513, 102, 1)
	random, layers := rand.New(rand.NewPCG(2, 0)), 15
	d.Names, d.Predictors = make([]string, layers), make([][]float64, layers)
	for i := range 102 * layers {
		d.Predictors[i%layers] = append(d.Predictors[i%layers], random.Float64())
	}
	for b.Loop() {
		Analyse(d)
	}
}
