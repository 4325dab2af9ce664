package taste

import (
	"math"
	"math/rand/v2"
	"testing"

	"beholder/internal/testkit"
	"beholder/internal/trial"
)

// No measure has a slope, but pictures with an unusual one get more extreme ratings.
func TestUnusualPicturesMakeNoFalsePositives(t *testing.T) {
	const studies, images, raters = 400, 60, 5
	for name, draw := range map[string]func(*rand.Rand) float64{
		"skewed": func(r *rand.Rand) float64 { return math.Exp(r.NormFloat64()) - 1 },
		"heavy-tailed": func(r *rand.Rand) float64 { // t with 4 degrees of freedom
			return r.NormFloat64() / math.Sqrt(r.ExpFloat64()/2+r.ExpFloat64()/2)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 0))
			var found, byModelAlone float64
			for range studies {
				x, table := make(
					[]float64,
					images,
				), &trial.Table{
					Pictures: make([]string, images),
					Raters:   make([]string, raters),
				}
				for image := range x {
					x[image] = draw(random)
					shared := (0.3 + 0.5*math.Abs(x[image])) * random.NormFloat64()
					for rater := range raters {
						table.Trials = append(
							table.Trials,
							rating(rater, image, shared+float64(rater)/4+random.NormFloat64()),
						)
					}
				}
				d := Data{Trials: table, Names: []string{"x"}, Predictors: [][]float64{x}}
				a := Analysis{data: d, opinions: opinionsOf(table)}
				m := a.newModel()
				if a.fitLayers(m); a.Layers[0].P < 0.05 {
					found += 1.0 / studies
				}
				if testkit.Must(m.effect(x, nil)).Coefficient(1).P < 0.05 {
					byModelAlone += 1.0 / studies
				}
			}
			t.Logf("false positives: %.3f, and %.3f by the mixed model alone", found, byModelAlone)
			if found > 0.08 || byModelAlone < 0.2 {
				t.Fail()
			}
		})
	}
}
