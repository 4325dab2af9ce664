package batch

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/sparsity"
	"beholder/internal/photo"
)

// The version of each kind of entry sums the revisions of all the code behind
// it. Revisions only rise, so a rise in any of them gives a new sum.
const pixelsVersion = entryRevision + photo.Revision

// A store is a folder with one entry for each image measured under one group of
// settings. An entry ends in a checksum, so one cut short by a kill, or caught
// while another process writes it, is just a miss. That needs no lock and no
// fsync, and holds on a cluster's shared disk. The empty store keeps nothing.
type store struct {
	dir  string
	warn func(error)
}

func (e *Engine) store(version int, settings ...string) store {
	if e.CacheDir == "" {
		return store{}
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%d %q", version, settings))
	warn := func(err error) { e.warnOnce.Do(func() { e.Warn(err) }) }
	return store{filepath.Join(e.CacheDir, fmt.Sprintf("%x", key[:12])), warn}
}

// layerStores returns where a network's layers are kept, and their grids.
func (e *Engine) layerStores(n Network, crop *Crop) (metrics, grids layerStore) {
	version := pixelsVersion + n.Architecture.Revision + sparsity.Revision
	settings := []string{n.WeightsDigest, string(n.Preprocess), string(e.Origin.Resize), crop.name()}
	return layerStore{e.store(version, settings...), metricsLayout},
		layerStore{e.store(version+analysis.GridRevision, append(settings, "grid")...), gridLayout}
}

// SettingsDir is the part of CacheDir for whole images under this engine's
// settings. Other results that depend on those settings may be kept in it.
func (e *Engine) SettingsDir() string {
	metrics, _ := e.layerStores(e.Network, nil)
	return metrics.dir
}

// Keep caches all the layers of a whole image that the caller had to run
// through the network anyway, so that Measure need not run it again.
func (e *Engine) Keep(image [sha256.Size]byte, layers []analysis.Layer) {
	metrics, _ := e.layerStores(e.Network, nil)
	metrics.keep(image, layers)
}

func (s store) path(image [sha256.Size]byte) string {
	return filepath.Join(s.dir, fmt.Sprintf("%x", image[:1]), fmt.Sprintf("%x", image))
}

// load returns nil unless the image has a whole entry.
func (s store) load(image [sha256.Size]byte) []byte {
	if s.dir == "" {
		return nil
	}
	data, err := os.ReadFile(s.path(image))
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	return data[:end]
}

func (s store) save(image [sha256.Size]byte, entry []byte) {
	if s.dir == "" {
		return
	}
	path, data := s.path(image), binary.LittleEndian.AppendUint32(entry, crc32.ChecksumIEEE(entry))
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
		s.warn(err)
	}
}
