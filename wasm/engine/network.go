//go:build js

package main

import (
	"runtime"
	"runtime/debug"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/pack"
	"beholder/internal/network/zoo"
)

// A worker holds one network, or none if it only decodes.
var (
	model    network.Model
	analyzer *analysis.Analyzer
	isSigLIP bool
	weights  provenance.Origin // of both networks
)

func newNetwork(of struct {
	Name    string
	Weights provenance.Origin
}) (none, error) {
	weights, isSigLIP = of.Weights, of.Name == "siglip"
	// Wasm memory never shrinks, so the heap must not be left to double as Go's
	// default allows. Garbage is collected after each shard and each photo instead,
	// and at a limit well above what is in use, which only a long CSV reaches.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(210 << 20)
	if isSigLIP {
		debug.SetMemoryLimit(160 << 20)
	}
	model = zoo.NewModel(network.Name(of.Name), weights.Preprocess)
	analyzer = analysis.New(model, analysis.Options{OutputsOnly: isSigLIP, Visit: keepCells})
	return none{}, nil
}

func appendLayer(shard []byte) (none, error) { return none{}, pack.Append(model, shard) }

// collectGarbage runs between shards and between photos, where nobody waits for it.
func collectGarbage(none) (none, error) {
	runtime.GC()
	return none{}, nil
}
