// Kinds trains a network's classifier of kinds of picture, and reports how it does on
// themes that it has not seen. For VGG16 it then finds how sparse each kind is.
//
//	go run ./tools/kinds -network siglip -data ../shared/data -drawn build/out/kinds -out weights/models/kinds
package main

import (
	"encoding/json"
	"flag"
	"log"
	"path/filepath"
	"runtime"
	"slices"

	"beholder/build/must"
	"beholder/internal/measure/analysis"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/setup"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/internal/rating/finding"
	"beholder/internal/rating/kind"
)

func main() {
	name := flag.String("network", string(zoo.VGG16.Name), "`name` of the network")
	data := flag.String("data", "", "`folder` of the data sets")
	drawnFolder := flag.String("drawn", "", "`folder` for the pictures that are drawn to learn from")
	out := flag.String("out", "", "`folder` for the classifier and reference.json")
	flag.Parse()
	log.SetFlags(0)
	engine := must.Get(setup.Settings{
		Network: network.Name(*name), Weights: provenance.Full, Resize: photo.Bicubic, Jobs: runtime.GOMAXPROCS(0),
		Note:  func(err error) { log.Print(err) },
		Fetch: func(checkpoint.HubFile) error { return nil }, // make kinds has fetched them
	}.Open())
	r, pictures := recipes[engine.Architecture], originals(*data)
	examples := slices.Concat(pictures, drawn(pictures, *drawnFolder, r.drawnStep))
	paths, byKind := make([]string, len(examples)), map[kind.Kind][][]analysis.Layer{}
	for i, e := range examples {
		paths[i] = e.path
	}
	for result := range engine.Measure(paths, batch.Options{}) {
		must.Do(result.Err)
		e := &examples[result.Index]
		if e.row = kind.Row(result.Layers); e.draw == nil {
			byKind[e.kind] = append(byKind[e.kind], result.Layers)
		}
	}
	r.guessHeldOut(examples)
	report("As they come", examples[:len(pictures)])
	report("Varied, or drawn", examples[len(pictures):])

	classifier := r.train(examples)
	classifier.Source = engine.Origin.Source
	save(filepath.Join(*out, *name+".json"), classifier)
	if engine.Architecture == zoo.VGG16 {
		reference := finding.Reference{}
		for k, layers := range byKind {
			reference[k] = finding.SpreadOf(layers)
		}
		save(filepath.Join(*out, "reference.json"), reference)
	}
}

func save(path string, value any) { must.Write(path, append(must.Get(json.Marshal(value)), '\n')) }
