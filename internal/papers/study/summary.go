package study

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"beholder/internal/papers/taste"
	"beholder/internal/stats"
	"beholder/internal/stats/groups"
)

// summaryVersion is that of summary.json.
const summaryVersion = 1

// Summary is a study's findings, without anything about single images.
type Summary struct {
	Setting
	Images      int               `json:"images"`
	Pictures    int               `json:"pictures"` // the images, with copies counted once
	Clusters    int               `json:"groups"`   // sets of images that share a fold
	Folds       int               `json:"folds"`
	RatingRange [2]float64        `json:"rating_range"` // of the images' means
	Metrics     []MetricSummary   `json:"metrics"`
	Components  []LayerComponents `json:"components,omitempty"`
	// The rest concern the first metric.
	Coefficients []Coefficient   `json:"coefficients,omitempty"`
	Classic      *ClassicSummary `json:"classic,omitempty"`
	Comparison   *Comparison     `json:"comparison,omitempty"`
	Taste        *taste.Summary  `json:"taste,omitempty"`
}

// Setting is how a study was made.
type Setting struct {
	Version  int     `json:"version"`
	Software string  `json:"software"`
	Subject  Subject `json:"subject,omitempty"`
	// Network, Weights and Resize are empty for a table that does not name them.
	Network        string   `json:"network,omitempty"`
	Weights        string   `json:"weights,omitempty"`
	Resize         string   `json:"resize,omitempty"`
	PaperNetwork   bool     `json:"paper_network"` // the paper's own weights and resize
	Table          string   `json:"table,omitempty"`
	Rating         string   `json:"rating"`
	Choices        bool     `json:"choices,omitempty"` // the ratings are scores from choices, in log odds
	GroupedBy      string   `json:"grouped_by,omitempty"`
	CovariateNames []string `json:"covariates,omitempty"`
	By             string   `json:"by,omitempty"`
	ByLevel        string   `json:"by_level,omitempty"` // what By divides: images, raters or ratings
	LongSide       int      `json:"classic_long_side,omitempty"`
	Sketch         int      `json:"sketch,omitempty"`
	Seed           uint64   `json:"seed"`
	Notes          []string `json:"notes,omitempty"` // on the sheet: what was left out, how raters agree
}

// Origin names the weights and resize behind the measurements.
func (s Setting) Origin() string {
	return fmt.Sprintf("Weights: %s. Resize: %s.", cmp.Or(s.Weights, "not stated"), cmp.Or(s.Resize, "not stated"))
}

// MetricSummary is the analysis of one metric.
type MetricSummary struct {
	Metric string `json:"metric"`
	Table1
	Layers []LayerSlope `json:"layers"`
}

// Table1 is what each set of predictors explains, and the differences between them.
type Table1 struct {
	Models []Model `json:"models"`
	Gains  []Gain  `json:"gains,omitempty"`
}

// Score is what a model's predictors explain in held-out images, as fractions.
// If there are covariates, it is what the predictors add to them.
type Score struct {
	R2      float64 `json:"r2"`
	Low     float64 `json:"r2_low"`
	High    float64 `json:"r2_high"`
	R2Paper float64 `json:"r2_paper"`
	Repeats int     `json:"repeats"`
	// WithCovariates is the R² of the predictors and the covariates together.
	WithCovariates *float64 `json:"r2_with_covariates,omitempty"`
}

// Estimate returns R2 with its interval.
func (s Score) Estimate() stats.Estimate {
	return stats.Estimate{Value: s.R2, Low: s.Low, High: s.High}
}

// Model is a row of Table 1.
type Model struct {
	Name string `json:"model"`
	Score
	P float64 `json:"permutation_p,omitempty"` // 0 for a mean of models
}

// Gain is Model's R² less Over's, paired image by image.
type Gain struct {
	Model string  `json:"model"`
	Over  string  `json:"over"`
	Value float64 `json:"gain"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Estimate returns the gain with its interval.
func (g Gain) Estimate() stats.Estimate {
	return stats.Estimate{Value: g.Value, Low: g.Low, High: g.High}
}

// LayerSlope is the regression of ratings on one z-scored predictor.
type LayerSlope struct {
	Layer string `json:"layer"`
	Score
	InSample float64 `json:"r2_in_sample"`
	// Points is the slope in the ratings' own units.
	Points         stats.Estimate `json:"slope_points"`
	PointsStdError float64        `json:"std_error_points"`
	// Slope and StdError are on the paper's scale, which stretches RatingRange to 0-5.
	Slope    float64 `json:"slope"`
	StdError float64 `json:"std_error"`
	P        float64 `json:"p"`
	HolmP    float64 `json:"p_holm"`
	// These are as R's lm gives them, which takes every rating to be as predictable as any other.
	OLSStdError float64 `json:"std_error_ols"`
	OLSP        float64 `json:"p_ols"`
}

// LayerComponents is the regression of ratings on one layer's principal components.
type LayerComponents struct {
	Layer string `json:"layer"`
	Count int    `json:"count"`
	Score
}

// Coefficient is a covariate's effect, in rating points for one of its units.
// An effect is missing if the model cannot tell it from the others'.
type Coefficient struct {
	Term string `json:"term"`
	// Alone holds only the other covariates constant.
	Alone  *stats.Coefficient `json:"alone,omitempty"`
	Beside *stats.Coefficient `json:"beside_sparsity,omitempty"`
}

// ClassicSummary relates the predictors to the classic measures that vary in the set.
type ClassicSummary struct {
	Measures []string  `json:"measures"`
	Layers   []Overlap `json:"layers"` // those whose sparsity varies
}

// Overlap is how much of one layer's sparsity the classic measures already hold.
type Overlap struct {
	Layer string `json:"layer"`
	// Explained is the held-out R² with which all the measures predict the layer's sparsity.
	Explained stats.Estimate `json:"explained"`
	// Correlations has Pearson's r for each of Measures.
	Correlations []float64 `json:"correlations"`
}

// Comparison sets groups side by side.
type Comparison struct {
	Groups []Group           `json:"groups"`
	Layers []LayerComparison `json:"layers"`
	// RatersAreRandom says that the slopes' intervals and tests hold for other raters too.
	RatersAreRandom bool `json:"raters_are_random"`
}

// Group is Table 1 within one group. Note says why it has no Models, or no slopes.
type Group struct {
	Label      string  `json:"group"`
	Images     int     `json:"images"`
	Raters     int     `json:"raters,omitempty"`
	MeanRating float64 `json:"mean_rating"`
	Table1
	Note string `json:"note,omitempty"`
}

// LayerComparison has each group's slope, in rating points for a standard deviation of the whole set.
type LayerComparison struct {
	Layer string `json:"layer"`
	groups.Comparison
	HolmP *float64 `json:"p_holm,omitempty"`
}

// ReadSummary parses a summary.json.
func ReadSummary(data []byte) (Summary, error) {
	var s Summary
	if err := json.Unmarshal(data, &s); err != nil {
		return s, err
	}
	if s.Version != summaryVersion {
		const cause = "the summary has version %d, and this Beholder reads version %d"
		return s, fmt.Errorf(cause, s.Version, summaryVersion)
	}
	return s, nil
}

// Has tells whether the table has a row.
func (t Table1) Has(name string) bool { return t.Model(name).Name != "" }

// Model returns a row, which is empty if the table lacks it.
func (t Table1) Model(name string) Model {
	return find(t.Models, func(m Model) bool { return m.Name == name })
}

// Gain returns one row's R² less another's, which is empty if the table lacks either.
func (t Table1) Gain(model, over string) Gain {
	return find(t.Gains, func(g Gain) bool { return g.Model == model && g.Over == over })
}

// find returns the first item that matches, or else an empty one.
func find[T any](items []T, matches func(T) bool) (none T) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return none
}

// BestLayer returns the layer whose sparsity fits the ratings best.
func (m MetricSummary) BestLayer() LayerSlope {
	return slices.MaxFunc(m.Layers, func(a, b LayerSlope) int { return cmp.Compare(a.InSample, b.InSample) })
}

// BestComponents returns the layer whose components predict best. The study must have some.
func (s Summary) BestComponents() LayerComponents {
	return slices.MaxFunc(s.Components, func(a, b LayerComponents) int { return cmp.Compare(a.R2, b.R2) })
}
