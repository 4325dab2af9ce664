package taste

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/compute/parallel"
	"beholder/internal/papers/design"
	"beholder/internal/publish/report"
	"beholder/internal/stats"
	"beholder/internal/stats/groups"
	"beholder/internal/stats/ridge"
)

const (
	// A correlation of fewer images than this is mostly chance.
	fewestPairs = 5
	// Few, since there may be thousands of raters.
	foldRepeats = 3
)

// rater holds one person's figures. Those that their answers cannot give are NaN.
type rater struct {
	name            string
	images, ratings int
	mean, deviation float64
	agreement       float64 // correlation with the other raters' means
	retest          float64
	r2              float64 // beyond any covariates
	slopes          []float64
	note            string
}

func (a *Analysis) describeRaters() {
	t := a.data.Trials
	ofRater, crowds := make([][]opinion, len(t.Raters)), make([]crowd, len(t.Pictures))
	for _, o := range a.opinions {
		ofRater[o.Rater] = append(ofRater[o.Rater], o)
		crowds[o.Picture].sum += o.Answer
		crowds[o.Picture].count++
	}
	ofRater = slices.DeleteFunc(ofRater, func(own []opinion) bool { return own == nil })
	a.Raters, a.raters = len(ofRater), make([]rater, len(ofRater))
	parallel.Each(a.Raters, func(i int) { a.raters[i] = a.data.describe(ofRater[i], crowds) })
	a.summariseRaters()
}

// crowd sums the opinions of one image.
type crowd struct{ sum, count float64 }

func (d Data) describe(own []opinion, crowds []crowd) rater {
	r := rater{name: d.Trials.Raters[own[0].Rater], images: len(own), r2: math.NaN()}
	r.slopes = slices.Repeat([]float64{math.NaN()}, len(d.Names))
	var images []int
	var means, shared, others, first, second []float64
	for _, o := range own {
		images, means, r.ratings = append(images, o.Picture), append(means, o.Answer), r.ratings+len(o.ratings)
		if all := crowds[o.Picture]; all.count > 1 {
			shared, others = append(shared, o.Answer), append(others, (all.sum-o.Answer)/(all.count-1))
		}
		if len(o.ratings) > 1 {
			first, second = append(first, o.ratings[0]), append(second, o.ratings[1])
		}
	}
	r.mean, r.deviation = stat.MeanStdDev(means, nil)
	r.agreement, r.retest = correlation(shared, others), correlation(first, second)
	if err := r.regress(d, images, means); err != nil {
		r.note = err.Error()
	}
	return r
}

func (r *rater) regress(d Data, images []int, means []float64) error {
	if len(images) < ridge.MinRows {
		return fmt.Errorf("rated fewer than %d images", ridge.MinRows)
	} else if !design.Varies(means) {
		return errors.New("gave every image the same rating")
	}
	own := design.Design{Ratings: means, Clusters: stats.Pick(d.Clusters, images)}
	own.Covariates = stats.PickEach(d.Covariates, images)
	predictors := stats.PickEach(d.Predictors, images)
	for j, x := range predictors {
		// In units of the whole set, so that raters who saw different images compare.
		if line := groups.FitLine(x, means, own.Covariates); line.StdError > 0 {
			r.slopes[j] = line.Value * stat.StdDev(d.Predictors[j], nil) / stat.StdDev(x, nil)
		}
	}
	folds, err := own.Folds(foldRepeats, d.Seed)
	if err != nil {
		return err
	}
	validation, err := ridge.HeldOut(own.Problem(design.Matrix(predictors)), folds, 0)
	if err != nil {
		return err
	}
	r.r2 = validation.R2
	baseline, err := own.Baseline(folds)
	if baseline != nil {
		r.r2 -= baseline.R2
	}
	return err
}

func correlation(a, b []float64) float64 {
	if len(a) < fewestPairs || !design.Varies(a) || !design.Varies(b) {
		return math.NaN()
	}
	return stat.Correlation(a, b, nil)
}

func (a *Analysis) summariseRaters() {
	var retests, r2 []float64
	for _, r := range a.raters {
		retests, r2 = append(retests, r.retest), append(r2, r.r2)
	}
	retests, r2 = slices.DeleteFunc(retests, math.IsNaN), slices.DeleteFunc(r2, math.IsNaN)
	slices.Sort(r2)
	// Second ratings that never differ are rows that were entered twice.
	if len(retests) > 1 && slices.Min(retests) < 1-1e-9 {
		mean := stats.MeanOf(retests)
		mean.Low, mean.High = max(mean.Low, -1), min(mean.High, 1)
		a.Retest, a.RetestRaters = &mean, len(retests)
	}
	if a.OwnR2Raters = len(r2); len(r2) > 0 {
		for _, share := range []float64{0.25, 0.5, 0.75} {
			a.OwnR2 = append(a.OwnR2, stat.Quantile(share, stat.Empirical, r2, nil))
		}
	}
	if without := len(a.raters) - len(r2); without > 0 {
		a.Notes = append(a.Notes, fmt.Sprintf(
			"Raters with no R² of their own: %d of %d. raters.csv gives each reason.", without, len(a.raters)))
	}
}

func (a *Analysis) ratersCSV() report.Download {
	header := []string{"rater", "images", "ratings", "mean", "sd", "agreement", "retest", "r2"}
	for _, layer := range a.data.Names {
		header = append(header, "slope_"+layer)
	}
	rows := make([][]any, len(a.raters))
	for i, r := range a.raters {
		if !a.data.NameRaters { // a name may be an e-mail address, and a report is for publishing
			r.name = strconv.Itoa(i + 1)
		}
		rows[i] = []any{r.name, r.images, r.ratings, r.mean, r.deviation, r.agreement, r.retest, r.r2, r.slopes, r.note}
	}
	const holds = "holds each rater's agreement with the others and with themselves, held-out R² and slopes."
	return report.CSV("raters.csv", holds, append(header, "note"), rows)
}
