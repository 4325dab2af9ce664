package groups

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/stats"
)

// sample is a design, arranged once for all its predictors.
type sample struct {
	Design
	values []float64 // the ratings, less their raters' generosity
	groups []group
	// The units that were sampled, each as the places of its ratings. A cell is where a cluster meets a rater.
	clusters, raters, cells [][]int
}

// group is what one group's raters made of its images.
type group struct {
	images   []int
	means    []float64
	ratings  [][]int // each image's, as places in the sample
	clusters [][]int // as places in images
	raters   int     // 0 if they are unknown
}

func newSample(d Design) *sample {
	s := &sample{Design: d, clusters: d.gather(func(r Rating) [2]int { return [2]int{d.clusterOf(r.Image)} })}
	for _, r := range d.Ratings {
		s.values = append(s.values, r.Value)
		s.groups = append(s.groups, make([]group, max(0, r.Group+1-len(s.groups)))...)
	}
	if d.Ratings[0].Rater != Unknown {
		s.raters = d.gather(func(r Rating) [2]int { return [2]int{r.Rater} })
		s.cells = d.gather(func(r Rating) [2]int { return [2]int{r.Rater, d.clusterOf(r.Image)} })
		s.removeGenerosity()
		for _, own := range d.gather(func(r Rating) [2]int { return [2]int{r.Rater, r.Group} }) {
			s.groups[d.Ratings[own[0]].Group].raters++
		}
	}
	for _, own := range d.gather(func(r Rating) [2]int { return [2]int{r.Image, r.Group} }) {
		g := &s.groups[d.Ratings[own[0]].Group]
		g.images, g.ratings = append(g.images, d.Ratings[own[0]].Image), append(g.ratings, own)
		g.means = append(g.means, meanAt(s.values, own))
	}
	for i, g := range s.groups {
		s.groups[i].clusters = stats.Gather(len(g.images), func(at int) int { return d.clusterOf(g.images[at]) })
	}
	return s
}

// gather lists the ratings of each level of one factor, or of two.
func (d Design) gather(level func(Rating) [2]int) [][]int {
	return stats.Gather(len(d.Ratings), func(i int) [2]int { return level(d.Ratings[i]) })
}

func (d Design) clusterOf(image int) int {
	if d.Clusters == nil {
		return image
	}
	return d.Clusters[image]
}

func meanAt(values []float64, places []int) (mean float64) {
	for _, i := range places {
		mean += values[i]
	}
	return mean / float64(len(places))
}

// removeGenerosity takes out how high each rater scores everything, which it
// finds by backfitting beside the images' and the groups' own levels.
func (s *sample) removeGenerosity() {
	// Raters who share few images take many rounds, and a complete design one.
	const mostRounds, settled = 200, 1e-4
	others := slices.Concat(
		s.gather(func(r Rating) [2]int { return [2]int{r.Image} }),
		s.gather(func(r Rating) [2]int { return [2]int{r.Group} }))
	residuals, enough := slices.Clone(s.values), settled*stat.StdDev(s.values, nil)
	for round, change := 0, math.Inf(1); round < mostRounds && change > enough; round++ {
		for _, own := range others {
			subtractAt(residuals, own, meanAt(residuals, own))
		}
		change = 0
		for _, own := range s.raters {
			generosity := meanAt(residuals, own)
			subtractAt(residuals, own, generosity)
			subtractAt(s.values, own, generosity)
			change = max(change, math.Abs(generosity))
		}
	}
}

func subtractAt(values []float64, places []int, amount float64) {
	for _, i := range places {
		values[i] -= amount
	}
}
