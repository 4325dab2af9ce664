package main

import (
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"beholder/build/must"
	"beholder/internal/compute/atomicfile"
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

var sculptedInputs = []string{"build/sculpted.go", "wasm/sculpted/*.go", "wasm/wire/*.go", "web/samples/*"}

// A storedChange lets the page show a sample at a stop of the slider without the network.
type storedChange struct {
	sculpted.Change
	Map []byte // a PNG of the layer's influence
}

// addSculpted adds each sample's changes, named by layer and stop, as in "6 -2".
func (s *site) addSculpted(model *vgg.Model) {
	s.constants["SCULPTING"] = map[string]any{"layers": sculpted.Layers, "stops": sculpted.Stops}
	digest := sha256.New()
	must.Get(fmt.Fprint(digest, s.origin.Weights, sculpt.Revision))
	for _, pattern := range sculptedInputs {
		for _, file := range must.Get(filepath.Glob(pattern)) {
			digest.Write(must.Read(file))
		}
	}
	kept := func(sample *sample) string { return fmt.Sprintf("%s/%.8x/%s", sculptedDir, digest.Sum(nil), sample.ID) }
	parallel.Each(len(samples), func(i int) {
		if _, err := os.Stat(kept(samples[i])); err != nil {
			changes := changesOf(samples[i].picture, sculpt.New(model.NewNetwork()))
			must.Do(atomicfile.WriteFile(kept(samples[i]), wire.Encode(nil, changes)))
		}
	})
	for _, sample := range samples {
		s.addAsset("samples/"+sample.ID+".sculpted", must.Read(kept(sample)))
	}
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
