// Package sculpt changes how sparsely one layer of VGG16 encodes a picture, while its sharpness, lightness
// and saturation stay constant. It splits the picture into bands of detail, gives each a smooth map of
// gains, and moves those along the gradient of the layer's Gini index, less whatever would move
// one of those properties. Nothing is drawn at random. docs/sculpt.md gives the method.
package sculpt

import (
	"image"
	"math"

	"beholder/internal/compute/kernel"
	"beholder/internal/measure/sparsity"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
)

// Spread is the unit of a shift: the standard deviation of each layer's Gini
// index over everyday photos, those of OASIS (Kurdi, Lozano & Banaji 2017).
var Spread = [vgg.NumLayers]float64{
	0.04788, 0.02075,
	0.03105, 0.01739,
	0.01074, 0.00947, 0.01253,
	0.0057, 0.0059, 0.0072,
	0.00776, 0.0103, 0.00869,
	0.04082, 0.02788,
}

// Revision keys the edits that are kept between runs. Raise it when any would change.
const Revision = 6

// A Sculptor works on one picture at a time; make one for each goroutine.
type Sculptor struct {
	network  *vgg.Network
	meter    sparsity.Meter
	gradient vgg.Gradient
}

// New returns a Sculptor that runs a network. Others may use the network
// between two steps, once they are done with the first's Meter.
func New(network *vgg.Network) *Sculptor { return &Sculptor{network: network} }

// Gini measures one layer.
func (s *Sculptor) Gini(in *photo.Input, layer int) float64 {
	traced := s.network.Trace(in, layer)
	return s.meter.Measure(traced.Values, traced.Channels).Gini
}

// Options say what to sculpt.
type Options struct {
	Layer  int // an index of vgg.Shapes, below vgg.NumConv
	Resize photo.Resize
	Free   bool // lets sharpness move
}

// Work is one layer of one picture, being sculpted.
type Work struct {
	// Original is the layer's Gini index before any change.
	Original float64

	options     Options
	sculptor    *Sculptor
	painter     *painter
	constraints *constraints
	original    Step
	first       stepper // at the original
}

// firstViews is how many views the first step follows.
const firstViews = 2

// Start begins a picture.
func (s *Sculptor) Start(picture *photo.Picture, options Options) *Work {
	w := &Work{options: options, sculptor: s, painter: newPainter(picture)}
	w.constraints = newConstraints(w.painter.canvas.original, options.Free)
	w.original = w.visit(new(Edit))
	w.Original, w.original.Shift = w.original.Gini, 0
	// Fine changes alone would move a deep layer by tricks that nobody can see, and that JPEG undoes.
	stride := float64(photo.Side / vgg.Shapes[options.Layer].Side)
	w.first = stepper{mobility: w.painter.mobility(stride / 4), breadth: math.Sqrt(stride) / 2}
	w.first.driftGradients, w.first.layer = w.findDriftGradients(), new(Edit)
	for n := range firstViews {
		kernel.Axpy(w.first.layer[:], w.layerGradient(nthView(n))[:], 1.0/firstViews)
	}
	return w
}

// A Step is the picture on its way. Its Picture and Meter are reused by the next.
type Step struct {
	Edit       *Edit
	Picture    *image.RGBA
	Gini       float64
	Shift      float64 // from the original, in units of Spread
	Similarity float64 // to the original, as SSIM
	Reached    bool
	Meter      *sparsity.Meter // has just measured the layer

	drift     []float64 // of each constrained property, in its tolerances
	softening []float64 // the share of its detail that each tile has lost
}

// visit paints an edit and measures the picture.
func (w *Work) visit(edit *Edit) Step {
	c, layer := w.constraints, w.options.Layer
	step := Step{Edit: edit, Picture: w.painter.paint(edit), Meter: &w.sculptor.meter}
	c.measure(step.Picture)
	step.drift, step.softening, step.Similarity = c.drift(), c.softening(), c.grey.similarity(c.original)
	step.Gini = w.sculptor.Gini(photo.FromImage(step.Picture).Input(w.options.Resize), layer)
	step.Shift = (step.Gini - w.Original) / Spread[layer]
	return step
}

// findDriftGradients gives that of each property's drift, at the picture last visited.
func (w *Work) findDriftGradients() (gradients []*Edit) {
	for _, p := range w.constraints.properties {
		gradients = append(gradients, w.painter.overGains(p.gradient()).times(1/p.tolerance))
	}
	return gradients
}

// layerGradient is that of the shift, in a view of the picture last visited.
func (w *Work) layerGradient(view View) *Edit {
	s, pixels := w.sculptor, w.constraints.pixels
	layer := s.network.Trace(view.Input(photo.FromImage(pixels), photo.Bicubic), w.options.Layer)
	s.meter.Measure(layer.Values, layer.Channels)
	unit := s.meter.Gradient(layer.Values) / Spread[w.options.Layer]
	s.network.Backward(&s.gradient)
	return w.painter.overGains(w.painter.overTone(view.overWhole(&s.gradient, pixels.Rect.Size()))).times(unit)
}
