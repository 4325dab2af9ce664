package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/jpeg"
	"os"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/block"
	"beholder/internal/network/pack"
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
func addSamples(s *site) error {
	model, _, err := pack.Load(weights.Pack())
	if err != nil {
		return err
	}
	var cells rating.Cells
	analyzer := analysis.New(model, analysis.Options{Maps: true, Visit: cells.Add})
	for _, each := range samples {
		if err := s.addSample(each, analyzer, &cells); err != nil {
			return fmt.Errorf("sample %s: %w", each.ID, err)
		}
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
	return s.addSculpted(model)
}

// sampleResults are the same messages as the engine would give.
type sampleResults struct {
	Layers  []message.Layer
	Reading reading.Reading
	Record  message.Record
	SHA256  []byte `json:"sha256"`
}

// Of a sample's numbers, only its layers' maps are so many as to be worth storing coarsely.
const longArray = 600

func (s *site) addSample(sample *sample, analyzer *analysis.Analyzer, cells *rating.Cells) error {
	id := sample.ID
	file, err := os.ReadFile("web/samples/" + id + ".jpg")
	if err != nil {
		return err
	}
	picture, err := photo.Decode(file)
	if err != nil {
		return err
	}
	digest := sha256.Sum256(file)
	result := sampleResults{SHA256: digest[:]}
	measured := message.Measured{Origin: s.origin}
	sample.picture, sample.layers = picture, analyzer.Analyze(picture.Input(s.origin.Resize))
	for _, layer := range sample.layers {
		result.Layers = append(result.Layers, message.NewLayer(layer, true))
		measured.Add(layer)
	}
	result.Record = wire.Seal(measured)
	result.Reading = reading.Picture{Measures: block.Measures{Layers: measured.Layers}, Origin: s.origin, Cells: cells}.Read(s.models)
	small, err := thumbnail(picture)
	if err != nil {
		return err
	}
	s.addAsset("samples/"+id+".jpg", file)
	s.addAsset("samples/"+id+"-small.jpg", small)
	s.addAsset("samples/"+id+".bin", wire.Coarse(result, longArray))
	return nil
}

func thumbnail(picture *photo.Picture) ([]byte, error) {
	width, height := picture.Size()
	side := min(width, height)
	middle := image.Rect(0, 0, side, side).Add(image.Pt(width-side, height-side).Div(2))
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture.Crop(middle).Scaled(112, 112), nil)
	return file.Bytes(), err
}
