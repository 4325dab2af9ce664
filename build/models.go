package main

import (
	"path/filepath"
	"strings"

	"beholder/build/must"
	"beholder/internal/measure/block"
	"beholder/internal/rating"
	"beholder/wasm/reading"
)

// addModels adds the shipped rating models, and keeps them for the samples and the credits.
func (s *site) addModels() {
	for _, file := range must.Get(filepath.Glob("weights/models/*.json")) {
		data := must.Read(file)
		model := must.Get(rating.Read(data))
		s.addAsset("models/"+filepath.Base(file), data)
		if model.Predictors.Has(block.SigLIP) {
			continue // a first visit does without them
		}
		s.models = append(s.models, reading.Model{Name: strings.TrimSuffix(filepath.Base(file), ".json"), Model: model})
		if model.Portrait {
			// The page says whose taste it is before the visitor asks for it.
			s.constants["PORTRAIT_CARD"] = model.Card
		}
	}
}
