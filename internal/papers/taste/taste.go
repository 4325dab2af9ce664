// Package taste asks what single ratings add to their means: how much of taste
// is shared, and whether a predictor's effect would hold for other raters.
package taste

import (
	"gonum.org/v1/gonum/stat"

	"beholder/internal/papers/design"
	"beholder/internal/stats"
	"beholder/internal/trial"
)

// Data are the single ratings of measured images.
type Data struct {
	design.Design
	// Predictors has a column for each of Names, and Unit is what one is called, such as "layer".
	Predictors [][]float64
	Names      []string
	Unit       string
	NameRaters bool // and not only number them
	Seed       uint64
}

// Summary is the part of an analysis that names no rater.
type Summary struct {
	Raters  int `json:"raters"`
	Ratings int `json:"ratings"`
	// Shares and Layers are missing if the mixed model cannot be fitted; Notes says why.
	Shares *Shares       `json:"variance_shares,omitempty"`
	Layers []LayerEffect `json:"layers,omitempty"`
	// Retest is the mean correlation of a rater's first and second ratings, over RetestRaters.
	Retest       *stats.Estimate `json:"retest,omitempty"`
	RetestRaters int             `json:"retest_raters,omitempty"`
	// OwnR2 holds the quartiles of the raters' held-out R², over OwnR2Raters.
	OwnR2       []float64 `json:"own_r2_quartiles,omitempty"`
	OwnR2Raters int       `json:"own_r2_raters,omitempty"`
	Notes       []string  `json:"notes,omitempty"`
}

// Shares split the variance of single ratings. Only repeated ratings tell
// Individual from Noise; without them there is IndividualOrNoise.
type Shares struct {
	Shared            stats.Estimate  `json:"shared"`
	RaterLevel        stats.Estimate  `json:"rater_level"`
	Individual        *stats.Estimate `json:"individual,omitempty"`
	Noise             *stats.Estimate `json:"noise,omitempty"`
	IndividualOrNoise *stats.Estimate `json:"individual_or_noise,omitempty"`
}

// LayerEffect is one layer's slope for new raters and new images, in rating points per standard deviation.
type LayerEffect struct {
	Layer       string         `json:"layer"`
	Slope       stats.Estimate `json:"slope"`
	StdError    float64        `json:"std_error"`
	Freedom     float64        `json:"df"`
	P           float64        `json:"p"`
	RaterSpread float64        `json:"rater_sd"` // the standard deviation of the raters' true slopes
	HolmP       float64        `json:"p_holm"`
}

// Analysis is a Summary with each rater's own figures.
type Analysis struct {
	Summary
	data     Data
	opinions []opinion
	raters   []rater
}

// opinion is what one rater made of one image. Its Answer is the mean of its ratings.
type opinion struct {
	trial.Trial
	ratings []float64
}

// opinionsOf goes image by image, which lets the mixed model pool raters.
func opinionsOf(t *trial.Table) (opinions []opinion) {
	for _, places := range t.ByPicture() {
		trials := stats.Pick(t.Trials, places)
		for _, own := range stats.Gather(len(trials), func(i int) int { return trials[i].Rater }) {
			o := opinion{Trial: trials[own[0]]}
			for _, i := range own {
				o.ratings = append(o.ratings, trials[i].Answer)
			}
			o.Answer = stat.Mean(o.ratings, nil)
			opinions = append(opinions, o)
		}
	}
	return opinions
}

// Analyse never fails: what the ratings cannot show is left out, with a note.
func Analyse(d Data) *Analysis {
	a := &Analysis{Ratings: len(d.Trials.Trials), data: d, opinions: opinionsOf(d.Trials)}
	a.describeRaters()
	if err := a.fitModels(); err != nil {
		a.Notes = append(a.Notes, "The shares of variance and the tests for new raters are left out: "+err.Error()+".")
	}
	return a
}
