package facestudy

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/face/facespace"
	"beholder/internal/face/shipped"
	"beholder/internal/face/typicality"
	"beholder/internal/papers/design"
	"beholder/internal/papers/study"
	"beholder/internal/sheet"
	"beholder/internal/stats"
)

func covers(t *testing.T, name string, e stats.Estimate, want float64) {
	t.Helper()
	if !(e.Low <= want && want <= e.High) {
		t.Errorf("%s is %+v, want %v", name, e, want)
	}
}

func london(t *testing.T) Request {
	t.Helper()
	space := shipped.London()
	space = new(*space) // tests change it, and the shipped one is shared
	space.Tasks, space.Members = nil, slices.Clone(space.Members)
	return Request{Space: space, Pairs: 5, Seed: 1, AgeTask: typicality.AgeTask{Noise: 5}}
}

func mustRun(t *testing.T, r Request) *Study {
	t.Helper()
	study, err := r.Run()
	if err != nil {
		t.Fatal(err)
	}
	return study
}

// sheetOf writes the rows that each member of a space is given, from its standardised typicality.
func sheetOf(t *testing.T, r Request, header string, rows func(facespace.Member, float64) string) sheet.Files {
	t.Helper()
	var values []float64
	for _, member := range mustRun(t, r).Rated {
		values = append(values, member.Typicality)
	}
	lines := []string{header}
	for i, z := range design.Standardised(values) {
		lines = append(lines, rows(r.Space.Members[i], z))
	}
	return sheet.One("made.csv", []byte(strings.Join(lines, "\n")))
}

// Typicality makes 20% of the ratings' variance, and one layer 30%. The table of sparsity
// gives every face the name of another, so only its keys can join it.
func TestSparsityIsJoinedByKeyAndSplitsAKnownVariance(t *testing.T) {
	t.Parallel()
	r, rng := london(t), rand.New(rand.NewPCG(4, 4))
	gini, members := []string{"image,gini_fc1,gini_fc2,image_key"}, r.Space.Members
	causes := make([][]float64, 3) // typicality, the layer and noise, made exactly uncorrelated
	for _, face := range mustRun(t, r).Rated {
		causes[0] = append(causes[0], face.Typicality)
		causes[1], causes[2] = append(causes[1], rng.NormFloat64()), append(causes[2], rng.NormFloat64())
	}
	for i, cause := range causes {
		for _, earlier := range causes[:i] {
			floats.AddScaled(cause, -stat.Covariance(cause, earlier, nil), earlier)
		}
		causes[i] = design.Standardised(cause)
	}
	r.Ratings = sheetOf(t, r, "image,liking", func(m facespace.Member, z float64) string {
		i := len(gini) - 1
		layer, noise, other := causes[1][i], causes[2][i], members[len(members)-1-i].Name
		gini = append(gini, fmt.Sprintf("%s,%g,%g,%s", other, 0.5+layer/20, rng.Float64(), m.Key))
		return fmt.Sprintf("%s,%g", m.Name, 5+math.Sqrt(0.2)*z+math.Sqrt(0.3)*layer+math.Sqrt(0.5)*noise)
	})
	r.Sparsity = sheet.One("gini.csv", []byte(strings.Join(gini[:len(gini)-1], "\n")))
	got := mustRun(t, r).Ratings
	both := got.Beside(study.RivalSparsity)
	for name, want := range map[string]float64{got.All(): 0.2, study.SparsityAlone: 0.3, both: 0.5} {
		row := got.Metrics[0].Model(name)
		covers(t, name, row.Estimate(), want)
	}
	for over, want := range map[string]float64{got.All(): 0.3, study.SparsityAlone: 0.2} {
		gain := got.Metrics[0].Gain(both, over)
		covers(t, got.Question(gain), gain.Estimate(), want)
	}
	if covers(t, "correlation", got.Correlation, math.Sqrt(0.2)); got.Images != len(members)-1 {
		t.Errorf("%d faces were studied, of which one has no sparsity", got.Images)
	}
	r.Sparsity = sheet.One("gini.csv", []byte("image,gini_fc1,image_key\n"+members[0].Name+",0.5,a.jpg@00000000"))
	if _, err := r.Run(); err == nil || !strings.Contains(err.Error(), "made from other files") {
		t.Errorf("a table of other photos with the same names: %v", err)
	}
}

func TestCovariatesAreHeldAndGetTheirCoefficients(t *testing.T) {
	t.Parallel()
	r, rng := london(t), rand.New(rand.NewPCG(1, 1))
	// The smile alone makes the rating, and goes with typicality.
	r.Ratings = sheetOf(t, r, "image,smile,liking", func(m facespace.Member, z float64) string {
		smile := z + rng.NormFloat64()
		return fmt.Sprintf("%s,%g,%g", m.Name, smile, 4+0.5*smile+0.05*rng.NormFloat64())
	})
	r.Covariates = []string{"smile", "sex"} // the second is a label of the space
	got := mustRun(t, r).Ratings
	covers(t, "typicality's slope", got.Metrics[0].Layers[0].Points, 0)
	covers(t, "the smile's", got.Coefficients[0].Beside.Estimate, 0.5)
	if got.Correlation.Value < 0.5 || math.Abs(got.Metrics[0].Models[0].R2) > 0.005 || len(got.Coefficients) != 2 {
		t.Errorf("r is %v, Table 1 is %v, and the covariates are %v", got.Correlation, got.Metrics[0], got.Coefficients)
	}
}

func TestFacesThatLackACovariateAreLeftOutAndCounted(t *testing.T) {
	t.Parallel()
	r := london(t)
	r.Covariates = []string{"age"}
	study := mustRun(t, r)
	if study.Ratings.Images != 100 || !slices.Contains(study.Notes, `Left out: 2 of 102 faces, which have no "age".`) {
		t.Errorf("%d faces, with the notes %q", study.Ratings.Images, study.Notes)
	}
}

func TestGroupsOfFacesGetTheirOwnSlopes(t *testing.T) {
	t.Parallel()
	r, rng := london(t), rand.New(rand.NewPCG(2, 2))
	slopes, x, y := map[string]float64{"female": 0.8, "male": -0.2}, map[string][]float64{}, map[string][]float64{}
	r.Ratings = sheetOf(t, r, "image,liking", func(m facespace.Member, z float64) string {
		sex := m.Labels["sex"]
		rating := 4 + slopes[sex]*z + 0.2*rng.NormFloat64()
		x[sex], y[sex] = append(x[sex], z), append(y[sex], rating)
		return fmt.Sprintf("%s,%g", m.Name, rating)
	})
	r.By = "sex"
	c := mustRun(t, r).Ratings.Comparison
	for i, g := range c.Groups {
		_, want := stat.LinearRegression(x[g.Label], y[g.Label], nil, false)
		if got := c.Layers[0].Slopes[i].Value; math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: the slope is %v, want %v", g.Label, got, want)
		}
	}
	if len(c.Groups) != 2 || c.Layers[0].Test.P > 1e-6 {
		t.Errorf("%d groups, with p = %v", len(c.Groups), c.Layers[0].Test.P)
	}

	r.By = "ethnicity"
	for _, g := range mustRun(t, r).Ratings.Comparison.Groups {
		if tooFew := g.Images < 12; tooFew != (g.Models == nil) || tooFew != strings.Contains(g.Note, "no slopes") {
			t.Errorf("a group of %d has %+v, and the note %q", g.Images, g.Models, g.Note)
		}
	}
}

func TestGroupsOfRatersAreComparedButAreNoCovariate(t *testing.T) {
	t.Parallel()
	r, rng := london(t), rand.New(rand.NewPCG(3, 3))
	r.Ratings = sheetOf(t, r, "image,rater,training,liking", func(m facespace.Member, z float64) string {
		var rows []string
		for rater := range 12 {
			training, slope := "lay", 0.6
			if rater%2 == 0 {
				training, slope = "artist", 0
			}
			rows = append(rows, fmt.Sprintf("%s,p%d,%s,%.2f", m.Name, rater, training, 4+slope*z+rng.NormFloat64()))
		}
		return strings.Join(rows, "\n")
	})
	r.By = "training"
	c := mustRun(t, r).Ratings.Comparison
	covers(t, "artists", c.Layers[0].Slopes[0].Estimate, 0)
	covers(t, "the lay", c.Layers[0].Slopes[1].Estimate, 0.6)
	if !c.RatersAreRandom || c.Groups[0].Raters != 6 {
		t.Errorf("comparison = %+v", c)
	}
	r.By, r.Covariates = "", []string{"training"}
	if _, err := r.Run(); err == nil || !strings.Contains(err.Error(), "training") {
		t.Errorf("a rater's column as a covariate: %v", err)
	}
}

func TestCopiesOfAFaceAreNoEvidence(t *testing.T) {
	t.Parallel()
	r, rng := london(t), rand.New(rand.NewPCG(5, 5))
	gini := []string{"image,fc1,fc2,fc3,fc4,fc5,fc6,fc7,fc8,fc9,fc10,fc11,fc12"}
	var copied []facespace.Member
	for _, member := range r.Space.Members[:20] {
		name, values := member.Name, ""
		member.Labels = map[string]string{"rating": fmt.Sprintf("%.2f", 4+rng.NormFloat64())}
		for range 12 {
			values += fmt.Sprintf(",%.4f", rng.Float64())
		}
		for _, prefix := range []string{"a", "b", "c", "d"} {
			member.Name = prefix + name
			copied, gini = append(copied, member), append(gini, member.Name+values)
		}
	}
	r.Space.Members, r.Sparsity = copied, sheet.One("gini.csv", []byte(strings.Join(gini, "\n")))
	got := mustRun(t, r).Ratings
	r2 := got.Metrics[0].Model(study.SparsityAlone)
	if r2.Low >= 0 || !strings.Contains(strings.Join(got.Notes, " "), "copies") {
		t.Errorf("random ratings are explained to %+v, with the notes %q", r2, got.Notes)
	}
}

func TestNamesakesKeepTheirOwnRatings(t *testing.T) {
	t.Parallel()
	r := london(t)
	want := mustRun(t, r).Ratings.Correlation
	for i := range r.Space.Members {
		r.Space.Members[i].Name = fmt.Sprintf("%d.jpg", i/2)
		r.Space.Members[i].Labels = maps.Clone(r.Space.Members[i].Labels)
		delete(r.Space.Members[i].Labels, "image")
	}
	if got := mustRun(t, r).Ratings.Correlation; got != want {
		t.Errorf("r is %v, want %v", got, want)
	}
}
