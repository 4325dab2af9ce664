package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/jpeg"

	"beholder/build/must"
	"beholder/internal/measure/analysis"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/internal/rating"
	"beholder/internal/rating/kind"
	"beholder/wasm/message"
	"beholder/wasm/reading"
	"beholder/wasm/wire"
	"beholder/weights"
)

type sample struct {
	ID     string `json:"id"` // web/samples/ID.jpg
	Name   string `json:"name"`
	Credit string `json:"credit"`

	picture *photo.Picture
	layers  []analysis.Layer
}

// The photos come from scikit-image's sample data. The first is on show when the page opens.
var samples = []*sample{
	{ID: "cat", Name: "Chelsea the cat", Credit: "Stefan van der Walt, CC0"},
	{ID: "astronaut", Name: "Eileen Collins", Credit: "NASA, public domain"},
	{ID: "coffee", Name: "Espresso", Credit: "Rachel Michetti, CC0"},
	{ID: "rocket", Name: "Falcon 9", Credit: "SpaceX, public domain"},
	{ID: "galaxies", Name: "Hubble eXtreme Deep Field", Credit: "NASA, public domain"},
}

// sides name two pictures that are compared, since two crops or pastes can share a name.
var sides = [2]string{"the left one", "the right one"}

// addSamples analyses the samples now, so that the page can show them without the weights.
func (s *site) addSamples() {
	model, err := pack.Load(weights.Pack(), zoo.VGG16)
	must.Do(err)
	var cells rating.Cells
	analyzer := analysis.New(model, analysis.Options{Maps: true, Visit: cells.Add})
	for _, each := range samples {
		s.addSample(each, analyzer, &cells)
	}
	comparisons := map[string]string{}
	for _, left := range samples {
		for _, right := range samples {
			for _, k := range kind.All {
				if k.IsPicture() {
					key := fmt.Sprintf("%s %s %s", left.ID, right.ID, k)
					comparisons[key] = reading.Compare(sides[0], left.layers, sides[1], right.layers, k)
				}
			}
		}
	}
	s.constants["COMPARISONS"], s.constants["SIDES"] = comparisons, sides
	s.constants["SAMPLES"] = samples
	s.addSculpted(model.(*vgg.Model))
}

// Of a sample's numbers, only its layers' maps are so many as to be worth storing coarsely.
const longArray = 600

// addSample stores the same messages as the engine would give.
func (s *site) addSample(sample *sample, analyzer *analysis.Analyzer, cells *rating.Cells) {
	file := must.Read("web/samples/" + sample.ID + ".jpg")
	sample.picture = must.Get(photo.Decode(file))
	sample.layers = analyzer.Analyze(sample.picture.Input(s.origin.Resize))
	var layers []message.Layer
	measured := message.Measured{Origin: s.origin}
	for _, layer := range sample.layers {
		layers = append(layers, message.NewLayer(layer, true))
		measured.Add(layer)
	}
	picture := reading.Picture{Layers: sample.layers, Origin: s.origin, Cells: cells}
	digest := sha256.Sum256(file)
	results := map[string]any{
		"layers": layers, "reading": picture.Read(s.models), "record": wire.Seal(measured), "sha256": digest[:],
	}
	s.addAsset("samples/"+sample.ID+".jpg", file)
	s.addAsset("samples/"+sample.ID+"-small.jpg", thumbnail(sample.picture))
	s.addAsset("samples/"+sample.ID+".bin", wire.Coarse(results, longArray))
}

func thumbnail(picture *photo.Picture) []byte {
	width, height := picture.Size()
	side := min(width, height)
	middle := image.Rect(0, 0, side, side).Add(image.Pt(width-side, height-side).Div(2))
	var file bytes.Buffer
	must.Do(jpeg.Encode(&file, picture.Crop(middle).Scaled(112, 112), nil))
	return file.Bytes()
}
