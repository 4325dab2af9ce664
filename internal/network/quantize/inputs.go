package quantize

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/siglip"
)

// Errors that all of a photo's patches share do not cancel in its mean, so differences
// between photos count for this many times their size.
const betweenPhotos = 2.5

// photoSamples gathers values that have a row for each patch of each photo.
type photoSamples struct {
	means []float32     // a row for each photo
	last  kernel.Matrix // the last photo about its mean, with a column for each patch
}

func (s *photoSamples) add(patches kernel.Matrix) {
	s.means, s.last = append(s.means, kernel.ColumnMeans(patches)...), kernel.Transposed(centred(patches))
}

// between returns the mean of all, and a column for each photo, which weighs as its patches do.
func (s *photoSamples) between() (mean []float32, columns kernel.Matrix) {
	photos := kernel.Shaped(s.means, len(s.means)/s.last.Rows, s.last.Rows)
	columns = kernel.Transposed(centred(photos))
	scale(columns.Data, float32(math.Sqrt(betweenPhotos*siglip.Patches)))
	return kernel.ColumnMeans(photos), columns
}

// stepInputs stands in for a step's weights, and records what they read.
type stepInputs struct {
	photoSamples
	weights kernel.Product
	within  kernel.Matrix // the lower triangle of the sums of products about each photo's mean
}

// recordInputs has a block record what one of its steps reads.
func recordInputs(block *siglip.Block, step siglip.Step) *stepInputs {
	s := &stepInputs{weights: block.Maps[step].Weights, within: kernel.Zeros(step.Inputs(), step.Inputs())}
	block.Maps[step].Weights = s
	return s
}

func (s *stepInputs) Mul(dst, src kernel.Matrix) {
	s.weights.Mul(dst, src)
	s.add(src)
	kernel.GramAdd(s.within, s.last)
}

// moments returns the inputs' means, and their sums of products about those. Damping stands for the photos
// not seen. It is a share of each input's own variance, since a few are huge.
func (s *stepInputs) moments(damping float32) (means []float32, moments kernel.Matrix) {
	means, photos := s.between()
	moments = cloned(s.within)
	kernel.GramAdd(moments, photos)
	squares := make([]float32, moments.Rows)
	for i := range squares {
		squares[i] = moments.Row(i)[i]
	}
	median := slices.Sorted(slices.Values(squares))[len(squares)/2]
	for i, square := range squares {
		moments.Row(i)[i] += damping*(square+median/10) + 1e-12
	}
	return means, kernel.Symmetrised(moments)
}
