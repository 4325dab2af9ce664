package main

import (
	"io/fs"

	"beholder/build/must"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/setup"
	"beholder/internal/network"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/weights"
)

// addPacks adds both networks' shards. What their manifests say goes into the
// scripts, so a page cannot meet the weights of another deployment.
func (s *site) addPacks() {
	s.addShards(weights.Pack(), zoo.VGG16)
	s.addShards(weights.SigLIP(), zoo.SigLIP)
	settings := setup.Settings{Weights: provenance.Quantized, Resize: photo.Bicubic, NoCache: true}
	s.origin = must.Get(settings.Open()).Origin
	both := must.Get(settings.Open(block.Sparsity, block.SigLIP)).Origin
	s.constants["PACK"] = map[string]any{
		"origin": both, "convolutions": vgg.NumConv,
		"layers": network.Names(zoo.VGG16.Layers), "blocks": network.Names(zoo.SigLIP.Layers),
	}
}

// addShards keeps the files' names, which already hold their hashes.
func (s *site) addShards(dir fs.FS, of *network.Architecture) {
	manifest, _, err := pack.Identify(dir, of)
	must.Do(err)
	for _, shard := range manifest.Shards {
		path := "weights/" + shard.File
		s.files[path] = must.Get(fs.ReadFile(dir, shard.File))
		s.assets["weights/"+shard.Layer] = asset{path, shard.Bytes, shard.SHA256}
	}
}
