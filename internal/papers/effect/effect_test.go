package effect

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/testkit"
	"beholder/internal/trial"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) }

// published returns everything that a reader would get.
func published(t *testing.T, e *Experiment) string {
	t.Helper()
	page := e.Report()
	text := string(testkit.Must(page.Body(""))) + string(testkit.Must(json.Marshal(e)))
	for name, data := range testkit.Must(page.Assets()) {
		if strings.HasSuffix(name, ".csv") {
			text += string(data)
		}
	}
	if strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
		t.Errorf("a reader is shown what is not a number:\n%s", text)
	}
	return text
}

func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%.3000s", part, text)
		}
	}
}

func holds(t *testing.T, e Estimate, term string, want float64) {
	t.Helper()
	if e.Term != term || math.Abs(e.Value-want) > 3*e.StdError || e.StdError > 0.15 {
		t.Errorf("got %s %+v, want %s near %v", e.Term, e.Coefficient, term, want)
	}
}

// The solver's own test names each model. This one leaves the model to be found from the trials.
func TestFindsTheModelThatLme4WasGiven(t *testing.T) {
	t.Parallel()
	const testdata = "../../stats/mixed/testdata/"
	rows := testkit.ReadCSV(t, testdata+"trials.csv")
	for _, want := range testkit.ReadCSV(t, testdata+"effects.csv") {
		s := newRecording(20)
		for _, row := range rows {
			shown := []labels{{"source": row["source"], "x": row["x"]}}
			if row["choice"] == "TRUE" {
				shown = append(shown, labels{"source": row["source"], "x": 0})
				if x := row.Float(t, "x"); x < 0 {
					shown[0]["x"], shown[1]["x"] = 0, -x
				}
			} else if want["fixed"] == "factor(x)" {
				shown[0]["x"] = "level " + row["x"]
			}
			if row["design"] == want["design"] {
				s.add(int(row.Float(t, "rater"))-1, row.Float(t, "answer"), shown...)
			}
		}
		series := testkit.Must(s.confirm(withinSources))
		got := map[string]float64{"estimate": series.Effect.Value, "std_error": series.Effect.StdError}
		if series.SideBias != nil {
			got["intercept"] = series.SideBias.Value
		} else {
			got["p"] = series.Effect.P
		}
		for name, value := range got {
			if math.Abs(value-want.Float(t, name)) > 2e-4 {
				t.Errorf("%s, %s: %s is %.6f, want %s", want["design"], series.Formula, name, value, want[name])
			}
		}
	}
}

// sculpted has two layers, of which the first lowers ratings by 0.3 a unit. Any retouching, a sham's too, costs 0.5.
// The sources are shown as they are, and so have no row in the table of stimuli.
func sculpted(choices bool) *recording {
	random, s := seeded(), newRecording(24)
	if choices { // each of which says less than a rating
		s = newRecording(96)
	}
	type version struct {
		shown  labels
		appeal float64
	}
	for source := range 16 {
		name, beauty := string(rune('a'+source))+".jpg", 2*random.NormFloat64()
		versions := []version{{labels{"image": name}, 0}}
		for _, layer := range []string{"conv1_2", "conv3_3"} {
			for _, shift := range []float64{-1, 1} {
				for _, sham := range []bool{false, true} {
					v := version{
						labels{"source": "/home/me/" + name, "layer": layer, "shift": shift, "sham": sham},
						-0.5,
					}
					if sham {
						shift *= 1e-3
					} else if layer == "conv1_2" {
						v.appeal -= 0.3 * shift
					}
					v.shown["image"] = name + layer + string(rune('0'+len(versions)))
					v.shown["shift_reached"], v.shown["blur_change"] = 0.9*shift, shift+0.1*random.NormFloat64()
					v.shown["hue_change"] = random.NormFloat64()
					versions = append(versions, v)
				}
			}
		}
		for column := range versions[1].shown {
			if column != "image" {
				versions[0].shown[column] = ""
			}
		}
		for rater := range s.Raters {
			for i, v := range versions {
				if !choices {
					s.add(rater, beauty+v.appeal+0.7*random.NormFloat64(), v.shown)
					continue
				}
				other := versions[(i+1+(rater+source)%8)%len(versions)]
				s.add(
					rater,
					math.Floor(random.Float64()+1/(1+math.Exp(other.appeal-v.appeal-0.4))),
					v.shown,
					other.shown,
				)
			}
		}
	}
	return s
}

func TestSculptedSeriesAndShams(t *testing.T) {
	t.Parallel()
	for _, choices := range []bool{false, true} {
		e := testkit.Must(sculpted(choices).analyse(Request{}))
		first := e.Series[0]
		holds(t, first.Effect, "shift", -0.3)
		holds(t, e.Series[1].Effect, "shift", 0)
		if choices {
			holds(t, *first.SideBias, "side_bias", 0.4)
		}
		holds(t, first.Contrasts[0], "shift -1 vs 0", -0.2)
		holds(t, first.Contrasts[1], "shift -1 vs sham -1", 0.3)
		holds(t, first.Contrasts[3], "shift 1 vs sham 1", -0.3)
		if !choices && first.Trials != 16*24*3 {
			t.Errorf("the main test has %d trials", first.Trials)
		}
		text := published(t, e)
		expect(
			t,
			text,
			"term,estimate,low,high,p,",
			"\nshift,-0.",
			"conv3_3: No effect of sparsity is clear of chance",
			"reached 90% of the shifts",
			"could account for an effect: blur.",
			"The data rule out an effect larger than 0.",
		)
		if strings.Contains(text, "/home") {
			t.Error("the report names a folder")
		}
	}
}

func TestAShamAloneIsTheControl(t *testing.T) {
	random, s := seeded(), newRecording(12)
	for i := range 12 * 10 * 2 {
		shown := labels{"image": i % 20, "source": i % 20 / 2, "shift": 1, "sham": i%2 == 0}
		s.add(i/20, float64(i%20/2)-0.4*float64(i%2)+0.5*random.NormFloat64(), shown)
	}
	e := testkit.Must(s.analyse(Request{}))
	holds(t, e.Series[0].Effect, "shift", -0.4)
	expect(t, published(t, e), "from sham 1 to 1")
}

// Sources with a higher x are liked more, though raising a source's x lowers its rating.
func TestDifferencesBetweenSourcesStayOutOfTheEffect(t *testing.T) {
	random, s := seeded(), newRecording(10)
	for i := range 10 * 30 * 2 {
		source, step := i/2%30, float64(i%2)
		s.add(
			i/60,
			0.5*float64(source)-0.3*step+random.NormFloat64(),
			labels{"source": source, "x": float64(source) + step},
		)
	}
	e := testkit.Must(s.analyse(Request{Vary: "x"}))
	holds(t, e.Series[0].Effect, "x", -0.3)
	published(t, e)
}

// Each picture has an appeal of its own, so 30 pictures say little however many choices there are.
func TestChoicesBetweenUnrelatedPictures(t *testing.T) {
	random, s := seeded(), newRecording(10)
	gloss, appeal := normals(random, 30, 1), normals(random, 30, 0.5)
	for i := range 1500 {
		left := random.IntN(30)
		right := (left + 1 + random.IntN(29)) % 30
		odds := math.Exp(0.5*(gloss[left]-gloss[right]) + appeal[left] - appeal[right])
		s.add(i%10, math.Floor(random.Float64()+odds/(1+odds)),
			labels{"image": left, "gloss": gloss[left]}, labels{"image": right, "gloss": gloss[right]})
	}
	effect := testkit.Must(s.confirm(Request{Vary: "gloss"})).Effect
	if holds(t, effect, "gloss", 0.5); effect.StdError < 0.07 {
		t.Errorf("an error of %.3f takes the choices for independent", effect.StdError)
	}
}

func TestMeansGetStudentsTests(t *testing.T) {
	random, paired, apart := seeded(), newRecording(0), newRecording(0)
	var before, after, gains []float64
	for source := range 12 {
		a := 4 + random.NormFloat64()
		b := a + 0.3 + 0.2*random.NormFloat64()
		before, after, gains = append(before, a), append(after, b), append(gains, b-a)
		for i, rating := range []float64{a, b} {
			x := []string{"original", "blurred"}[i]
			paired.add(trial.None, rating, labels{"source": source, "x": x})
			apart.add(trial.None, rating, labels{"image": 2*source + i, "x": x})
		}
	}
	for s, want := range map[*recording][2]float64{
		paired: {stat.StdDev(gains, nil) / math.Sqrt(12), 11},
		apart:  {math.Sqrt((stat.Variance(before, nil) + stat.Variance(after, nil)) / 12), 22},
	} {
		e := testkit.Must(s.analyse(Request{Vary: "x"}))
		if got := e.Series[0].Effect; math.Abs(got.Value-stat.Mean(gains, nil)) > 1e-9 ||
			math.Abs(got.StdError-want[0]) > 1e-5 || math.Abs(got.Freedom-want[1]) > 0.05 {
			t.Errorf("got %+v, want an error and df of %v", got.Coefficient, want)
		}
		expect(t, published(t, e), "from original to blurred")
	}
}

func TestConditionsCovariatesAndGroups(t *testing.T) {
	random, s := seeded(), newRecording(60)
	for i := range 60 * 12 {
		rater, order := i/12, random.Float64()
		frame, expert := []string{"control", "art", "news"}[rater%3], rater%2
		rating := float64(i%12) + order + 0.3*random.NormFloat64()
		if frame == "art" {
			rating += float64(expert)
		}
		s.add(rater, rating, labels{"image": i % 12, "frame": frame, "order": order, "expert": expert})
	}
	e := testkit.Must(s.analyse(Request{Vary: "frame", By: "expert", Covariates: []string{"order"}}))
	novices, experts := e.Series[0], e.Series[1]
	holds(t, experts.Contrasts[0], "frame art vs control", 1)
	holds(t, experts.Contrasts[1], "frame news vs control", 0)
	holds(t, experts.Covariates[0], "order", 1)
	if novices.Test.P < 0.05 || experts.Test.P > 1e-6 || strings.Contains(experts.Formula, "rater:x") {
		t.Errorf("got %+v and %+v from %s", novices.Test, experts.Test, experts.Formula)
	}
	expect(t, published(t, e), "\nframe,,,,", "1: Ratings depend on frame",
		"The effect of frame differs between the groups 0 and 1 (by “expert”): F(2, ")
}

func TestDesignsThatCannotAnswerAreRefused(t *testing.T) {
	random := seeded()
	trials := func(sources, raters int, show func(rater, source, version int) []labels) *recording {
		s := newRecording(raters)
		for i := range raters * sources * 2 {
			rater := i / 2 / sources
			s.add(rater, float64(random.IntN(2)), show(rater, i/2%sources, i%2)...)
		}
		return s
	}
	plain := func(_, source, version int) []labels {
		return []labels{{"source": source, "x": version, "twin": 2 * version, "same": 1, "kind": source % 2}}
	}
	pairs := func(_, source, _ int) []labels {
		return []labels{{"source": source, "x": 1, "same": source}, {"source": source, "x": 0, "same": source}}
	}
	each := func(rater, source, _ int) []labels { return []labels{{"source": source, "x": rater}} }
	blocks := func(rater, source, x int) []labels { return []labels{{"source": source, "x": x, "block": rater % 4}} }
	translated := func(_, source, x int) []labels { return []labels{{"source": source, "x": x, "sham": "WAHR"}} }
	for want, c := range map[string]struct {
		*recording
		Request
	}{
		"has only one value":        {trials(8, 8, plain), Request{Vary: "same"}},
		"must say true or false":    {trials(8, 8, translated), withinSources},
		"never differs":             {trials(8, 8, plain), Request{Vary: "kind", Within: "source"}},
		"is no picture's source":    {trials(8, 8, blocks), Request{Vary: "x", Within: "block"}},
		"too few unrelated":         {trials(2, 8, plain), withinSources},
		"follows from the":          {trials(8, 8, plain), Request{Vary: "x", Covariates: []string{"twin"}}},
		"each of the 2 raters":      {trials(8, 2, each), withinSources},
		"higher on the same side":   {trials(8, 8, pairs), withinSources},
		"both pictures of every":    {trials(8, 8, pairs), Request{Vary: "same"}},
		`no column "nothing"`:       {trials(8, 8, plain), Request{Vary: "nothing"}},
		ErrNoExperiment.Error()[:9]: {trials(8, 8, plain), Request{}},
	} {
		if _, err := c.analyse(c.Request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	equalised := trials(8, 8, func(_, source, _ int) []labels { return []labels{{"source": source, "shift": source}} })
	if _, err := equalised.analyse(Request{}); !errors.Is(err, ErrNoExperiment) {
		t.Errorf("with one version of each source: %v", err)
	}
}
