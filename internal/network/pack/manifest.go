// Package pack reads and writes the quantized weights: a manifest, and one
// shard for each layer so that a browser can start before it has them all.
// docs/pack.md describes the bytes.
package pack

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"beholder/internal/compute/parallel"
	"beholder/internal/network"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
)

// Version is the format that this program writes, and the newest that it reads.
const Version = 2

// ManifestName is the manifest's file, beside the shards.
const ManifestName = "manifest.json"

// Manifest lists a pack's shards in layer order.
type Manifest struct {
	Version int `json:"version"`
	// Network is empty for VGG16, which alone has a choice of Preprocess.
	Network network.Name `json:"network,omitempty"`
	// Source is the SHA-256 of the float weights that the pack was made from.
	Source     string         `json:"source"`
	Preprocess vgg.Preprocess `json:"preprocess,omitempty"`
	Shards     []Shard        `json:"shards"`
}

// Shard describes one layer's file.
type Shard struct {
	Layer  string `json:"layer"`
	File   string `json:"file"`
	Bytes  int    `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Add lists the next layer's shard and returns the name of its file.
func (m *Manifest) Add(shard []byte) string {
	sum, layer := sha256.Sum256(shard), zoo.Named(m.Network).Layers[len(m.Shards)].Name
	name := fmt.Sprintf("%02d-%s-%x.bin", len(m.Shards)+1, layer, sum[:4])
	m.Shards = append(m.Shards, Shard{layer, name, len(shard), hex.EncodeToString(sum[:])})
	return name
}

func checkVersion(version int) error {
	if version < 1 || version > Version {
		return fmt.Errorf("the pack has format version %d, but this Beholder reads up to %d; update Beholder",
			version, Version)
	}
	return nil
}

// ReadManifest parses a manifest.
func ReadManifest(data []byte) (*Manifest, error) {
	var m Manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, fmt.Errorf("not a pack's manifest: %w", err)
	}
	if err := checkVersion(m.Version); err != nil {
		return nil, err
	}
	switch m.Network {
	case "":
		if m.Preprocess != vgg.Torch && m.Preprocess != vgg.Caffe {
			return nil, fmt.Errorf("the preprocessing is %q, not %s or %s", m.Preprocess, vgg.Torch, vgg.Caffe)
		}
	case siglip.Architecture.Name:
	default:
		return nil, fmt.Errorf("the pack is of a network that this Beholder does not know, %q", m.Network)
	}
	// VGG16's first layers are of use without the rest.
	a, n := zoo.Named(m.Network), len(m.Shards)
	if n == 0 || n > len(a.Layers) || n < len(a.Layers) && m.Network != "" {
		return nil, fmt.Errorf("the manifest lists %d shards, but %s has %d layers", n, a.Title, len(a.Layers))
	}
	return &m, nil
}

// ErrOtherNetwork marks a sound pack of the wrong network.
var ErrOtherNetwork = errors.New("the pack is of another network")

// Identify returns the manifest of a network's pack, and its SHA-256.
func Identify(dir fs.FS, want *network.Architecture) (manifest *Manifest, digest string, err error) {
	data, err := fs.ReadFile(dir, ManifestName)
	if err != nil {
		return nil, "", err
	}
	if manifest, err = ReadManifest(data); err != nil {
		return nil, "", fmt.Errorf("%s: %w", ManifestName, err)
	}
	if found := zoo.Named(manifest.Network); found != want {
		return nil, "", fmt.Errorf("%w: %s, not %s", ErrOtherNetwork, found.Title, want.Title)
	}
	return manifest, fmt.Sprintf("%x", sha256.Sum256(data)), nil
}

// Load checks and reads a network's pack in a folder.
func Load(dir fs.FS, of *network.Architecture) (network.Model, error) {
	manifest, _, err := Identify(dir, of)
	if err != nil {
		return nil, err
	}
	count := len(manifest.Shards)
	layers, errs := make([]layer, count), make([]error, count)
	parallel.Each(count, func(task int) {
		i := count - 1 - task // the largest first
		if layers[i], errs[i] = manifest.Shards[i].read(dir, of, i); errs[i] != nil {
			errs[i] = fmt.Errorf("%s: %w", manifest.Shards[i].File, errs[i])
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	model := zoo.NewModel(of.Name, manifest.Preprocess)
	for _, l := range layers {
		l.appendTo(model)
	}
	return model, nil
}

func (s Shard) read(dir fs.FS, of *network.Architecture, index int) (layer, error) {
	data, err := fs.ReadFile(dir, s.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("the file is missing from the pack")
	case err != nil:
		return nil, err
	case fmt.Sprintf("%x", sha256.Sum256(data)) != s.SHA256:
		return nil, errors.New("the file is damaged: its SHA-256 is not the manifest's")
	}
	return parse(of, data, index)
}
