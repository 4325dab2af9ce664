package pack

import (
	"math"

	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/network/siglip"
)

// Block is one of SigLIP's blocks, quantized.
type Block struct {
	Index     int
	Maps      [siglip.NumSteps]Map
	Positions []float32 // only in the first block
}

// Map is a quantized linear map. It takes each input, less its mean and times its factor,
// and gives each output a sum of those times levels, times its step, plus its bias.
type Map struct {
	Means, Factors []float32 // as Shortened leaves them
	Steps, Bias    []float32
	// Levels are equal bands of rows, one row for each output. Each band has a dictionary of its own.
	Levels []*Levels
}

// Unpacked returns the map as it will run.
func (m Map) Unpacked() siglip.Map {
	rows, row := len(m.Steps)/len(m.Levels), rowPool.Get().(*rowBuffer)
	defer rowPool.Put(row)
	levels := func(output int) []int8 {
		m.Levels[output/rows].expand(row[:], output%rows)
		return row[:]
	}
	return siglip.Map{Weights: kernel.PackInt8(m.Means, m.Factors, m.Steps, levels), Bias: m.Bias}
}

// Shortened returns values as a shard stores them, in bfloat16.
func Shortened(values []float32) []float32 { return fromBfloat16(toBfloat16(values)) }

func toBfloat16(values []float32) []uint16 {
	halves := make([]uint16, len(values))
	for i, value := range values {
		halves[i] = uint16((math.Float32bits(value) + 0x8000) >> 16)
	}
	return halves
}

func fromBfloat16(halves []uint16) []float32 {
	values := make([]float32, len(halves))
	for i, half := range halves {
		values[i] = math.Float32frombits(uint32(half) << 16)
	}
	return values
}

// Encode returns the block's shard.
func (b *Block) Encode() []byte {
	parts := []any{toBfloat16(b.Positions)}
	for _, step := range siglip.Steps(b.Index) {
		m := b.Maps[step]
		parts = append(parts, toBfloat16(m.Means), toBfloat16(m.Factors), m.Steps, m.Bias, uint16(len(m.Levels)))
		for _, band := range m.Levels {
			parts = append(parts, band.stored)
		}
	}
	return encodeShard(b.Index, parts)
}

func readBlock(r *reader, index int) layer {
	b, shortened := &Block{Index: index}, func(n int) []float32 { return fromBfloat16(read[uint16](r, n)) }
	if index == 0 {
		b.Positions = shortened(siglip.Patches * siglip.Width)
	}
	for _, step := range siglip.Steps(index) {
		in, out, m := step.Inputs(), step.Outputs(), &b.Maps[step]
		*m = Map{shortened(in), shortened(in), read[float32](r, out), read[float32](r, out), nil}
		bands := r.count(out / siglip.Width)
		r.require(bands > 0 && out%bands == 0)
		for range bands {
			m.Levels = append(m.Levels, readLevels(r, out/bands))
		}
	}
	return b
}

func (b *Block) unpacked() *siglip.Block {
	block := &siglip.Block{Positions: b.Positions, Rounded: true}
	for _, step := range siglip.Steps(b.Index) {
		block.Maps[step] = b.Maps[step].Unpacked()
	}
	return block
}

func (b *Block) appendTo(m network.Model) { m.(*siglip.Model).Push(b.unpacked) }
