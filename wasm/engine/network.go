//go:build js

package main

import (
	"runtime"
	"runtime/debug"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/pack"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
	"beholder/wasm/bridge"
)

// A worker holds one network, or none if it only decodes.
var (
	analyzer    *analysis.Analyzer
	isSigLIP    bool
	weights     provenance.Origin // of both networks
	appendShard func(shard []byte) error
)

func init() {
	bridge.Export("newNetwork", newNetwork)
	bridge.Export("appendLayer", func(layer struct{ Shard []byte }) (none, error) {
		return none{}, appendShard(layer.Shard)
	})
	// It runs between shards and between photos, where nobody waits for it.
	bridge.Export("collectGarbage", func(none) (none, error) {
		runtime.GC()
		return none{}, nil
	})
}

func newNetwork(of struct {
	Name    string
	Weights provenance.Origin
}) (none, error) {
	weights, isSigLIP = of.Weights, of.Name == "siglip"
	// Wasm memory never shrinks, so the heap must not be left to double as Go's
	// default allows. Garbage is collected after each shard and each photo instead,
	// and at a limit well above what is in use, which only a long CSV reaches.
	debug.SetGCPercent(-1)
	if isSigLIP {
		debug.SetMemoryLimit(160 << 20)
		analyzer = analysis.New(newSigLIP(), analysis.Options{OutputsOnly: true, Visit: keepCells})
		return none{}, nil
	}
	debug.SetMemoryLimit(210 << 20)
	model := vgg.NewModel(weights.Preprocess)
	appendShard = func(shard []byte) error { return pack.Append(model, shard) }
	analyzer = analysis.New(model, analysis.Options{Visit: keepCells})
	return none{}, nil
}

func newSigLIP() network.Model {
	var blocks []*siglip.Block
	appendShard = func(shard []byte) error {
		unpack, err := pack.ReadBlock(shard, len(blocks))
		if err == nil {
			blocks = append(blocks, unpack())
		}
		return err
	}
	return siglip.Assemble(func(index int) *siglip.Block { return blocks[index] })
}
