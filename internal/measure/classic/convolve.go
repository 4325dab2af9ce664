package classic

import (
	"slices"
	"sync"

	"beholder/internal/compute/kernel"
	"beholder/weights/alexnet"
)

// The filters move by four pixels, so the input is cut into strips of four rows,
// each stored as [x][y][colour]. Padded to 12 by 12, a filter spans three strips,
// and in each it reads one run. Winograd's transform then halves the work.
const (
	strips      = inputSide / alexnet.Stride
	stripColumn = alexnet.Stride * 3
	stripLen    = inputSide * stripColumn
	paddedSide  = 3 * alexnet.Stride
	runLen      = paddedSide * stripColumn
	mapSide     = strips - 2
)

var downStrips = kernel.Winograd7

// A flip is a way of turning the picture. The filters are turned in its place,
// padding and all, so that one pass serves all four.
type flip struct{ across, down bool }

var flips = [...]flip{{}, {across: true}, {down: true}, {across: true, down: true}}

// channels are the responses at one place, as [flip][filter].
const channels = len(flips) * alexnet.Filters

func turned(i, n int, flipped bool) int {
	if flipped {
		return n - 1 - i
	}
	return i
}

type filterBank struct {
	points []*kernel.Packed // runLen by channels
	bias   []float32
}

var firstLayer = sync.OnceValue(func() filterBank {
	layer := alexnet.First()
	weights := kernel.Zeros(3*runLen, channels) // a run for each strip
	for channel := range channels {
		f, filter := flips[channel/alexnet.Filters], channel%alexnet.Filters
		for i := range alexnet.Side * alexnet.Side * 3 {
			x, y, colour := i/3/alexnet.Side, i/3%alexnet.Side, i%3
			column, row := turned(x, paddedSide, f.across), turned(y, paddedSide, f.down)
			inRun := column*stripColumn + row%alexnet.Stride*3 + colour
			weights.Row(row/alexnet.Stride*runLen + inRun)[channel] = layer.Weights[x][y][colour][filter]
		}
	}
	return filterBank{downStrips.PackFilters(weights), slices.Repeat(layer.Bias[:], len(flips))}
})

func lines(data []float32, step int) kernel.Lines { return kernel.Lines{Data: data, Step: step} }

// convolve runs AlexNet's first layer, and calls visit with the rectified channels at each place.
func convolve(input []float32, visit func(x, y int, responses []float32)) {
	// Few enough places across for their products to stay in the processor's cache.
	const places, plane = mapSide / 3, mapSide/3*channels + 16
	bank, points := firstLayer(), downStrips.Points
	spread, products := make([]float32, points*stripLen), make([]float32, points*plane)
	responses := kernel.Zeros(downStrips.Outputs, channels)
	for top := 0; top < mapSide; top += downStrips.Outputs {
		downStrips.SpreadInput(lines(spread, stripLen), lines(input[top*stripLen:], stripLen), stripLen, 1)
		for left := 0; left < mapSide; left += places {
			for p, weights := range bank.points {
				const step = alexnet.Stride * stripColumn
				runs := kernel.Matrix{Rows: places, Cols: runLen, Stride: step, Data: spread[p*stripLen+left*step:]}
				weights.Mul(kernel.Shaped(products[p*plane:], places, channels), runs)
			}
			for x := range places {
				from := lines(products[x*channels:], plane)
				downStrips.CollectRectified(lines(responses.Data, channels), from, bank.bias, 1)
				for y := range responses.Rows {
					visit(left+x, top+y, responses.Row(y))
				}
			}
		}
	}
}
