package main

import (
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"beholder/internal/compute/parallel"
	"beholder/internal/measure/heatmap"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
	"beholder/internal/stimuli/sculpt"
	"beholder/wasm/sculpted"
	"beholder/wasm/wire"
)

// Sculpting the samples takes seconds, so it is kept here until the weights, the method or these files change.
const sculptedDir = "build/out/sculpted"

var sculptedInputs = []string{
	"build/sculpted.go", "wasm/sculpted/*.go", "web/samples/*",
}

// A storedChange lets the page show a sample at a stop of the slider without the network.
type storedChange struct {
	sculpted.Change
	Map []byte // a PNG of the layer's influence
}

// addSculpted adds each sample's changes, named by layer and stop, as in "6 -2".
func (s *site) addSculpted(model *vgg.Model) error {
	s.constants["SCULPTING"] = map[string]any{"layers": sculpted.Layers, "stops": sculpted.Stops}
	digest, err := digestOf(fmt.Sprint(s.origin.Weights, sculpt.Revision), sculptedInputs)
	if err != nil {
		return err
	}
	dir := filepath.Join(sculptedDir, digest)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	files := make([][]byte, len(samples))
	parallel.Each(len(samples), func(i int) {
		kept := filepath.Join(dir, samples[i].ID)
		if files[i], _ = os.ReadFile(kept); wire.Decode(files[i], new(map[string]storedChange)) != nil {
			files[i] = wire.Encode(nil, changesOf(samples[i].picture, sculpt.New(model.NewNetwork())))
			_ = os.WriteFile(kept, files[i], 0o644) // the next build would only be slower
		}
	})
	for i, file := range files {
		s.addAsset("samples/"+samples[i].ID+".sculpted", file)
	}
	return nil
}

func changesOf(picture *photo.Picture, sculptor *sculpt.Sculptor) map[string]storedChange {
	changes := map[string]storedChange{}
	for _, layer := range sculpted.Layers {
		work := sculptor.Start(picture, sculpt.Options{Layer: layer, Resize: photo.Bicubic})
		for stop := -sculpted.Stops; stop <= sculpted.Stops; stop++ {
			if stop == 0 {
				continue
			}
			last := sculpt.Last(work.Toward(float64(stop) * sculpted.StopSize(layer)))
			influence := last.Meter.Influence()
			side := int(math.Sqrt(float64(len(influence))))
			changes[fmt.Sprint(layer, stop)] = storedChange{
				Change: sculpted.ChangeAt(last), Map: heatmap.InfluenceScale(influence).PNG(influence, side, 1),
			}
		}
	}
	return changes
}

// digestOf sums up a label and the files that match some patterns.
func digestOf(label string, patterns []string) (string, error) {
	all := []byte(label)
	for _, pattern := range patterns {
		files, err := filepath.Glob(pattern)
		if err != nil {
			return "", err
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				return "", err
			}
			all = append(all, data...)
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(all)), nil
}
