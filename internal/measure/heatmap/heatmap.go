// Package heatmap colours a layer's maps, and gives the page the same scales.
package heatmap

import (
	"math"
	"slices"

	"beholder/internal/publish/colour"
)

// Scale ties values to colours. Values beyond its ends take the end colours.
type Scale struct {
	Min       float32
	Max       float32
	Diverging bool `json:"-"` // the page knows it from the kind of map
}

// A few extreme positions, mostly on the padded border, would wash out the rest.
const clippedShare = 0.01

// LocalScale spans the 1st to the 99th percentile of the given maps together.
func LocalScale(maps ...[]float32) Scale {
	low, high := bulk(maps)
	return Scale{Min: low, Max: high}
}

// InfluenceScale is centred on zero and covers at least LocalScale's span.
func InfluenceScale(maps ...[]float32) Scale {
	low, high := bulk(maps)
	reach := max(-low, high)
	return Scale{Min: -reach, Max: reach, Diverging: true}
}

// bulk returns the range that holds all but the extremes of the maps' values,
// or their whole range where nothing but the extremes varies.
func bulk(maps [][]float32) (low, high float32) {
	count := 0
	for _, values := range maps {
		count += (len(values) + stride(values) - 1) / stride(values)
	}
	if count == 0 {
		return 0, 0
	}
	clipped := int(clippedShare * float64(count))
	lowest, highest := extremes(maps, 1, clipped+1), extremes(maps, -1, clipped+1)
	if low, high = lowest[clipped], -highest[clipped]; low < high {
		return low, high
	}
	return lowest[0], -highest[0]
}

// A sample of a large map does as well for colours. Its stride shares no factor
// with the maps' sides, so it visits every column.
func stride(values []float32) int {
	if len(values) > 100*100 {
		return 11
	}
	return 1
}

// extremes returns the n lowest of the sampled values times sign, in order.
// Most values cost one comparison, which is many times quicker than a sort.
func extremes(maps [][]float32, sign float32, n int) []float32 {
	kept := slices.Repeat([]float32{float32(math.Inf(1))}, n)
	for _, values := range maps {
		for i, step := 0, stride(values); i < len(values); i += step {
			if value := sign * values[i]; value < kept[n-1] {
				at := n - 1
				for ; at > 0 && value < kept[at-1]; at-- {
					kept[at] = kept[at-1]
				}
				kept[at] = value
			}
		}
	}
	return kept
}

func (s Scale) palette() *colour.Palette {
	if s.Diverging {
		return colour.Diverging()
	}
	return colour.Sequential()
}

// indices gives each value its place in the palette.
func (s Scale) indices(places []uint8, values []float32) {
	const size = len(colour.Palette{})
	if s.Max == s.Min && s.Diverging {
		for i := range values {
			places[i] = uint8(size / 2)
		}
		return
	}
	perUnit := float32(size) / (s.Max - s.Min)
	for i, value := range values {
		switch position := (value - s.Min) * perUnit; {
		case position >= float32(size):
			places[i] = uint8(size - 1)
		case position > 0:
			places[i] = uint8(position)
		default: // at or below the low end, or NaN
			places[i] = 0
		}
	}
}
