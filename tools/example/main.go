// Example makes the tutorial's data in docs/example: details cut from the site's
// sample photos, and ratings by simulated people whose taste is known.
//
//	go run ./tools/example
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"path/filepath"

	"beholder/build/must"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/setup"
	"beholder/internal/papers/design"
	"beholder/internal/publish/table"
)

const (
	folder     = "docs/example"
	side       = 128 // of a detail, in pixels
	raters     = 24
	likedLayer = 6 // conv3_3
)

// samples gives each photo's number of details. They are taken from the bottom, as skies are all alike.
var samples = []struct {
	name    string
	details int
}{{"astronaut", 16}, {"cat", 6}, {"coffee", 12}, {"galaxies", 4}, {"rocket", 10}}

func main() {
	var details []string
	for _, sample := range samples {
		details = append(details, cutUp(sample.name, sample.details)...)
	}
	engine := must.Get(setup.Settings{Weights: provenance.Quantized, Jobs: 1, NoCache: true}.Open())
	var gini []float64
	for result := range engine.Measure(details, batch.Options{}) {
		must.Do(result.Err)
		gini = append(gini, result.Layers[likedLayer].Gini)
	}
	must.Write(filepath.Join(folder, "ratings.csv"), rate(details, design.Standardised(gini)))
	must.Write(filepath.Join(folder, "answers.csv"), answer())
}

// cutUp saves squares that do not overlap, so that none is a copy of another.
func cutUp(sample string, details int) (paths []string) {
	picture := must.Get(jpeg.Decode(bytes.NewReader(must.Read("web/samples/" + sample + ".jpg")))).(*image.YCbCr)
	across, down := picture.Bounds().Dx()/side, picture.Bounds().Dy()/side
	for i := range details {
		place := across*down - details + i
		square := image.Rect(0, 0, side, side).Add(image.Pt(place%across, place/across).Mul(side))
		var saved bytes.Buffer
		must.Do(jpeg.Encode(&saved, picture.SubImage(square), &jpeg.Options{Quality: 90}))
		paths = append(paths, filepath.Join(folder, "photos", fmt.Sprintf("%s%02d.jpg", sample, i+1)))
		must.Write(paths[i], saved.Bytes())
	}
	return paths
}

// rate has everyone rate every detail from 1 to 7. One standard deviation of
// sparsity is worth 0.8 points to a lay rater, and 0.2 to an artist.
func rate(details []string, sparsity []float64) []byte {
	rng := rand.New(rand.NewPCG(1, 1))
	appeal := make([]float64, len(details))
	for i := range appeal {
		appeal[i] = 0.4 * rng.NormFloat64()
	}
	var rows [][]any
	for rater := range raters {
		training, slope := "lay", 0.8
		if rater%2 == 1 {
			training, slope = "artist", 0.2
		}
		generosity := 0.4 * rng.NormFloat64()
		slope += 0.15 * rng.NormFloat64()
		for _, i := range rng.Perm(len(details)) {
			liking := math.Round(4 + generosity + appeal[i] + slope*sparsity[i] + 0.9*rng.NormFloat64())
			name := fmt.Sprintf("sim%02d", rater+1)
			rows = append(rows, []any{name, training, filepath.Base(details[i]), min(7, max(1, liking))})
		}
	}
	return table.Bytes([]string{"participant", "training", "image", "liking"}, rows)
}
