package batch

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/block"
	"beholder/internal/measure/classic"
	"beholder/internal/network"
	"beholder/internal/photo"
)

// worker holds one goroutine's buffers.
type worker struct {
	engine  *Engine
	options Options
	passes  []*pass
	chosen  *pass // that of the chosen network, if it runs
}

// A pass is what a worker wants of one network, whose Layers are cut to those that must run.
type pass struct {
	Network
	options  analysis.Options
	analyzer *analysis.Analyzer // made for the first image that the cache lacks
	stores   []layerStore
}

func (e *Engine) newWorker(options Options) *worker {
	w := &worker{engine: e, options: options}
	add := func(n Network, maps, grid bool) {
		metrics, grids := e.layerStores(n, options.Crop)
		p := &pass{Network: n, options: analysis.Options{Maps: maps, Grid: grid}}
		if p.stores = []layerStore{metrics}; grid {
			p.stores = append(p.stores, grids)
		}
		w.passes = append(w.passes, p)
	}
	chosen := e.Network
	if chosen.Layers = e.Layers[:options.Blocks.Depth(e.Layers)]; len(chosen.Layers) > 0 {
		add(chosen, options.Maps, options.Blocks.Has(block.Grid))
		w.chosen = w.passes[0]
	}
	if options.Blocks.Has(block.SigLIP) && (w.chosen == nil || e.Architecture != e.SigLIP.Architecture) {
		add(e.SigLIP, false, false)
	}
	return w
}

// put gives an image's measures the layers of a pass, which may serve both as the chosen network's and as SigLIP's.
func (w *worker) put(m *block.Measures, p *pass, layers []analysis.Layer) {
	if p == w.chosen {
		m.Layers = layers
	}
	if p.Architecture == w.engine.SigLIP.Architecture && w.options.Blocks.Has(block.SigLIP) {
		m.SigLIP = layers
	}
}

func (w *worker) measure(index int, path string) Result {
	result := Result{Index: index, Path: path}
	var in *photo.Input
	var todo []*pass
	result.Err = withFile(path, func(file *photo.File, data []byte) (err error) {
		result.Digest = sha256.Sum256(data)
		todo = w.readCache(&result.Measures)
		for _, p := range todo {
			if p.analyzer == nil {
				go func() { _, _ = p.Model() }() // the weights load while the first image is decoded
			}
		}
		in, err = w.decode(file, &result, len(todo) > 0)
		return err
	})
	if result.Err == nil && in != nil {
		result.Err = w.analyze(in, todo, &result)
	}
	return result
}

// readCache fills in the layers that the cache has, and returns the passes that must run for the rest.
func (w *worker) readCache(m *block.Measures) (todo []*pass) {
	if w.options.Inspect != nil {
		return w.passes
	}
	for _, p := range w.passes {
		layers := emptyLayers(p.Layers, p.options.Grid)
		if slices.ContainsFunc(p.stores, func(s layerStore) bool { return !s.decode(s.load(m.Digest), layers) }) {
			todo = append(todo, p)
		} else {
			w.put(m, p, layers)
		}
	}
	return todo
}

// decode fills in the classic measures, and decodes the picture unless the cache has
// everything. It returns the input if a network must run, which the picture need not outlive.
func (w *worker) decode(file *photo.File, result *Result, needsNetwork bool) (in *photo.Input, err error) {
	side, crop := w.options.LongSide, w.options.Crop
	if crop == nil && side == longSide(file) {
		side = 0 // the same values, so the same entry
	}
	classicStore := w.engine.store(pixelsVersion+classic.Revision, "classic", crop.name(), strconv.Itoa(side))
	needsClassic := w.options.Blocks.Has(block.Classic) &&
		json.Unmarshal(classicStore.load(result.Digest), &result.Classic) != nil
	if result.Cached = !needsNetwork && !needsClassic; result.Cached {
		return nil, nil
	}
	var memory int64
	if width, height := file.Size(); needsClassic {
		memory = classic.Memory(width, height, side)
	}
	err = withPicture(file, memory, func(picture *photo.Picture) (err error) {
		if crop != nil {
			if picture, err = crop.Apply(picture); err != nil {
				return err
			}
		}
		if needsNetwork {
			in = picture.Input(w.engine.Origin.Resize)
		}
		if needsClassic {
			result.Classic = classic.Measure(picture, side)
			entry, _ := json.Marshal(result.Classic) // fails only for NaN, which is a missing value here
			classicStore.save(result.Digest, entry)
		}
		return nil
	})
	return in, err
}

func (w *worker) analyze(in *photo.Input, todo []*pass, image *Result) error {
	for _, p := range todo {
		if model, err := p.Model(); err != nil {
			return fmt.Errorf("%w: %w", ErrWeights, err)
		} else if p.analyzer == nil {
			p.analyzer = analysis.New(model, p.options)
		}
	}
	run := func(visit func(network.Layer)) {
		for _, p := range todo {
			p.analyzer.Visit = visit
			layers := p.analyzer.AnalyzeFirst(in, len(p.Layers))
			for _, s := range p.stores {
				s.keep(image.Digest, layers)
			}
			w.put(&image.Measures, p, layers)
		}
	}
	if w.options.Inspect == nil {
		run(nil)
		return nil
	}
	err := w.options.Inspect(image, run)
	for i := range image.Layers {
		image.Layers[i].MapSide, image.Layers[i].Local, image.Layers[i].Influence = 0, nil, nil
	}
	return err
}
