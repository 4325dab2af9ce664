// Package components finds the principal components of whole layers, each
// neuron standardised over a set of images. A layer has up to 3.2 million
// values an image, so it works from the images' Gram matrix, and runs the
// network again in place of storing what does not fit in memory.
package components

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/gofrs/flock"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

const (
	// VarianceShare is how much of a layer's variance its kept components hold.
	VarianceShare = 0.8
	// Leading is how many components every layer gives, whatever they hold.
	Leading = 3
	// MaxExact is the largest set whose components are exact by default.
	MaxExact = 1000
	// MaxImages is the largest set whose decomposition fits in 8 GB.
	MaxImages = 10000
	// SketchWidth is how many sums stand in for a layer in a larger set.
	SketchWidth = 1 << 18

	// An exact pass holds a sixth of VGG16's activations, within these bounds. More would save only short passes.
	bytesPerImage, usualMemory, mostMemory = 4_600_000, 1_100_000_000, 2_550_000_000

	maxJobs = 8 // each has a network's buffers
)

// Network gives one image's first layers to visit, in order. No value is negative.
type Network func(image, layers int, visit func(layer int, values []float32))

// Job is one set of images to decompose.
type Job struct {
	Images int
	Sizes  []int // values in each layer
	// NewNetwork is called by each goroutine of a pass.
	NewNetwork func() Network
	// Cache is a folder for these images, weights and Sketch alone.
	Cache    string
	Sketch   int // the width of the sketch, or 0 to be exact
	Memory   int // bytes of activations that an exact pass may hold; 0 chooses
	Jobs     int
	Progress func(stage string, done, total int) // called from any goroutine
}

func (j Job) memory() int {
	return cmp.Or(j.Memory, min(mostMemory, max(usualMemory, bytesPerImage*j.Images)))
}

// Layer is one layer's decomposition.
type Layer struct {
	Count int // the fewest components that hold VarianceShare
	// Scores has a row for each image and max(Count, Leading) columns. Those
	// past the layer's rank are zero.
	Scores *mat.Dense
}

// method makes Gram matrices in two steps: passes over the images, which
// leave their work in the store, and then one layer at a time.
type method interface {
	runPasses() error
	gram(layer int) (linalg.Matrix, error)
	// needs estimates the bytes that the passes and a decomposition take.
	needs() (memory, disk int64)
}

func (j Job) method() method {
	j.Jobs = min(max(j.Jobs, 1), maxJobs)
	if j.Sketch > 0 {
		return sketcher{j}
	}
	return newExact(j)
}

// Done reports whether the cache has every layer, in which case it is only read.
func (j Job) Done() bool { return len(j.missing()) == 0 }

func (j Job) missing() (layers []int) {
	for layer := range j.Sizes {
		if !j.results().has(scoresName(layer)) {
			layers = append(layers, layer)
		}
	}
	return layers
}

// CheckCache reports whether Run could write in the cache, and keep other runs out meanwhile.
func (j Job) CheckCache() error {
	lock := j.lock()
	if err := atomicfile.CheckWritable(lock.Path()); err != nil {
		return err
	}
	_, err := lock.TryLock()
	return errors.Join(err, lock.Unlock())
}

func (j Job) lock() *flock.Flock {
	return flock.New(j.results().path("lock"), flock.SetPermissions(0o666), flock.SetFlag(os.O_CREATE|os.O_RDWR))
}

// Run computes what the cache lacks. If it is killed, the next run resumes. If
// another process is at the same job, it waits and uses that one's results.
func (j Job) Run() error {
	if j.Images < Leading || j.Images > MaxImages {
		return fmt.Errorf("principal components take %d to %d images, not %d", Leading, MaxImages, j.Images)
	}
	if j.Done() {
		return nil
	}
	if err := j.CheckCache(); err != nil {
		return err
	}
	lock := j.lock()
	defer func() { _ = lock.Unlock() }()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		j.Progress("waiting for another study of these images", 0, 1)
		err = lock.Lock()
	}
	m, missing := j.method(), j.missing()
	if err != nil || missing == nil {
		return err
	}
	if err := m.runPasses(); err != nil {
		return err
	}
	for i, layer := range missing {
		j.Progress("finding components", i, len(missing))
		gram, err := m.gram(layer)
		if err != nil {
			return err
		}
		if err := j.decompose(layer, gram); err != nil {
			return err
		}
	}
	return j.work().discard()
}

// decompose saves the number of components to keep, then each one's scores.
func (j Job) decompose(layer int, gram linalg.Matrix) error {
	spectrum, err := linalg.Eigen(gram)
	if err != nil {
		return fmt.Errorf("the activations of layer %d: %w", layer+1, err)
	}
	total, count := floats.Sum(spectrum.Values), 0
	for explained := 0.0; explained < VarianceShare*total; count++ {
		explained += spectrum.Values[count]
	}
	vectors := spectrum.Vectors(max(count, Leading))
	saved := append(make([]float32, 0, 1+len(vectors.Data)), float32(count))
	for i, value := range spectrum.Values[:vectors.Rows] {
		if value < 1e-6*total { // the rounding error of a float32 Gram matrix
			value = 0
		}
		for _, entry := range vectors.Row(i) {
			saved = append(saved, float32(entry*math.Sqrt(value)))
		}
	}
	return save(j.results(), scoresName(layer), saved)
}

// Layer reads one layer's result, once Run has succeeded.
func (j Job) Layer(layer int) (Layer, error) {
	saved, err := load[float32](j.results(), scoresName(layer))
	if err != nil {
		return Layer{}, err
	}
	count, scores := int(saved[0]), saved[1:]
	result := Layer{count, mat.NewDense(j.Images, len(scores)/j.Images, nil)}
	for i, score := range scores {
		result.Scores.Set(i%j.Images, i/j.Images, float64(score))
	}
	return result, nil
}

func scoresName(layer int) string { return fmt.Sprintf("scores-%d", layer) }

// inverseDeviation returns what standardises a neuron, or 0 for one that is
// constant, or so nearly that it would only magnify rounding.
func inverseDeviation(mean, squares float32, images int) float32 {
	deviation := float32(math.Sqrt(float64(squares) / float64(images-1)))
	if deviation <= kernel.HalfPrecision*(mean+kernel.HalfOffset) {
		return 0
	}
	return 1 / deviation
}
