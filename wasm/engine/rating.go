//go:build js

package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/rating"
	"beholder/internal/rating/kind"
	"beholder/wasm/message"
	"beholder/wasm/reading"
)

var models = map[string]reading.Model{} // by a key of the page's

type modelFile struct {
	Key, Name string
	File      []byte
}

func addModel(f modelFile) (reading.Facts, error) {
	m, err := rating.Read(f.File)
	if err == nil {
		err = m.Fits(weights)
	}
	if err != nil {
		return reading.Facts{}, err
	}
	label := provenance.WeightsLabel(f.Name, fmt.Sprintf("%x", sha256.Sum256(f.File)))
	models[f.Key] = reading.Model{Name: f.Name, Label: label, Model: m}
	return reading.FactsOf(m), nil
}

// read speaks of the picture that is in the network, as far as it has come.
func read(q struct {
	Models  []string
	Records message.Records
}) (reading.Reading, error) {
	picture, err := reading.Open(q.Records)
	if err != nil {
		return reading.Reading{}, err
	}
	var asked []reading.Model
	for _, key := range q.Models {
		asked = append(asked, cmp.Or(models[key], reading.Model{Name: key}))
	}
	picture.Cells, picture.Face = current.cells, current.face
	return picture.Read(asked), nil
}

func rate(q struct {
	Model   string
	Records message.Records
}) (reading.Rating, error) {
	picture, err := reading.Open(q.Records)
	if err != nil {
		return reading.Rating{}, err
	}
	model, _ := modelFor(picture, q.Model)
	return picture.Rate(model), nil
}

// autoModel stands for whichever of SigLIP's shipped models suits a picture.
const autoModel = "auto"

func modelFor(picture reading.Picture, key string) (model reading.Model, guessed kind.Kind) {
	if key == autoModel {
		guess, _ := picture.Guess([]reading.Model{models[kind.Everyday.Model(block.SigLIP)]})
		key, guessed = guess.Kind.Model(block.SigLIP), guess.Kind
	}
	if guessed == kind.Portraits {
		const declining = "portraits-siglip" // since nobody has asked about this face
		return reading.Model{Name: declining, Label: models[declining].Label}, guessed
	}
	return models[key], guessed
}

type pair struct {
	Names   [2]string
	Records [2]message.Record
	Kind    kind.Kind `json:"kind,omitempty"`
}

func compare(p pair) (string, error) {
	first, errFirst := p.Records[0].Open()
	second, errSecond := p.Records[1].Open()
	if err := cmp.Or(errFirst, errSecond); err != nil {
		return "", err
	}
	return reading.Compare(p.Names[0], first.Layers, p.Names[1], second.Layers, p.Kind), nil
}
