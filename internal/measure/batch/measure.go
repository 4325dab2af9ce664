package batch

import (
	"errors"
	"iter"
	"sync"

	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/photo"
)

// Network is one network's weights.
type Network struct {
	Architecture *network.Architecture
	// Layers are those that the weights have: none, if nothing that was asked for needs them.
	Layers []network.Shape
	// Label and Source name the weights, as in a provenance.Origin.
	Label, Source string
	// WeightsDigest identifies the very numbers that run. Unlike Source,
	// it tells the pack from the full weights.
	WeightsDigest string
	Preprocess    network.Preprocess
	// Model returns the same model at every call. It is not called while the
	// cache has every answer, so it should do its loading late (sync.OnceValues).
	Model func() (network.Model, error)
	// Bytes is about how much memory the model takes.
	Bytes int64
}

// Engine is weights and settings, ready to measure images.
type Engine struct {
	// Network is the chosen one, which gives the sparsity, maps and activations.
	Network
	// SigLIP gives the block of that name. It may be the chosen network too.
	SigLIP Network
	Origin provenance.Origin
	Jobs   int
	// CacheDir holds the measurements; with none, nothing is read or kept.
	CacheDir string
	// Warn is told once if measurements cannot be kept. The run goes on.
	Warn func(error)

	warnOnce sync.Once
}

// Crop chooses the part of each picture to measure.
type Crop struct {
	// Name keys the cache, so it must change whenever Apply's results do.
	Name  string
	Apply func(*photo.Picture) (*photo.Picture, error)
}

func (c *Crop) name() string {
	if c == nil {
		return ""
	}
	return c.Name
}

// Options adjust one pass over a collection.
type Options struct {
	// Blocks are the measures wanted; none means block.Sparsity. Only the layers
	// that they need are run, and each of those has all its metrics.
	Blocks block.List
	// LongSide, unless 0, scales each picture for the classic measures: see CommonSize.
	LongSide int
	Crop     *Crop
	// Inspect, if set, has the networks run on every image, cached or not, to see what is not kept. It is called
	// from several goroutines, and calls run once, which fills in the image's layers. Its error becomes the image's.
	Inspect func(image *Result, run Run) error
	// Maps gives the chosen network's layers their maps, until Inspect returns.
	Maps bool
}

// Run takes an image through each network, and shows visit, if set, each raw layer before its memory is reused.
type Run func(visit func(network.Layer))

// Result is one image's measurement.
type Result struct {
	Index int // in the list of paths
	Path  string
	// The layers have no maps.
	block.Measures
	Cached bool
	// Err names the file and the cause. If it is ErrWeights, the file is not at
	// fault and no result follows.
	Err error
}

// ErrWeights marks a failure to load the weights.
var ErrWeights = errors.New("cannot load the weights")

// Measure yields a result for each path, in order, whether or not others fail.
func (e *Engine) Measure(paths []string, options Options) iter.Seq[Result] {
	if len(options.Blocks) == 0 {
		options.Blocks = block.List{block.Sparsity}
	}
	newWorker := func() func(int) Result {
		w := e.newWorker(options)
		return func(index int) Result { return w.measure(index, paths[index]) }
	}
	return func(yield func(Result) bool) {
		for _, result := range InOrder(len(paths), e.Jobs, newWorker) {
			if !yield(result) || errors.Is(result.Err, ErrWeights) {
				return
			}
		}
	}
}
