package main

import (
	"io/fs"

	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/weights"
)

// addPack adds both networks' shards. What their manifests say goes into the
// scripts, so a page cannot meet the weights of another deployment.
func addPack(s *site) error {
	first, vggDigest, err := s.addShards(weights.Pack(), zoo.VGG16)
	if err != nil {
		return err
	}
	siglip, siglipDigest, err := s.addShards(weights.SigLIP(), zoo.SigLIP)
	if err != nil {
		return err
	}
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
	return nil
}

// addShards keeps the files' names, which already hold their hashes.
func (s *site) addShards(dir fs.FS, of *network.Architecture) (manifest *pack.Manifest, digest string, err error) {
	if manifest, digest, err = pack.Identify(dir, of); err != nil {
		return nil, "", err
	}
	for _, shard := range manifest.Shards {
		path := "weights/" + shard.File
		if s.files[path], err = fs.ReadFile(dir, shard.File); err != nil {
			return nil, "", err
		}
		s.assets["weights/"+shard.Layer] = asset{path, shard.Bytes, shard.SHA256}
	}
	return manifest, digest, nil
}
