package pack

import (
	"sync"

	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/network/vgg"
)

// fc1 reads Channels maps of Positions values.
const (
	Channels  = 512
	Positions = 7 * 7
)

// Connections is a fully connected layer as product codes (Jégou et al. 2011).
// The inputs come in small groups, and one byte stands for a neuron's weights
// from a whole group. So nothing is ever decoded: an image takes each group's
// response to all 256 bytes, and then one look-up a byte.
type Connections struct {
	Index        int
	Bias, Scales []float32  // of each neuron
	Transform    *Transform // of fc1's inputs; fc2 has none
	Bands        []Band
	// The codes' error is taken out along a few Directions, which have a column for
	// each neuron. Errors has one for each input, of whole numbers that fit a byte.
	Directions, Errors kernel.Matrix
}

// A Transform gathers what fc1 responds to in few inputs. It takes the inputs
// x, as [channel][position], to OfChannels x OfPositions.
type Transform struct {
	OfChannels  kernel.Matrix // whole numbers that fit a byte
	OfPositions kernel.Matrix
}

// A Band holds the groups of one width. They come in blocks of kernel.LookupTables.
type Band struct {
	Neurons  int
	Codebook kernel.Matrix // a row for each input of a group, and a column for each code
	Inputs   []uint16      // as [group][input of the group]
	Gains    []float32     // by which those inputs are multiplied
	Codes    []byte        // as [block][neuron][group of the block]
}

// Code is where a neuron's byte for a group is.
func (b *Band) Code(group, neuron int) *byte {
	return &b.Codes[(group/kernel.LookupTables*b.Neurons+neuron)*kernel.LookupTables+group%kernel.LookupTables]
}

const (
	// MaxWidth is the most inputs in a group.
	MaxWidth = 32
	// Corrections is the number of Directions.
	Corrections = 4
)

// scratch is what Apply needs for one image.
type scratch struct {
	mixed, transformed [Channels * Positions]float32
	block              [kernel.LookupTables * MaxWidth]float32
	tables             kernel.Tables
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

// Apply writes the transformed inputs to dst, by way of mixed.
func (t *Transform) Apply(dst, mixed, inputs []float32) {
	asMaps := func(values []float32) kernel.Matrix { return kernel.Shaped(values, Channels, Positions) }
	clear(mixed)
	clear(dst)
	kernel.MulAdd(asMaps(mixed), t.OfChannels, asMaps(inputs))
	kernel.MulAdd(asMaps(dst), asMaps(mixed), t.OfPositions)
}

// Apply makes Connections a layer of a vgg.Model.
func (c *Connections) Apply(sums, inputs []float32) {
	s := scratchPool.Get().(*scratch)
	defer scratchPool.Put(s)
	coded := inputs
	if c.Transform != nil {
		coded = s.transformed[:]
		c.Transform.Apply(coded, s.mixed[:], inputs)
	}
	for _, band := range c.Bands {
		block, codes := kernel.Shaped(s.block[:], kernel.LookupTables, band.Codebook.Rows), band.Codes
		for first := 0; first < len(band.Inputs); first += len(block.Data) {
			for i := range block.Data {
				block.Data[i] = band.Gains[first+i] * coded[band.Inputs[first+i]]
			}
			clear(s.tables[:])
			kernel.MulAdd(kernel.Shaped(s.tables[:], kernel.LookupTables, kernel.LookupEntries), block, band.Codebook)
			s.tables.AddLookups(sums, codes)
			codes = codes[len(sums)*kernel.LookupTables:]
		}
	}
	kernel.ScaleEach(sums, c.Scales)
	for i := range c.Directions.Rows {
		kernel.Axpy(sums, c.Directions.Row(i), kernel.Dot(c.Errors.Row(i), inputs))
	}
}

func (c *Connections) appendTo(m network.Model) { m.(*vgg.Model).AppendConnections(c, c.Bias) }

type bandHeader struct{ Width, Blocks uint16 }

// Encode returns the layer's shard.
func (c *Connections) Encode() []byte {
	parts := []any{c.Bias, c.Scales, c.Directions.Data, kernel.Converted[int8](c.Errors).Data}
	if t := c.Transform; t != nil {
		parts = append(parts, kernel.Converted[int8](t.OfChannels).Data, t.OfPositions.Data)
	}
	parts = append(parts, uint16(len(c.Bands)))
	for _, band := range c.Bands {
		width := band.Codebook.Rows
		head := bandHeader{uint16(width), uint16(len(band.Inputs) / width / kernel.LookupTables)}
		parts = append(parts, head, band.Codebook.Data, band.Inputs, band.Gains, band.Codes)
	}
	return encodeShard(c.Index, parts)
}

// readConnections keeps the shard's memory.
func readConnections(r *reader, index int) layer {
	shape := vgg.Shapes[index]
	c := &Connections{Index: index, Bias: read[float32](r, shape.Channels), Scales: read[float32](r, shape.Channels)}
	c.Directions, c.Errors = readFloats(r, Corrections, shape.Channels), readBytes(r, Corrections, shape.Inputs)
	if index == vgg.NumConv {
		c.Transform = &Transform{readBytes(r, Channels, Channels), readFloats(r, Positions, Positions)}
	}
	for range r.count(MaxWidth) {
		width := r.count(MaxWidth)
		r.require(width > 0)
		groups := kernel.LookupTables * r.count(shape.Inputs/kernel.LookupTables/max(1, width))
		band := Band{
			Neurons:  shape.Channels,
			Codebook: readFloats(r, width, kernel.LookupEntries),
			Inputs:   read[uint16](r, groups*width),
			Gains:    read[float32](r, groups*width),
			Codes:    r.take(groups * shape.Channels),
		}
		for _, input := range band.Inputs {
			r.require(int(input) < shape.Inputs)
		}
		c.Bands = append(c.Bands, band)
	}
	return c
}
