package predictors

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/batch"
	"beholder/internal/network"
	"beholder/internal/papers/design"
	"beholder/internal/photo"
	"beholder/internal/publish/advice"
	"beholder/internal/stats/components"
)

// componentsVersion is part of the cache's key. Raise it when a change to
// package components moves a result or a file's layout.
const componentsVersion = 1

// inputBytes is the memory of one decoded image, which all passes share.
const inputBytes = 224 * 224 * 3

var withoutComponents = remedy("leave the principal components out", SettingComponents, None)

func (r Request) checkComponents(images int) error {
	switch {
	case r.Components != None && images > components.MaxImages:
		cause := fmt.Errorf("principal components take at most %d images, not %d", components.MaxImages, images)
		return advice.With(cause, withoutComponents)
	case r.Components == Exact && images > 2*components.MaxExact:
		cause := fmt.Errorf("exact components take at most %d images, not %d", 2*components.MaxExact, images)
		return advice.With(cause, remedy("estimate them", SettingComponents, Sketch))
	}
	return nil
}

// scratchFolder stands in for a cache that is absent or read-only. It is made when first needed.
type scratchFolder struct{ dir string }

func (s *scratchFolder) path() (_ string, err error) {
	if s.dir == "" {
		s.dir, err = os.MkdirTemp("", "beholder-study-")
	}
	return s.dir, err
}

func (s *scratchFolder) remove() { _ = os.RemoveAll(s.dir) }

// imageFile is a rated image. Its pixels are decoded once, for all passes, and only if there is a pass to make.
type imageFile struct {
	path   string
	digest [sha256.Size]byte
	input  *photo.Input
	err    error
}

// decomposition is the principal components of a set of images.
type decomposition struct {
	components.Job
	rowOf map[string]int // by path
}

// decompose finds the components of the images that can be read, unless the cache has them.
func (s *images) decompose() (_ *decomposition, err error) {
	r, engine, files := s.Request, s.engine, make([]imageFile, len(s.rated.Images))
	r.eachFile("finding images", files, engine.Jobs, func(i int, file *imageFile) {
		file.path = s.rated.Images[i]
		file.digest, file.err = batch.Digest(file.path)
	})
	if !r.newDecomposition(engine, files).Done() {
		r.eachFile("reading", files, engine.Jobs, func(_ int, file *imageFile) {
			file.input, file.err = batch.Input(file.path, engine.Origin.Resize)
		})
	}
	failures := make([]error, len(files))
	for i, file := range files {
		failures[i] = file.err
	}
	if err := s.leaveOut(failures); err != nil {
		return nil, err
	}
	found := r.newDecomposition(engine, files)
	if !found.Done() {
		if err := found.CheckCache(); err != nil {
			r.Warn(fmt.Errorf("the principal components will not be kept for another run: %w", err))
			if found.Cache, err = s.scratch.path(); err != nil {
				return nil, err
			}
		}
		if err := found.MakeRoom(engine.NetworkBytes() + inputBytes*int64(found.Images)); err != nil {
			return nil, advice.With(fmt.Errorf("principal components: %w", err), withoutComponents)
		}
		err = found.Run()
		debug.FreeOSMemory() // the activations', before the classic measures need their own
	}
	found.Open = nil // which frees the pixels
	return found, err
}

func (r Request) eachFile(stage string, files []imageFile, jobs int, do func(int, *imageFile)) {
	work := func(i int) bool {
		do(i, &files[i])
		return true
	}
	for i := range batch.InOrder(len(files), jobs, func() func(int) bool { return work }) {
		r.Progress(stage, i+1, len(files))
	}
}

func (r Request) newDecomposition(engine *batch.Engine, all []imageFile) *decomposition {
	files := slices.DeleteFunc(slices.Clone(all), func(file imageFile) bool { return file.err != nil })
	// In order of content, the same images share a cache under any names.
	slices.SortStableFunc(files, func(a, b imageFile) int { return bytes.Compare(a.digest[:], b.digest[:]) })
	d := &decomposition{Images: len(files), Jobs: engine.Jobs, Progress: r.Progress, rowOf: map[string]int{}}
	if r.Components == Sketch || r.Components == Auto && len(files) > components.MaxExact {
		d.Sketch = r.SketchWidth
	}
	key := fmt.Appendf(nil, "%d %d ", componentsVersion, d.Sketch)
	for row, file := range files {
		key, d.rowOf[file.path] = fmt.Appendf(key, "%x", file.digest), row
	}
	d.Cache = filepath.Join(engine.SettingsDir(), fmt.Sprintf("components-%.12x", sha256.Sum256(key)))
	for _, shape := range engine.Layers {
		d.Sizes = append(d.Sizes, shape.Len())
	}
	d.Open = func() (func() components.Network, error) { return openNetworks(engine, files) }
	return d
}

// openNetworks also measures each image, and caches the result, when it first goes through every layer.
func openNetworks(engine *batch.Engine, files []imageFile) (func() components.Network, error) {
	model, err := engine.Model()
	measured := make([]bool, len(files))
	return func() components.Network {
		var show func(network.Layer)
		analyzer := analysis.New(model, analysis.Options{Visit: func(layer network.Layer) { show(layer) }})
		return func(image, layers int, visit func(int, []float32)) {
			next := 0
			show = func(layer network.Layer) {
				visit(next, layer.Values)
				next++
			}
			if layers == len(engine.Layers) && !measured[image] {
				engine.Keep(files[image].digest, analyzer.AnalyzeFirst(files[image].input, layers))
				measured[image] = true
				return
			}
			analyzer.Start(files[image].input)
			for range layers {
				show(analyzer.Runner.Next())
			}
		}
	}, err
}

// inOrderOf returns Data.Components for some of the images.
func (d *decomposition) inOrderOf(paths []string) func(int) (components.Layer, error) {
	rows := make([]int, len(paths))
	for i, path := range paths {
		rows[i] = d.rowOf[path]
	}
	return func(index int) (components.Layer, error) {
		layer, err := d.Layer(index)
		layer.Scores = design.PickRows(layer.Scores, rows)
		return layer, err
	}
}
