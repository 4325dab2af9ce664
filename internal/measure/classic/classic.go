// Package classic computes the 47 image properties of the Aesthetics Toolbox
// (Redies, Bartho, Koßmann, Spehar, Hübner, Wagemans & Hayn-Leichsenring,
// arXiv:2408.10616), with the defaults of its batch script.
//
// The Toolbox's slips are kept, and marked, so that values compare with
// published ones. Where it fails or gives nonsense, the value is missing and
// says why. docs/classic.md credits each measure's paper.
package classic

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"beholder/internal/measure/block"
	"beholder/internal/photo"
)

// Revision is part of the key of every cached value. Raise it when a change to
// this package moves a result.
const Revision = 0

// A method computes the measures that share their work.
type method struct {
	names     []string
	leastSide int // below which the Toolbox fails, or fits a line through one point
	// measure returns values in the order of names. If it stops short, the error is the reason.
	measure func(*picture) ([]float64, error)
}

var methods = []method{
	{[]string{"image_size", "aspect_ratio"}, 1, size},
	{colourNames(), 1, colour},
	{[]string{"mirror_symmetry"}, 4, unlessSolid(mirrorSymmetry)},
	{[]string{"balance"}, 4, balance},
	{[]string{"dcm_distance", "dcm_x", "dcm_y"}, 1, centreOfMass},
	{[]string{"homogeneity"}, homogeneityStrips, unlessSolid(homogeneity)},
	{[]string{"fourier_slope_redies", "fourier_sigma"}, 1, unlessSolid(rediesSlope)},
	{[]string{"fourier_slope_spehar"}, 8, unlessSolid(speharSlope)},
	{[]string{"fourier_slope_mather"}, 128, unlessSolid(matherSlope)},
	{[]string{"fractal_dimension_2d"}, 28, unlessSolid(outlineDimension)},
	{[]string{"fractal_dimension_3d"}, 32, unlessSolid(surfaceDimension)},
	{[]string{"self_similarity_phog", "complexity", "anisotropy"}, phogCells, phog},
	{[]string{"edge_density", "edge_entropy_1", "edge_entropy_2"}, 1, edges},
	{[]string{
		"cnn_symmetry_lr", "cnn_symmetry_ud", "cnn_symmetry_lrud",
		"self_similarity_cnn", "cnn_sparseness", "cnn_variability",
	}, 1, filterResponses},
}

func unlessSolid(measure func(*picture) ([]float64, error)) func(*picture) ([]float64, error) {
	return func(p *picture) ([]float64, error) {
		if p.levels[p.grey.pix[0]] == len(p.grey.pix) {
			return nil, errSolid
		}
		return measure(p)
	}
}

// The reasons that several methods share.
var (
	errSolid     = errors.New("the picture is of one shade")
	errThin      = errors.New("the picture is too thin for its length")
	errUndefined = errors.New("the formula has no value for this picture")
)

// Measure returns a picture's values in the order of block.ClassicMeasures.
// Unless longSide is 0, the picture is first scaled to that many pixels.
func Measure(source *photo.Picture, longSide int) []block.Value {
	w, h := source.Size()
	p := newPicture(source.Scaled(scaledSize(w, h, longSide)))
	values := make([]block.Value, len(block.ClassicMeasures))
	for _, m := range methods {
		numbers, err := m.run(p)
		for i, name := range m.names {
			values[columnOf(name)] = valueAt(i, numbers, err)
		}
	}
	return values
}

// Memory estimates the bytes that Measure allocates for a picture of this size.
func Memory(w, h, longSide int) int64 {
	const perPixel, fixed = 20, 24 << 20
	w, h = scaledSize(w, h, longSide)
	return perPixel*int64(w)*int64(h) + fixed
}

func scaledSize(w, h, longSide int) (int, int) {
	if longSide == 0 {
		return w, h
	}
	scale := float64(longSide) / float64(max(w, h))
	return max(1, round(float64(w)*scale)), max(1, round(float64(h)*scale))
}

func (m method) run(p *picture) ([]float64, error) {
	if min(p.w, p.h) < m.leastSide {
		return nil, fmt.Errorf("the short side is under %d pixels", m.leastSide)
	}
	return m.measure(p)
}

func valueAt(i int, numbers []float64, err error) block.Value {
	switch {
	case i >= len(numbers):
		return block.Value{Missing: err.Error()}
	case math.IsNaN(numbers[i]) || math.IsInf(numbers[i], 0):
		return block.Value{Missing: errUndefined.Error()}
	}
	return block.Value{Number: numbers[i] + 0} // adding 0 turns -0 into 0
}

func columnOf(name string) int {
	return slices.IndexFunc(block.ClassicMeasures[:], func(m block.ClassicMeasure) bool { return m.Name == name })
}

func size(p *picture) ([]float64, error) {
	return []float64{float64(p.w + p.h), float64(p.w) / float64(p.h)}, nil
}
