// Package rating predicts how one group of raters would score a picture, from a
// model file. docs/formats.md describes the format. Package fitting makes models.
package rating

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"

	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/network/zoo"
	"beholder/internal/publish/advice"
)

const (
	// Format marks a JSON file as a model.
	Format = "beholder-rating-model"
	// Version is that of the files written here, and the newest that can be read.
	// Each only added to the one before, so all are read alike.
	Version = 3
	// MaxBytes holds a model of two million images.
	MaxBytes = 64 << 20
)

// Model is a linear model of ratings, with what it takes to use it honestly.
type Model struct {
	Format     string     `json:"format"`
	Version    int        `json:"version"`
	Card       Card       `json:"card"`
	Predictors block.List `json:"predictors"`
	provenance.Origin
	// Layers counts the layers of VGG16 that the model reads, from the first. One that reads SigLIP may need none.
	Layers int `json:"layers"`
	// LongSide is the size in pixels at which the classic measures are taken.
	LongSide int `json:"long_side,omitempty"`
	// Portrait models read a face's crop, and not the whole picture.
	Portrait bool         `json:"portrait"`
	Ratings  Distribution `json:"ratings"`
	CV       Accuracy     `json:"cv"`
	Gini     []Range      `json:"gini"` // of each layer in training
	Penalty  float64      `json:"penalty"`
	// Optional names the measures that some training images lacked. Their means stand in for them.
	Optional []string `json:"optional,omitempty"`
	// A rating is Ratings.Mean + Σ slope × (predictor - mean).
	Slopes     []float32 `json:"slopes"`
	Means      []float32 `json:"means"`
	Deviations []float32 `json:"deviations"` // by which the predictors were scaled
	Domain     Domain    `json:"domain"`
	// HeldOut has each training image's prediction by a model that had not seen it, by TrainingKey.
	HeldOut map[string]float32 `json:"held_out,omitzero"`
}

// TrainingKey is the start of a file's SHA-256: enough to tell it from those of a million others.
func TrainingKey(digest [sha256.Size]byte) string { return hex.EncodeToString(digest[:6]) }

// Card says in words what a model stands for.
type Card struct {
	Title    string `json:"title"`
	Question string `json:"question"`
	Raters   string `json:"raters"`
	Credit   string `json:"credit"`
	Terms    string `json:"terms"`
	Caution  string `json:"caution"`
}

// Distribution describes the training images' mean ratings.
type Distribution struct {
	Name        string     `json:"name"`
	Scale       [2]float64 `json:"scale"`
	Images      int        `json:"images"`
	Mean        float64    `json:"mean"`
	Deviation   float64    `json:"deviation"`
	Percentiles Quantiles  `json:"percentiles"` // 0 to 100
	Histogram   []int      `json:"histogram"`   // equal steps from end to end of the scale
	// Ceiling is the raters' split-half reliability, if single ratings were given.
	Ceiling *float64 `json:"ceiling,omitempty"`
}

// Accuracy is measured on held-out images. Shares are fractions.
type Accuracy struct {
	R2         float64    `json:"r2"`
	R2Interval [2]float64 `json:"r2_interval"` // 95%
	R2Paper    float64    `json:"r2_paper"`
	// R2PaperChance is about what R2Paper would be if the ratings were random. Version 1 lacks it.
	R2PaperChance float64 `json:"r2_paper_chance,omitempty"`
	RMSE          float64 `json:"rmse"`
	PermutationP  float64 `json:"permutation_p"`
	Folds         int     `json:"folds"`
	Repeats       int     `json:"repeats"`
	Seed          uint64  `json:"seed"`
	GroupedBy     string  `json:"grouped_by"`
	Groups        int     `json:"groups"`
	// Errors holds the 10th and 90th percentiles of rating - prediction.
	Errors     [2]float64 `json:"errors"`
	Coverage   float64    `json:"coverage"`
	CannotTell float64    `json:"cannot_tell"`
	Subgroups  []Score    `json:"subgroups,omitempty"`
	// Elsewhere is the finished model on another set, whose scale may differ.
	Elsewhere *Transfer `json:"elsewhere,omitempty"`
}

// Score is the held-out error on some of the images.
type Score struct {
	Name   string  `json:"name"`
	Images int     `json:"images"`
	R2     float64 `json:"r2"`
	RMSE   float64 `json:"rmse"`
	Bias   float64 `json:"bias"` // mean of prediction - rating
}

// Transfer is how a model ranks the images of another set.
type Transfer struct {
	Name       string  `json:"name"`
	Images     int     `json:"images"`
	CannotTell int     `json:"cannot_tell"`
	R          float64 `json:"r"` // over the images that got a number
}

// Range holds the middle 95% of a measurement.
type Range struct {
	Low    float32 `json:"low"`
	Median float32 `json:"median"`
	High   float32 `json:"high"`
}

// The settings that must be the same for a model and the pictures that it rates.
const (
	SettingWeights    advice.Setting = "weights"
	SettingPreprocess advice.Setting = "preprocess"
	SettingResize     advice.Setting = "resize"
)

// Fits says why measurements of this origin cannot be rated, if they cannot.
// A pack counts as the weights that it was made from.
func (m *Model) Fits(o provenance.Origin) error {
	differs := func(what string, ours, theirs any, setting advice.Setting, value string) error {
		cause := fmt.Errorf("the model was fitted with the %s %q, and does not fit %q", what, ours, theirs)
		return advice.With(cause, advice.Remedy{Action: "use the same", Setting: setting, Value: value})
	}
	switch {
	case m.Predictors.Has(block.SigLIP) && o.SigLIPSource == "":
		return errors.New("the model reads SigLIP, which has not been run")
	case m.Predictors.Has(block.SigLIP) && m.SigLIPSource != o.SigLIPSource:
		return differs("weights", m.SigLIP, o.SigLIP, SettingWeights, "")
	case m.Layers > 0 && m.Source != o.Source:
		return differs("weights", m.Weights, o.Weights, SettingWeights, "")
	case m.Layers > 0 && m.Preprocess != o.Preprocess:
		return differs("preprocessing", m.Preprocess, o.Preprocess, SettingPreprocess, string(m.Preprocess))
	case m.Resize != o.Resize:
		return differs("resizing", m.Resize, o.Resize, SettingResize, string(m.Resize))
	}
	return nil
}

// Parts divides the slopes, and gives each part with the index of its first.
func (m *Model) Parts() iter.Seq2[int, block.Part] {
	return func(yield func(int, block.Part) bool) {
		first := 0
		for _, part := range m.Predictors.Parts(zoo.VGG16.Layers[:m.Layers]) {
			if !yield(first, part) {
				return
			}
			first += part.Count
		}
	}
}

// Blocks lists what must be measured of a picture to rate it: the predictors, and all its Layers.
func (m *Model) Blocks() block.List {
	blocks := BlocksFor(m.Predictors)
	if blocks.Depth(zoo.VGG16.Layers) < m.Layers {
		return blocks.With(block.Sparsity)
	}
	return blocks
}
