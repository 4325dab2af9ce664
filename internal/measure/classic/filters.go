package classic

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/compute/kernel"
	"beholder/weights/alexnet"
)

// filterResponses gives the six measures that read AlexNet's first layer.
func filterResponses(p *picture) ([]float64, error) {
	const symmetryCells = 17
	var byFlip [len(flips)]grid
	for i := range byFlip {
		byFlip[i] = newGrid(symmetryCells)
	}
	whole, coarse, middling, fine := newGrid(1), newGrid(8), newGrid(12), newGrid(22)
	convolve(networkInput(p), func(x, y int, responses []float32) {
		for i, f := range flips {
			byFlip[i].pool(turned(x, mapSide, f.across), turned(y, mapSide, f.down), responses[i*alexnet.Filters:])
		}
		for _, g := range [...]grid{whole, coarse, middling, fine} {
			g.pool(x, y, responses)
		}
	})
	var values []float64
	for _, flipped := range byFlip[1:] {
		values = append(values, byFlip[0].likeness(flipped))
	}
	sparseness := stat.PopVariance(fine.shares().Data, nil)
	return append(values, selfSimilarity(coarse, whole), sparseness, variability(middling)), nil
}

// A grid holds each filter's largest response in each of its cells, as [cell][filter].
type grid struct {
	side   int
	maxima kernel.Matrix
}

func newGrid(side int) grid { return grid{side, kernel.Zeros(side*side, alexnet.Filters)} }

// pool counts the responses at a place in the maps towards its cell. Cell i starts at mapSide*i/side.
func (g grid) pool(x, y int, responses []float32) {
	cell := func(i int) int { return ((i+1)*g.side - 1) / mapSide }
	kernel.Raise(g.maxima.Row(cell(y)*g.side+cell(x)), responses)
}

// shares divides each cell's maxima by their sum.
func (g grid) shares() kernel.Matrix64 {
	shares := kernel.Converted[float64](g.maxima)
	for cell := range shares.Rows {
		floats.Scale(1/floats.Sum(shares.Row(cell)), shares.Row(cell))
	}
	return shares
}

func (g grid) likeness(other grid) float64 {
	var differences, larger float64
	for i, value := range g.maxima.Data {
		a, b := float64(value), float64(other.maxima.Data[i])
		differences, larger = differences+math.Abs(a-b), larger+max(a, b)
	}
	return 1 - differences/larger
}

func selfSimilarity(parts, whole grid) float64 {
	shares, overall := parts.shares(), whole.shares().Data
	scores := make([]float64, shares.Rows)
	for cell := range scores {
		scores[cell] = overlap(shares.Row(cell), overall)
	}
	return median(scores)
}

func variability(g grid) float64 {
	byFilter := kernel.Transposed(g.shares())
	variances := make([]float64, byFilter.Rows)
	for filter := range variances {
		variances[filter] = stat.PopVariance(byFilter.Row(filter), nil)
	}
	return median(variances)
}
