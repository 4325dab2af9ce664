package pack

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/network/vgg"
)

// Taps is the number of weights in a 3x3 filter.
const Taps = kernel.Taps

// Filters is a quantized convolution. Each 3x3 filter is a sum of nine patterns,
// each times a level, times the step of the filter's output channel.
type Filters struct {
	Index       int
	Bias, Steps []float32
	Patterns    kernel.Matrix // a row for each tap, and a column for each pattern
	// Runs counts the patterns that share each dictionary, because their levels are spread alike.
	Runs []uint16
	// Levels has, for each run, a row for each output channel, as [pattern][input].
	Levels []*Levels
}

// Encode returns the layer's shard.
func (f *Filters) Encode() []byte {
	parts := []any{f.Bias, f.Steps, f.Patterns.Data, uint16(len(f.Runs)), f.Runs}
	for _, levels := range f.Levels {
		parts = append(parts, levels.stored)
	}
	return encodeShard(f.Index, parts)
}

func readFilters(r *reader, index int) layer {
	channels := vgg.Shapes[index].Channels
	f := &Filters{Index: index, Bias: read[float32](r, channels), Steps: read[float32](r, channels)}
	f.Patterns = readFloats(r, Taps, Taps)
	f.Runs = read[uint16](r, r.count(Taps))
	patterns := 0
	for _, run := range f.Runs {
		f.Levels, patterns = append(f.Levels, readLevels(r, channels)), patterns+int(run)
	}
	r.require(patterns == Taps)
	return f
}

// Write is the layer's vgg.Filters.
func (f *Filters) Write(channel int, dst []float32) {
	row := rowPool.Get().(*rowBuffer)
	defer rowPool.Put(row)
	first, inputs := 0, len(dst)/Taps
	for i, run := range f.Runs {
		f.Levels[i].expand(row[first*inputs:], channel)
		first += int(run)
	}
	patterns := [Taps * Taps]float32(f.Patterns.Data)
	for i := range patterns {
		patterns[i] *= f.Steps[channel]
	}
	kernel.SumPatterns(dst, &patterns, row[:])
}

func (f *Filters) appendTo(m network.Model) { m.(*vgg.Model).AppendInt16(f.Write, f.Bias) }
