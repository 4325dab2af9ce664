package predictors

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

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

// decompose finds the components of the images that can be read, unless the cache has them.
// It also gives each image's row in the job's scores.
func (s *images) decompose() (job components.Job, rowOf map[string]int, err error) {
	digests, err := readEach(s, "finding images", batch.Digest)
	if err != nil {
		return job, nil, err
	}
	job, paths := s.jobFor(digests)
	if job.Done() {
		return job, design.Places(paths), nil
	}
	// The pixels are decoded once, for all passes.
	inputs, err := readEach(s, "reading", func(path string) (*photo.Input, error) {
		return batch.Input(path, s.engine.Origin.Resize)
	})
	if err != nil {
		return job, nil, err
	}
	maps.DeleteFunc(digests, func(path string, _ digest) bool { return inputs[path] == nil })
	if job, paths = s.jobFor(digests); job.Done() {
		return job, design.Places(paths), nil
	}
	if err := s.makeRoom(&job); err != nil {
		return job, nil, err
	}
	running := job // a copy, so that the pixels are freed with it
	if running.NewNetwork, err = openNetworks(s.engine, paths, digests, inputs); err != nil {
		return job, nil, err
	}
	defer debug.FreeOSMemory() // the activations', before the classic measures need their own
	return job, design.Places(paths), running.Run()
}

type digest = [sha256.Size]byte

// readEach reads every rated image, and leaves out those that fail.
func readEach[T any](s *images, stage string, read func(path string) (T, error)) (map[string]T, error) {
	paths := s.rated.Images
	values, failures := map[string]T{}, make([]error, len(paths))
	work := func(i int) (value T) {
		value, failures[i] = read(paths[i])
		return value
	}
	for i, value := range batch.InOrder(len(paths), s.engine.Jobs, func() func(int) T { return work }) {
		if s.Progress(stage, i+1, len(paths)); failures[i] == nil {
			values[paths[i]] = value
		}
	}
	return values, s.leaveOut(failures)
}

// jobFor puts the images in order of content, so that they share a cache under any names.
func (s *images) jobFor(digests map[string]digest) (job components.Job, paths []string) {
	paths = slices.SortedFunc(maps.Keys(digests), func(a, b string) int {
		first, second := digests[a], digests[b]
		return cmp.Or(bytes.Compare(first[:], second[:]), strings.Compare(a, b))
	})
	job = components.Job{Images: len(paths), Jobs: s.engine.Jobs, Progress: s.Progress}
	if s.Components == Sketch || s.Components == Auto && len(paths) > components.MaxExact {
		job.Sketch = s.SketchWidth
	}
	key := fmt.Appendf(nil, "%d %d ", componentsVersion, job.Sketch)
	for _, path := range paths {
		key = fmt.Appendf(key, "%x", digests[path])
	}
	job.Cache = filepath.Join(s.engine.SettingsDir(), fmt.Sprintf("components-%.12x", sha256.Sum256(key)))
	for _, shape := range s.engine.Layers {
		job.Sizes = append(job.Sizes, shape.Len())
	}
	return job, paths
}

func (s *images) makeRoom(job *components.Job) error {
	if err := job.CheckCache(); err != nil {
		s.Warn(fmt.Errorf("the principal components will not be kept for another run: %w", err))
		if job.Cache, err = s.scratchFolder(); err != nil {
			return err
		}
	}
	if err := job.MakeRoom(s.engine.NetworkBytes() + inputBytes*int64(job.Images)); err != nil {
		return advice.With(fmt.Errorf("principal components: %w", err), withoutComponents)
	}
	return nil
}

// openNetworks also measures each image, and caches the result, when it first goes through every layer.
func openNetworks(
	engine *batch.Engine, paths []string, digests map[string]digest, inputs map[string]*photo.Input,
) (func() components.Network, error) {
	model, err := engine.Model()
	measured := make([]bool, len(paths))
	return func() components.Network {
		var show func(network.Layer)
		analyzer := analysis.New(model, analysis.Options{Visit: func(layer network.Layer) { show(layer) }})
		return func(image, layers int, visit func(int, []float32)) {
			show = func(layer network.Layer) { visit(layer.Index, layer.Values) }
			if layers == len(engine.Layers) && !measured[image] {
				engine.Keep(digests[paths[image]], analyzer.AnalyzeFirst(inputs[paths[image]], layers))
				measured[image] = true
				return
			}
			analyzer.Start(inputs[paths[image]])
			for range layers {
				show(analyzer.Runner.Next())
			}
		}
	}, err
}

// inOrderOf returns Data.Components for some of a job's images.
func inOrderOf(paths []string, job components.Job, rowOf map[string]int) func(int) (components.Layer, error) {
	rows := make([]int, len(paths))
	for i, path := range paths {
		rows[i] = rowOf[path]
	}
	return func(index int) (components.Layer, error) {
		layer, err := job.Layer(index)
		layer.Scores = design.PickRows(layer.Scores, rows)
		return layer, err
	}
}
