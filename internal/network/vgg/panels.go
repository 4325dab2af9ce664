package vgg

import (
	"runtime"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/parallel"
)

// A layer's panels hold one matrix for each point, with a row for each input and
// a column for each channel. Its rows come in parts, and each part in panels.

// panelAt views the weights of one part, from row k on, for count channels that share a panel.
func (t *tiling) panelAt(panels []float32, point, k, channel, count int) kernel.Matrix {
	width := kernel.PanelWidth()
	column := channel % width
	panel := kernel.Shaped(panels[(point*t.depth+k)*t.Channels+(channel-column)*t.part:], t.part, width)
	return panel.Block(0, column, t.part, count)
}

// A packer writes a few channels' weights to a layer's panels at a time.
type packer struct {
	*tiling
	panels  []float32
	rounded kernel.Matrix // scratch for those weights as integers
}

func newPacker(t *tiling, panels []float32, channels int) packer {
	rounded := kernel.Zeros(channels, kernel.Int16Stride(t.Inputs))
	return packer{t, panels, rounded.Block(0, 0, channels, t.depth)}
}

// put takes the weights at one point, with a row for each channel from first on.
func (p packer) put(point, first int, weights kernel.Matrix) {
	if p.integers {
		kernel.RoundToInt16(p.rounded, weights.Data, p.Inputs)
		weights = p.rounded
	}
	count := min(weights.Rows, kernel.PanelWidth())
	for i := 0; i < weights.Rows; i += count {
		for k := 0; k < p.depth; k += p.part {
			kernel.Transpose(p.panelAt(p.panels, point, k, first+i, count), weights.Block(i, k, count, p.part))
		}
	}
}

// winogradPanels transforms a layer's filters, and packs them point by point.
func winogradPanels(t *tiling, filters Filters) []float32 {
	width, inputs := kernel.PanelWidth(), t.Inputs
	group := max(8, width/4) // filters at a time: enough to transpose by whole vectors
	panels := kernel.NewFloats(t.points * t.Channels * t.depth)
	parallel.Workers(t.Channels/width, runtime.GOMAXPROCS(0), func() func(int) {
		filter := kernel.Zeros(3, 3*inputs)                     // [y][x][input]
		spreadDown := kernel.Zeros(t.down.Points, 3*inputs)     // [point down][x][input]
		spreadBoth := kernel.Zeros(t.points, group*inputs+skew) // [point][filter of the group][input]
		plane, packer := spreadBoth.Stride, newPacker(t, panels, group)
		return func(panel int) {
			for first := panel * width; first < (panel+1)*width; first += group {
				for i := range group {
					filters(first+i, filter.Data)
					t.down.SpreadFilter(rowsOf(spreadDown), rowsOf(filter), 3*inputs, 1)
					points := kernel.Lines{Data: spreadBoth.Data[i*inputs:], Step: plane, Next: t.across.Points * plane}
					taps := kernel.Lines{Data: spreadDown.Data, Step: inputs, Next: spreadDown.Stride}
					t.across.SpreadFilter(points, taps, inputs, t.down.Points)
				}
				for point := range t.points {
					packer.put(point, first, kernel.Shaped(spreadBoth.Row(point), group, inputs))
				}
			}
		}
	})
	return panels
}

func rowsOf(m kernel.Matrix) kernel.Lines { return kernel.Lines{Data: m.Data, Step: m.Stride} }

// reverse makes the convolution that carries a gradient back. Its filters are
// this layer's, turned half round and with inputs and channels exchanged. The
// mirrored transforms do the turning, so each point's matrix is only transposed.
func (p *prepared) reverse() *prepared {
	const group = 32 // inputs at a time
	r := &prepared{tiling: p.tiling.reversed()}
	t := &r.tiling
	r.panels = kernel.NewFloats(t.points * t.Channels * t.depth)
	parallel.Workers(t.points, runtime.GOMAXPROCS(0), func() func(int) {
		weights, packer := kernel.Zeros(group, t.Inputs), newPacker(t, r.panels, group)
		return func(point int) {
			for first := 0; first < t.Channels; first += group {
				p.unpack(weights, point, first)
				packer.put(point, first, weights)
			}
		}
	})
	return r
}

// unpack reads some rows of one point's matrix, from first on. They lie in one part.
func (p *prepared) unpack(dst kernel.Matrix, point, first int) {
	t, width := &p.tiling, kernel.PanelWidth()
	if t.integers {
		kernel.UnpackInt16Panels(dst, p.panels[point*t.depth*t.Channels:], t.Inputs, first)
		return
	}
	for channel := 0; channel < t.Channels; channel += width {
		panel := t.panelAt(p.panels, point, first-first%t.part, channel, width)
		for i := range dst.Rows {
			copy(dst.Row(i)[channel:], panel.Row(first%t.part+i))
		}
	}
}
