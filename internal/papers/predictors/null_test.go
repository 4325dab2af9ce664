package predictors

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"beholder/internal/papers/study"
	"beholder/internal/testkit"
)

// twoPanels has no effect of sparsity. The second panel is more generous, and saw sparser images.
// The first few images are rated by both.
func twoPanels(random *rand.Rand, shared int) (values, ratings string) {
	const images, raters = 60, 6
	layers, appeal := ginis(random, images, 2), ginis(random, images, 1)
	values = csvOf("image,fc1,fc2", images, func(i int) []any {
		return []any{imageName(i), layers[i][0] + 0.1*float64(i%2), layers[i][1]}
	})
	ratings = "rater,image,rating\n"
	for rater := range 2 * raters {
		for image := range images {
			if panel := rater % 2; image%2 == panel || image < shared {
				rating := 3 + 1.5*float64(panel) + 0.5*z(appeal[image][0]) + random.NormFloat64()
				ratings += fmt.Sprintf("r%d,%s,%.2f\n", rater, imageName(image), rating)
			}
		}
	}
	return values, ratings
}

func TestAPanelsGenerosityIsNoEffectOfSparsity(t *testing.T) {
	t.Parallel()
	for _, shared := range []int{0, 4} {
		values, ratings := twoPanels(rand.New(rand.NewPCG(1, 1)), shared)
		s := testkit.Must(ofTable(Request{}, values, ratings))
		all := s.Metrics[0].Model(study.AllSparsity)
		panels := s.Metrics[0].Model(study.Covariates)
		if all.Low > 0 || panels.Low <= 0 || s.Metrics[0].Layers[0].P < 0.05 || s.Taste.Layers[0].P < 0.05 {
			t.Errorf("%d shared images: %+v, and for new raters %+v", shared, s.Metrics[0], s.Taste.Layers)
		}
		hasNote(t, s, "different panels of raters")
	}
}

// Each artist has a level and a year of their own, from which the covariates extrapolate wildly.
func TestWhatIsAddedToCovariatesIsNoMoreThanIsExplained(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 2))
	layers, levels := ginis(random, 60, 2), ginis(random, 5, 1)
	table := csvOf("image,artist,year,fc1,fc2,rating", 60, func(i int) []any {
		artist := i % 5
		year := 1900 + 10*artist + i%3
		rating := 5 + z(layers[i][0]) + z(levels[artist][0]) + 0.3*random.NormFloat64()
		return []any{imageName(i), fmt.Sprint("a", artist), year, layers[i], rating}
	})
	s := testkit.Must(ofTable(Request{Group: "artist", Covariates: []string{"year"}}, table))
	for _, row := range s.Metrics[0].Models[:2] {
		if row.High > 1 || row.R2 > max(0, *row.WithCovariates)+1e-9 {
			t.Errorf("%s: %+v, with a total of %v", row.Name, row.Score, *row.WithCovariates)
		}
	}
}
