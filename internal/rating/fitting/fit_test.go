package fitting

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/block"
	"beholder/internal/network/vgg"
	"beholder/internal/rating"
	"beholder/internal/sheet"
	"beholder/internal/testkit"
)

// invent makes up the first three layers of an image. Its quality shows in the
// second layer's Gini index, in its first eight channels and in the contrast.
func invent(random *rand.Rand) (_ block.Measures, quality float64) {
	var layers []analysis.Layer
	quality = random.NormFloat64()
	around := func(mean float64) float64 { return mean + 0.02*random.NormFloat64() }
	for _, shape := range vgg.Shapes[:3] {
		layer := analysis.Layer{
			Name:        shape.Name,
			Gini:        around(0.6),
			TrevesRolls: around(0.7),
			Zeros:       around(0.4),
			Mean:        around(1),
		}
		for range shape.Channels {
			layer.ChannelMean = append(layer.ChannelMean, float32(around(1)))
			layer.ChannelTrevesRolls = append(layer.ChannelTrevesRolls, float32(around(0.5)))
		}
		layers = append(layers, layer)
	}
	layers[1].Gini = 0.6 + 0.02*quality
	for channel := range 8 {
		layers[1].ChannelMean[channel] = float32(1 + 0.02*quality)
		layers[1].ChannelTrevesRolls[channel] = float32(0.5 + 0.02*quality)
	}
	classic := make([]block.Value, len(block.ClassicMeasures))
	for j := range classic {
		classic[j].Number = around(100)
	}
	if classic[2].Number = 100 + quality; random.IntN(10) == 0 {
		classic[4].Missing = "it is grey"
	}
	return block.Measures{Layers: layers, Classic: classic}, quality
}

// rate makes quality explain 80% of the ratings' variance.
func rate(random *rand.Rand, quality float64) float64 { return 10 + 2*quality + random.NormFloat64() }

func inventSet(random *rand.Rand, n int) (*sheet.Ratings, []block.Measures) {
	text, images := "image,rating,half,artist,session\n", make([]block.Measures, n)
	for i := range images {
		var quality float64
		images[i], quality = invent(random)
		text += fmt.Sprintf("%d.jpg,%f,%c,a%d,s%d\n", i, rate(random, quality), 'a'+i%2, i/4, i/4%4)
	}
	return ratingsIn(text), images
}

func ratingsIn(text string) *sheet.Ratings {
	return testkit.Must(sheet.One("s.csv", []byte(text)).Ratings(nil, sheet.Options{}))
}

func within(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	if !(low <= got && got <= high) {
		t.Errorf("%s is %.4g, want %g to %g", what, got, low, high)
	}
}

func TestAModelKeepsItsPromisesOnNewImages(t *testing.T) {
	for _, predictors := range []string{"features", "sparsity", "channel-sparsity", "classic", "features,classic"} {
		t.Run(predictors, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 1))
			r, images := inventSet(random, 600)
			o := Options{Scale: []float64{0, 20}, Group: "artist", Subgroups: []string{"half"}}
			if o.Predictors = testkit.Must(block.Parse(predictors)); o.Predictors.Has(block.Classic) {
				o.LongSide = 500
			}
			fitted := testkit.Must(Fit(r, images, o)).Model
			data, _ := fitted.Bytes()
			m, err := rating.Read(data)
			if err != nil || !reflect.DeepEqual(m, fitted) {
				t.Fatalf("the file does not read back: %v", err)
			}
			const trials = 2000
			var squared, covered, refused, belowMedian float64
			for range trials {
				image, quality := invent(random)
				p, truth := m.Predict(image), rate(random, quality)
				if p.CannotTell != "" {
					refused++
					continue
				}
				squared += (p.Rating - truth) * (p.Rating - truth)
				if p.Low <= truth && truth <= p.High {
					covered++
				}
				if p.Percentile < 50 {
					belowMedian++
				}
				if left := p.Rating - m.Ratings.Mean - floats.Sum(p.Contributions); o.LongSide == 0 {
					within(t, "what the contributions leave", left, -1e-9, 1e-9)
				}
			}
			rated := trials - refused
			within(t, "R²", m.CV.R2, 0.73, 0.83)
			within(t, "R² on new images, less the promise", 1-squared/rated/5-m.CV.R2, -0.04, 0.04)
			within(t, "coverage", covered/rated, 0.76, 0.84)
			within(t, "promised coverage", m.CV.Coverage, 0.78, 0.82)
			within(t, "cannot tell", refused/trials, 0.001, 0.03)
			within(t, "share below the median", belowMedian/rated, 0.44, 0.56)
			within(t, "p", m.CV.PermutationP, 0.005, 0.005)
			within(t, "groups", float64(m.CV.Groups), 150, 150)
			a, b := m.CV.Subgroups[0], m.CV.Subgroups[1]
			halves := math.Hypot(a.RMSE, b.RMSE) / math.Sqrt2
			within(t, "the halves' error, less the whole's", halves-m.CV.RMSE, -1e-9, 1e-9)

			strange, _ := invent(random)
			strange.Layers[0].Zeros = 1
			if p := m.Predict(strange); p.CannotTell == "" || p.Rating != 0 {
				t.Errorf("a strange image got %+v", p)
			}
		})
	}
}

var features, sparsity = block.List{block.Features}, block.List{block.Sparsity}

func TestCopiesStayInOneFoldWhateverTheGroup(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	r, images := inventSet(random, 160)
	// Each artist has one copy of each of four pictures, whose ratings nothing predicts.
	// Each session has one copy of every picture.
	for i := range images {
		original := i/16*16 + i%4
		if images[i], r.Values[i] = images[original], r.Values[original]; i == original {
			r.Values[i] = random.NormFloat64()
		}
	}
	for group, groups := range map[string]int{"": 40, "artist": 10, "session": 40} {
		result := testkit.Must(Fit(r, images, Options{Predictors: features, Group: group}))
		cv := result.Model.CV
		within(t, "R²", cv.R2, -0.5, 0.1)
		// By chance alone, a fold of four pictures gives a third.
		within(t, "the paper's R²", cv.R2Paper, 0, 0.5)
		within(t, "groups", float64(cv.Groups), float64(groups), float64(groups))
		if crossed := group == "session"; (len(result.Notes) == 2) != crossed || crossed && cv.GroupedBy == group {
			t.Errorf("by %q: grouped by %q, with the notes %q", group, cv.GroupedBy, result.Notes)
		}
		if !strings.Contains(result.Notes[0], "0.jpg = 4.jpg = 8.jpg = 12.jpg; 1.jpg") {
			t.Error(result.Notes)
		}
	}
}

func TestAFewCopiesDoNotSetGroupsAside(t *testing.T) {
	r, images := inventSet(rand.New(rand.NewPCG(8, 8)), 48)
	images[4], images[8], images[12] = images[0], images[0], images[0]
	_, err := Fit(r, images, Options{Predictors: sparsity, Group: "session"})
	if err == nil || !strings.Contains(err.Error(), "0.jpg = 4.jpg = 8.jpg = 12.jpg") {
		t.Error(err)
	}
}

func TestTwoPicturesNeverMakeAFold(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	r, images := inventSet(random, 80)
	for i := range images {
		if images[i], r.Values[i] = images[i%20], r.Values[i%20]; i < 20 {
			r.Values[i] = random.NormFloat64()
		}
	}
	cv := testkit.Must(Fit(r, images, Options{Predictors: sparsity})).Model.CV
	within(t, "what chance gives six folds of twenty pictures", cv.R2PaperChance, 0.428, 0.429)
	within(t, "the paper's R², less that", cv.R2Paper-cv.R2PaperChance, -0.1, 0.1)

	for i := range images {
		images[i] = images[i%10]
	}
	_, err := Fit(r, images, Options{Predictors: sparsity})
	if err == nil || !strings.Contains(err.Error(), "only 10 ") {
		t.Errorf("with ten pictures: %v", err)
	}
}

func TestAQuietChannelCannotRunAway(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	r, images := inventSet(random, 100)
	for i, image := range images {
		image.Layers[0].ChannelMean[0] = float32(1e-12 * r.Values[i])
	}
	m := testkit.Must(Fit(r, images, Options{Predictors: features})).Model
	before := m.Predict(images[0]).Rating
	images[0].Layers[0].ChannelMean[0] = 0.1
	within(t, "the change", m.Predict(images[0]).Rating-before, -0.1, 0.1)
}

func TestRecalibrateAdmitsOurOwnCrops(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	r, images := inventSet(random, 400)
	m := testkit.Must(Fit(r, images, Options{Predictors: sparsity})).Model
	crop := func() block.Measures {
		image, _ := invent(random)
		image.Layers[0].Zeros += 0.15
		return image
	}
	refused := func() (share float64) {
		for range 500 {
			if m.Predict(crop()).CannotTell != "" {
				share += 1.0 / 500
			}
		}
		return share
	}
	within(t, "refused before", refused(), 0.5, 1.01)
	crops := make([][]block.Measures, 300)
	for i := range 270 {
		crops[i] = []block.Measures{crop()}
	}
	if err := Recalibrate(m, crops); err != nil {
		t.Fatal(err)
	}
	within(t, "refused after", refused(), 0, 0.03)
	within(t, "cannot tell, with a tenth faceless", m.CV.CannotTell, 0.1, 0.13)
}

func TestRefusals(t *testing.T) {
	r, images := inventSet(rand.New(rand.NewPCG(4, 4)), 20)
	for want, o := range map[string]Options{
		"cannot be 1 to 5":          {Scale: []float64{1, 5}},
		"cannot be 100":             {Scale: []float64{100}},
		"only the built-in weights": {Admit: Pictures},
		"too early for the grid":    {Predictors: block.List{block.Grid}},
		`no column "theme"`:         {Group: "theme"},
		`no column "sex"`:           {Subgroups: []string{"sex"}},
		"fall into 2 groups":        {Group: "half"},
	} {
		o.Predictors = o.Predictors.With(block.Sparsity)
		if _, err := Fit(r, images, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatCannotFitInMemoryIsRefusedAtOnce(t *testing.T) {
	for images, taken := range map[int]int64{1e12: 0, 20: 1e18} {
		_, err := NewSet(Options{Predictors: features}, images, vgg.Architecture.Layers, Resources{taken, t.TempDir()})
		if err == nil || !strings.Contains(err.Error(), "memory") {
			t.Errorf("%d images, with %d bytes taken: %v", images, taken, err)
		}
	}
}

func TestATrainingFileGetsItsHeldOutPrediction(t *testing.T) {
	r, images := inventSet(rand.New(rand.NewPCG(8, 8)), 40)
	for i := range images[1:] { // the first has no file, as a crop on the page has none
		images[1+i].Digest = sha256.Sum256([]byte{byte(i)})
	}
	result := testkit.Must(Fit(r, images, Options{Predictors: features, Scale: []float64{-100, 100}}))
	m := testkit.Must(rating.Read(testkit.Must(result.Model.Bytes())))
	m.Domain.Limit = math.Inf(1)
	for i, image := range images {
		p, heldOut := m.Predict(image), result.Validation.Predictions[0][i]
		if p.InTraining != (i > 0) || p.InTraining != (math.Abs(p.Rating-heldOut) < 1e-3) {
			t.Errorf("image %d, which got %v while held out: %+v", i, heldOut, p)
		}
	}
}
