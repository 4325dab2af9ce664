package study

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/papers/design"
	"beholder/internal/sheet"
	"beholder/internal/stats/components"
	"beholder/internal/testkit"
	"beholder/internal/trial"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.6g, want %.6g within %g", what, got, want, tolerance)
	}
}

// planted makes ratings from four independent causes of equal variance: the
// first layer's sparsity, the second's first component, a covariate and noise.
func planted() *Data {
	const n = 1500
	random := rand.New(rand.NewPCG(3, 3))
	gaussian := func(cols int) *mat.Dense {
		m := mat.NewDense(n, cols, nil)
		m.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, m)
		return m
	}
	sparsity, scores, covariate := gaussian(2), []*mat.Dense{gaussian(3), gaussian(4)}, gaussian(1)
	d := &Data{
		Version:        summaryVersion,
		Trials:         &trial.Table{},
		Rating:         "<b>liking</b>",
		CovariateNames: []string{"age"},
		Weights:        "full@0",
		Resize:         "bicubic",
		Layers: []string{
			"fc1",
			"fc2",
		},
		Metrics:    []Metric{{"gini", []string{"a", "b"}, design.Columns(n, sparsity.RawMatrix().Data)}},
		Covariates: [][]float64{mat.Col(nil, 0, covariate)},
		Terms:      []string{"age"},
		Components: func(layer int) (components.Layer, error) {
			return components.Layer{Count: 2 + 2*layer, Scores: scores[layer]}, nil
		},
	}
	for i := range n {
		d.Images = append(d.Images, "=image")
		d.Ratings = append(d.Ratings, -sparsity.At(i, 0)+scores[1].At(i, 0)+covariate.At(i, 0)+random.NormFloat64())
	}
	return d
}

func TestPlantedCausesAreRecovered(t *testing.T) {
	t.Parallel()
	s := testkit.Must(planted().Run())
	m := s.Metrics[0]
	// Each row is credited with its own causes, and not with the covariate's quarter.
	for name, want := range map[string]float64{
		LayerSparsity: 0.125, AllSparsity: 0.25, LayerPCs: 0.125, AllPCs: 0.25, PCsAndSparsity: 0.5,
	} {
		row := m.Model(name)
		near(t, name, row.R2, want, 0.05)
		near(t, name+" in the paper's style", row.R2Paper, want, 0.05)
		near(t, name+" with the covariate", *row.WithCovariates, want+0.25, 0.05)
	}
	near(t, Covariates, m.Models[5].R2, 0.25, 0.05)
	near(t, "a layer with no effect", m.Layers[1].R2, 0, 0.005)
	near(t, "the slope in rating points", m.Layers[0].Points.Value, -1, 0.1)
	near(t, "the covariate's coefficient", s.Coefficients[0].Alone.Value, 1, 0.1)
	for i, want := range []float64{0, 0.25, 0.25, 0.25} {
		near(t, s.Question(m.Gains[i]), m.Gains[i].Value, want, 0.06)
	}
	near(t, "the mean of the layers", m.Models[2].R2, (s.Components[0].R2+s.Components[1].R2)/2, 1e-12)
	if best := m.BestLayer(); best.Layer != "fc1" || best.Slope >= 0 || s.BestComponents().Layer != "fc2" {
		t.Errorf("the best layers are %+v and %+v", best, s.BestComponents())
	}

	page := s.Report()
	html, written := string(testkit.Must(page.Body(""))), testkit.Must(page.Assets())
	if strings.Contains(html, "<b>") || strings.Contains(string(written["predictions.csv"]), "\n=") {
		t.Error("the report should keep text inert")
	}
	if !reflect.DeepEqual(testkit.Must(ReadSummary(testkit.Must(json.Marshal(page.Summary)))), s.Summary) {
		t.Error("the summary does not read back")
	}
	if _, err := ReadSummary(testkit.Must(json.Marshal(Summary{Version: summaryVersion + 1}))); err == nil {
		t.Error("a newer summary was read")
	}
}

func TestComponentOfOneOddImageDoesNotSinkR2(t *testing.T) {
	d := planted()
	testkit.Must(d.Components(0)).Scores.Set(0, 2, 1e4)
	all := testkit.Must(d.Run()).Metrics[0].Model(AllPCs)
	near(t, AllPCs, all.R2, 0.25, 0.05)
}

func TestAStudyThatWillNotFitIsRefusedAtOnce(t *testing.T) {
	rated := &sheet.Ratings{Sheet: &sheet.Sheet{Images: make([]string, 20)}}
	if err := CheckMemory(rated, 1e18); err == nil || !strings.Contains(err.Error(), "cannot study 20 images") {
		t.Errorf("got %v", err)
	}
}
