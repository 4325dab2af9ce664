package main

import (
	"io/fs"

	"beholder/build/must"
	"beholder/internal/measure/provenance"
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
	first, vggDigest := s.addShards(weights.Pack(), zoo.VGG16)
	siglip, siglipDigest := s.addShards(weights.SigLIP(), zoo.SigLIP)
	s.origin = provenance.Origin{
		Weights:    provenance.WeightsLabel(provenance.Quantized, vggDigest),
		Source:     first.Source,
		Preprocess: first.Preprocess,
		Resize:     photo.Bicubic,
	}
	both := s.origin
	both.SigLIP = provenance.WeightsLabel("siglip-"+provenance.Quantized, siglipDigest)
	both.SigLIPSource = siglip.Source
	s.constants["PACK"] = map[string]any{
		"origin": both, "convolutions": vgg.NumConv,
		"layers": network.Names(zoo.VGG16.Layers), "blocks": network.Names(zoo.SigLIP.Layers),
	}
}

// addShards keeps the files' names, which already hold their hashes.
func (s *site) addShards(dir fs.FS, of *network.Architecture) (manifest *pack.Manifest, digest string) {
	manifest, digest, err := pack.Identify(dir, of)
	must.Do(err)
	for _, shard := range manifest.Shards {
		path := "weights/" + shard.File
		s.files[path] = must.Get(fs.ReadFile(dir, shard.File))
		s.assets["weights/"+shard.Layer] = asset{path, shard.Bytes, shard.SHA256}
	}
	return manifest, digest
}
