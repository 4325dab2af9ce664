package batch

import (
	"fmt"
	"path/filepath"
	"slices"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/compute/room"
	"beholder/internal/measure/block"
	"beholder/internal/publish/advice"
)

// NoCacheSetting turns the cache off.
const NoCacheSetting advice.Setting = "no-cache"

// CanKeep reports whether there is a cache that can be written to.
func (e *Engine) CanKeep() bool {
	return e.CacheDir != "" && atomicfile.CheckWritable(filepath.Join(e.CacheDir, "entry")) == nil
}

// CheckRoom refuses a pass whose new entries would leave less than spare bytes on the cache's disk.
func (e *Engine) CheckRoom(paths []string, options Options, spare int64) error {
	if len(paths) == 0 || !e.CanKeep() {
		return nil
	}
	w := e.newWorker(Options{Blocks: options.Blocks, Crop: options.Crop}) // which decide the entries
	all := w.entryBytes() * int64(len(paths))
	if room.CheckDisk(e.CacheDir, all+spare) == nil {
		return nil
	}
	need := int64(float64(all) * w.uncachedShare(paths))
	if err := room.CheckDisk(e.CacheDir, need+spare); err != nil && need > 0 {
		cause := fmt.Errorf("cannot keep the measurements of %d images: %w", len(paths), err)
		return advice.With(cause, advice.Remedy{Action: "keep none", Setting: NoCacheSetting})
	}
	return nil
}

// entryBytes is what one image takes on a disk, where a file fills whole blocks.
func (w *worker) entryBytes() (bytes int64) {
	const diskBlock = 4096
	for _, p := range w.passes {
		for _, s := range p.stores {
			entry := s.encode(emptyLayers(p.Layers, p.options.Grid))
			bytes += int64(len(entry)+diskBlock-1) / diskBlock * diskBlock
		}
	}
	return bytes
}

// uncachedShare judges from a sample, since a file must be read to find its entry.
func (w *worker) uncachedShare(paths []string) float64 {
	const sampleSize = 200
	var sampled, uncached float64
	for chunk := range slices.Chunk(paths, (len(paths)+sampleSize-1)/sampleSize) {
		sampled++
		digest, err := Digest(chunk[0]) // a file that fails gets no entry
		if err == nil && len(w.readCache(&block.Measures{Digest: digest})) > 0 {
			uncached++
		}
	}
	return uncached / sampled
}

// NetworkBytes estimates the memory of the weights, once they are loaded, and of the workers' buffers.
func (e *Engine) NetworkBytes() int64 {
	const worker = 40e6
	return e.Bytes + e.SigLIP.Bytes + int64(e.Jobs)*worker
}
