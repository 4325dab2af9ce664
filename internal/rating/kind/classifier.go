package kind

import (
	"encoding/json"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/block"
	"beholder/internal/network/zoo"
	"beholder/weights/models/kinds"
)

// Classifier is a multinomial logistic regression on a picture's Row.
type Classifier struct {
	// Source is the SHA-256 of the float weights whose features it reads.
	Source string `json:"weights_source"`
	// A kind's score is its bias + Step × Σ level × feature.
	Biases []float64 `json:"biases"`
	Step   float64   `json:"step"`
	Levels [][]int16 `json:"levels"`
}

// Row returns the features that a Classifier reads, from the last layers of either network. Earlier
// ones respond to sharpness and compression, which say nothing of a picture's kind.
func Row(layers []analysis.Layer) []float64 {
	if len(layers[0].OutputMean) > 0 {
		return block.LastFeatures(layers, lateBlocks)
	}
	return block.LastFeatures(layers, lateConvolutions)
}

const lateConvolutions, lateBlocks = 5, 3

// ReadsSigLIP reports whether the classifier is whole, and made for that network's Row.
func (c *Classifier) ReadsSigLIP() bool {
	features := lateBlocks * zoo.SigLIP.Layers[0].Outputs
	return len(c.Biases) == len(All) && len(c.Levels) == len(All) &&
		!slices.ContainsFunc(c.Levels, func(levels []int16) bool { return len(levels) != features })
}

// Guess returns the likeliest kind for a Row.
func (c *Classifier) Guess(row []float64) Guess {
	scores := make([]float64, len(All))
	for k, levels := range c.Levels {
		for j, level := range levels {
			scores[k] += float64(level) * row[j]
		}
		scores[k] = c.Biases[k] + c.Step*scores[k]
	}
	best, total := floats.MaxIdx(scores), floats.LogSumExp(scores)
	for k, score := range scores {
		scores[k] = math.Exp(score - total)
	}
	return Guess{All[best], scores[best], scores}
}

func mustRead(file []byte) *Classifier {
	var c Classifier
	if err := json.Unmarshal(file, &c); err != nil {
		panic(err) // the file is built in
	}
	return &c
}

// ForVGG16 returns the classifier for all the convolutions of that network's built-in weights.
var ForVGG16 = sync.OnceValue(func() *Classifier { return mustRead(kinds.VGG16) })

// ForSigLIP returns the classifier for that network. Its models carry a copy,
// so that a program which only applies them, as the page's first does, links none.
func ForSigLIP() *Classifier { return mustRead(kinds.SigLIP) }

// Of guesses a picture's kind from the convolutions of VGG16's built-in weights.
func Of(layers []analysis.Layer) Guess { return ForVGG16().Guess(Row(layers)) }
