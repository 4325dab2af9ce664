package predictors

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"beholder/internal/compute/spool"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/sparsity"
	"beholder/internal/network"
	"beholder/internal/network/checkpoint"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/papers/design"
	"beholder/internal/papers/study"
	"beholder/internal/photo"
	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/stats/components"
)

// caffeBiases open the first layer of Simonyan and Zisserman's own release,
// which the paper used and which circulates in many file formats.
var caffeBiases = []float32{0.7342983484268188, 0.09340367466211319, 0.06775674223899841, 0.8862965703010559}

// isPaperNetwork tells whether a file's weights and the settings are those of the paper.
func isPaperNetwork(file string, origin provenance.Origin) bool {
	if origin.Preprocess != vgg.Caffe || origin.Resize != photo.Nearest {
		return false
	}
	weights, _, err := checkpoint.Open(file)
	return err == nil && slices.Equal(weights[0].Bias[:len(caffeBiases)], caffeBiases)
}

// images is a study of images in the making.
type images struct {
	Request
	engine  *batch.Engine
	rated   *sheet.Ratings // less the images that have failed
	data    *study.Data    // of those
	scratch string         // the scratchFolder, once there is one
}

// OfImages measures the rated images and studies them. Those that cannot be read are left out.
func (r Request) OfImages(rated *sheet.Ratings) (_ *study.Study, err error) {
	if r.Components == Auto && zoo.Named(r.Network) != zoo.VGG16 {
		r.Components = None
	}
	if r.Metrics == nil {
		r.Metrics = paperMetrics
	}
	if err := r.checkComponents(len(rated.Images)); err != nil {
		return nil, fmt.Errorf("%s: %w", rated.File, err)
	}
	s := &images{Request: r, rated: rated}
	defer func() { _ = os.RemoveAll(s.scratch) }()
	if s.data, err = r.NewData(rated); err != nil {
		return nil, err
	}
	if err := s.open(); err != nil {
		return nil, err
	}
	// The components come first, since their first pass leaves the metrics in the cache.
	var job components.Job
	var rowOf map[string]int
	if r.Components != None {
		if job, rowOf, err = s.decompose(); err != nil {
			return nil, err
		}
	}
	if err := s.measure(); err != nil {
		return nil, err
	}
	if r.Components != None {
		s.data.Sketch, s.data.Components = job.Sketch, inOrderOf(s.rated.Images, job, rowOf)
	}
	if failed := len(rated.Images) - len(s.rated.Images); failed > 0 {
		s.data.Note("Rated images that could not be read, and are counted as unrated: %d.", failed)
	}
	return s.data.Run()
}

func (s *images) open() (err error) {
	if s.engine, err = s.Open(); err != nil {
		return err
	}
	if s.engine.CacheDir == "" && s.Components != None {
		// With a cache, however brief, one pass through the network serves components and metrics.
		if s.engine.CacheDir, err = s.scratchFolder(); err != nil {
			return err
		}
	}
	return cmp.Or(study.CheckMemory(s.rated, s.engine.NetworkBytes()),
		s.engine.CheckRoom(s.rated.Images, batch.Options{Blocks: block.List{block.Sparsity}}, 0))
}

// scratchFolder stands in for a cache that is absent or read-only.
func (s *images) scratchFolder() (_ string, err error) {
	if s.scratch == "" {
		s.scratch, err = os.MkdirTemp("", "beholder-study-")
	}
	return s.scratch, err
}

// leaveOut drops the images that failed, and checks that the others can still be studied.
func (s *images) leaveOut(failures []error) (err error) {
	if cmp.Or(failures...) == nil {
		return nil
	}
	for _, err := range failures {
		if err != nil {
			s.Warn(err)
		}
	}
	if !slices.Contains(failures, nil) {
		return fmt.Errorf("none of the %d rated images could be measured", len(failures))
	}
	s.rated = s.rated.Keep(func(image int) bool { return failures[image] == nil })
	s.data, err = s.NewData(s.rated)
	return err
}

func (s *images) measure() error {
	options, sizes := batch.Options{Blocks: s.Measures}, batch.Sizes{}
	if s.Measures.Has(block.Classic) {
		sizes = batch.CommonSize(s.rated.Images)
		options.LongSide = sizes.LongSide
	}
	// Little is kept of each result. The metrics and the classic measures have one image's row after another.
	var keys, gaps []string
	var classic []float64
	metrics, prints := map[string][]float64{}, spool.InMemory(copies.FingerprintLen(s.engine.Layers))
	failures := make([]error, len(s.rated.Images))
	for result := range s.engine.Measure(s.rated.Images, options) {
		s.Progress("images", result.Index+1, len(failures))
		if failures[result.Index] = result.Err; errors.Is(result.Err, batch.ErrWeights) {
			return result.Err
		} else if result.Err != nil {
			continue
		}
		for _, layer := range result.Layers {
			for i, value := range layer.Values() {
				metrics[sparsity.MetricNames[i]] = append(metrics[sparsity.MetricNames[i]], value)
			}
		}
		if result.Classic != nil {
			first := append(classicBlock.Gaps(result.Measures), block.Gap{})[0]
			classic, gaps = append(classic, classicBlock.Row(result.Measures)...), append(gaps, first.Reason)
		}
		keys = append(keys, result.Key())
		prints.Append(copies.Fingerprint(result.Layers))
	}
	if err := s.leaveOut(failures); err != nil {
		return err
	} else if len(s.rated.Images) < len(keys) { // among choices, those paired only with a failed image go too
		return s.measure()
	}

	d, origin := s.data, s.engine.Origin
	d.Network, d.Layers, d.Keys = string(s.engine.Architecture.Name), network.Names(s.engine.Layers), keys
	d.Weights, d.Resize = origin.Cells()[0], string(origin.Resize)
	d.PaperNetwork = isPaperNetwork(s.WeightsFile, origin)
	if d.LongSide = sizes.LongSide; sizes.Mixed() {
		d.Note("%s", sizes.Note())
	}
	for i, path := range s.rated.Images {
		d.Images[i] = s.Name(path)
	}
	for _, name := range s.Metrics {
		d.Metrics = append(d.Metrics, metricOf(name, d.Layers, design.Columns(len(keys), metrics[name])))
	}
	if classic != nil {
		d.AddClassic(classicBlock.Columns(nil), design.Columns(len(keys), classic), gaps)
	}
	describeSparsity(d)
	return d.AllowForCopies(copies.InFingerprints(prints).WithSources(s.rated.Images))
}

// metricOf titles the columns as analyze does.
func metricOf(name string, layers []string, values [][]float64) study.Metric {
	m := study.Metric{Name: name, Values: values}
	for _, layer := range layers {
		m.Columns = append(m.Columns, name+"_"+layer)
	}
	return m
}
