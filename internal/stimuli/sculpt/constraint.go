package sculpt

import (
	"image"
	"math"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo"
)

// LargestSide is the longest side at which a picture's other properties are measured.
const LargestSide = 1024

// reduced returns a picture at no more than LargestSide.
func reduced(picture *image.RGBA) *image.RGBA {
	size := picture.Rect.Size()
	scale := LargestSide / float64(max(size.X, size.Y))
	if scale >= 1 {
		return picture
	}
	width, height := math.Round(scale*float64(size.X)), math.Round(scale*float64(size.Y))
	return photo.FromImage(picture).Scaled(int(width), int(height))
}

// A property is something that an edit must leave as it was.
type property struct {
	tolerance float64
	value     func() float64
	gradient  func() tone
}

// constraints measures the properties of one picture as it is edited.
type constraints struct {
	properties   []property
	was          []float64 // their values in the original
	original     grey
	wasSteep     []float64 // the original's tiles
	down, across spline
	spectrum     *spectrum // nil if sharpness is free

	// The picture last measured.
	pixels         *image.RGBA
	grey           grey
	mean, contrast float64
	tiles          []float64 // its steepness
	pull           []float32 // room for a gradient over its pixels
}

func newConstraints(original *image.RGBA, freeSharpness bool) *constraints {
	original = reduced(original)
	size := original.Rect.Size()
	c := &constraints{
		pull: make([]float32, size.X*size.Y),
		down: newSpline(size.Y, photo.Side, 0, 1), across: newSpline(size.X, photo.Side, 0, 1),
	}
	c.properties = []property{
		{0.4, func() float64 { return c.mean }, c.meanGradient},
		{0.4, func() float64 { return c.contrast }, c.contrastGradient},
		{0.002, c.saturation, c.saturationGradient},
	}
	if !freeSharpness {
		c.spectrum = newSpectrum(size)
		c.properties = append(c.properties,
			property{0.005, c.steepness, c.steepnessGradient}, c.spectral(c.spectrum.slope, 0.012))
		for _, octave := range c.spectrum.octaves {
			c.properties = append(c.properties, c.spectral(octave, 0.04))
		}
	}
	c.measure(original)
	c.original, c.wasSteep = c.grey, c.tiles
	for _, p := range c.properties {
		c.was = append(c.was, p.value())
	}
	return c
}

func (c *constraints) measure(picture *image.RGBA) {
	c.pixels = reduced(picture)
	c.grey = greyOf(c.pixels)
	c.mean, c.contrast = c.grey.levels()
	c.tiles = c.grey.steepness()
	if c.spectrum != nil {
		for i, level := range c.grey.Data {
			c.pull[i] = level - float32(c.mean)
		}
		c.spectrum.measure(c.pull)
	}
}

// drift says by how many tolerances each property has moved.
func (c *constraints) drift() []float64 {
	drift := make([]float64, len(c.properties))
	for i, p := range c.properties {
		drift[i] = (p.value() - c.was[i]) / p.tolerance
	}
	return drift
}

// overTone carries pull back from the pixels' lightness, and spoils it.
func (c *constraints) overTone() (gradient tone) {
	gradient[offset] = carryBack(c.pull, c.down, c.across)
	kernel.ScaleEach(c.pull, c.original.Data)
	gradient[slope] = carryBack(c.pull, c.down, c.across)
	return gradient
}

func (c *constraints) meanGradient() tone {
	for i := range c.pull {
		c.pull[i] = 1 / float32(len(c.pull))
	}
	return c.overTone()
}

func (c *constraints) contrastGradient() tone {
	factor := float32(1 / (max(c.contrast, 1) * float64(len(c.pull))))
	for i, level := range c.grey.Data {
		c.pull[i] = (level - float32(c.mean)) * factor
	}
	return c.overTone()
}

// saturationAt gives HSV's saturation and value of a pixel.
func (c *constraints) saturationAt(i int) (saturation, value float32) {
	rgb := c.pixels.Pix[4*i:][:3]
	most, least := max(int(rgb[0]), int(rgb[1]), int(rgb[2])), min(int(rgb[0]), int(rgb[1]), int(rgb[2]))
	value = float32(max(most, 1))
	return float32(most-least) / value, value
}

func (c *constraints) saturation() (sum float64) {
	for i := range c.pull {
		s, _ := c.saturationAt(i)
		sum += float64(s)
	}
	return sum / float64(len(c.pull))
}

func (c *constraints) saturationGradient() tone {
	const dark = 8 // levels, within which easing and clipping take most of a change
	byChroma := make([]float32, len(c.pull))
	for i, level := range c.grey.Data {
		saturation, value := c.saturationAt(i)
		c.pull[i] = -saturation / ((value + dark) * float32(len(c.pull)))
		byChroma[i] = -c.pull[i] * level
	}
	gradient := c.overTone()
	gradient[chroma] = carryBack(byChroma, c.down, c.across)
	return gradient
}

// steepness is the logarithm of the mean gradient, which the classic measures call complexity.
func (c *constraints) steepness() float64 { return math.Log(floats.Sum(c.tiles)) }

func (c *constraints) steepnessGradient() tone {
	clear(c.pull)
	total, levels, width := float32(floats.Sum(c.tiles)), c.grey.Data, c.grey.Cols
	for y := 1; y < c.grey.Rows-1; y++ {
		for i := y*width + 1; i < (y+1)*width-1; i++ {
			dx, dy := levels[i+1]-levels[i-1], levels[i+width]-levels[i-width]
			factor := 1 / (total * float32(math.Sqrt(float64(dx*dx+dy*dy+0.25))))
			c.pull[i+1] += dx * factor
			c.pull[i-1] -= dx * factor
			c.pull[i+width] += dy * factor
			c.pull[i-width] -= dy * factor
		}
	}
	return c.overTone()
}

func (c *constraints) spectral(weights []float64, tolerance float64) property {
	return property{tolerance, func() float64 { return c.spectrum.value(weights) }, func() tone {
		c.spectrum.gradient(c.pull, weights)
		return c.overTone()
	}}
}

// softening is the share of its detail that each tile has lost.
func (c *constraints) softening() []float64 {
	faint := 0.5 * float64(len(c.pull)) / float64(len(c.tiles)) // in a tile with less, nobody misses it
	lost := make([]float64, len(c.tiles))
	for i, now := range c.tiles {
		lost[i] = 1 - (now+faint)/(c.wasSteep[i]+faint)
	}
	return lost
}

// LevelsOf gives a picture's mean lightness, from 0 to 255, and its contrast, as they are constrained.
func LevelsOf(picture *image.RGBA) (mean, contrast float64) { return greyOf(reduced(picture)).levels() }
