package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/measure/block"
	"beholder/internal/network"
)

// MapSide is the number of cells across a rating's map: that of SigLIP's patches, and of VGG16's last convolutions.
const MapSide = 14

const mapCells = MapSide * MapSide

// Cells holds the mean of every feature in each cell of one picture's map, for
// any model. The zero value is ready for Add.
type Cells struct {
	layers map[string][]float32 // by name, as [cell][feature]
}

// Add takes a layer of either network, in place of that of any earlier picture.
func (c *Cells) Add(layer network.Layer) {
	if !layer.IsSpatial() {
		return
	}
	values, features, cellSide := layer.Values, layer.Channels, layer.Side/MapSide
	if layer.Outputs > 0 {
		values, features = layer.Output, layer.Outputs
	}
	means := make([]float32, mapCells*features)
	for position := range layer.Side * layer.Side {
		cell := position/layer.Side/cellSide*MapSide + position%layer.Side/cellSide
		here := values[position*features:][:features]
		kernel.Axpy(means[cell*features:][:features], here, 1/float32(cellSide*cellSide))
	}
	if c.layers == nil {
		c.layers = map[string][]float32{}
	}
	c.layers[layer.Name] = means
}

// Mappable reports whether the model's ratings split over the picture. Those of
// a face would too, but which part of someone lowers a rating is not ours to show.
func (m *Model) Mappable() bool {
	return !m.Portrait && !slices.ContainsFunc(m.Predictors, func(name block.Name) bool {
		return name != block.Features && name != block.SigLIP
	})
}

// Map returns what each cell adds to the mean rating, row by row, so that m.Ratings.Mean and the cells
// sum to the prediction. It returns nil unless the model is Mappable and all its layers have been added.
//
// A feature of SigLIP is a mean over the cells. One of VGG16 is the root of such a mean m: where the
// training images averaged u, it adds slope (√m - u), which is slope (m - u²) / (√m + u).
func (m *Model) Map(c *Cells) []float32 {
	if !m.Mappable() {
		return nil
	}
	var shares [mapCells]float64
	for first, part := range m.Parts() {
		means := c.layers[part.Shape.Name]
		if means == nil {
			return nil
		}
		for feature := range part.Count {
			slope, usual := float64(m.Slopes[first+feature]), float64(m.Means[first+feature])
			if part.Block == block.Features {
				mean := 0.0
				for cell := range shares {
					mean += float64(means[cell*part.Count+feature]) / mapCells
				}
				if mean+usual == 0 {
					continue
				}
				slope, usual = slope/(math.Sqrt(mean)+usual), usual*usual
			}
			for cell := range shares {
				shares[cell] += slope * (float64(means[cell*part.Count+feature]) - usual) / mapCells
			}
		}
	}
	// A rating that was brought back to the scale shrinks its cells with it.
	shrink, total := 1.0, floats.Sum(shares[:])
	if rating := m.Ratings.Mean + total; m.Ratings.clamp(rating) != rating {
		shrink = (m.Ratings.clamp(rating) - m.Ratings.Mean) / total
	}
	values := make([]float32, mapCells)
	for cell, share := range shares {
		values[cell] = float32(shrink * share)
	}
	return values
}
