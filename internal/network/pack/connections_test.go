package pack

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
)

func normals(random *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

// randomConnections has two blocks of each width.
func randomConnections(index int, widths ...int) *Connections {
	const groups = 2 * kernel.LookupTables
	random, s := rand.New(rand.NewPCG(uint64(index), 0)), vgg.Shapes[index]
	c := &Connections{Index: index, Bias: normals(random, s.Channels), Scales: normals(random, s.Channels)}
	c.Directions = kernel.Shaped(normals(random, Corrections*s.Channels), Corrections, s.Channels)
	c.Errors = kernel.Converted[float32](normalLevels(2, Corrections, s.Inputs, 1))
	if index == vgg.NumConv {
		c.Transform = &Transform{
			kernel.Converted[float32](normalLevels(1, Channels, Channels, 30)),
			kernel.Shaped(normals(random, Positions*Positions), Positions, Positions),
		}
	}
	for _, width := range widths {
		band := Band{
			Codebook: kernel.Shaped(normals(random, width*kernel.LookupEntries), width, kernel.LookupEntries),
			Gains:    normals(random, groups*width),
			Codes:    kernel.As[byte](normalLevels(uint64(width), groups, s.Channels, 90).Data),
		}
		for range band.Gains {
			band.Inputs = append(band.Inputs, uint16(random.IntN(s.Inputs)))
		}
		c.Bands = append(c.Bands, band)
	}
	return c
}

// byDefinition follows docs/pack.md, one weight at a time.
func byDefinition(c *Connections, inputs []float32) []float64 {
	sums := make([]float64, len(c.Bias))
	for _, band := range c.Bands {
		for i, input := range band.Inputs {
			x := float64(inputs[input])
			if t := c.Transform; t != nil {
				x = 0
				for j, value := range inputs {
					x += float64(t.OfChannels.Row(int(input) / 49)[j/49] * value * t.OfPositions.Row(j % 49)[input%49])
				}
			}
			group, place := i/band.Codebook.Rows, i%band.Codebook.Rows
			for neuron := range sums {
				code := band.Codes[(group/16*len(sums)+neuron)*16+group%16]
				sums[neuron] += x * float64(band.Gains[i]*band.Codebook.Row(place)[code]*c.Scales[neuron])
			}
		}
	}
	for i := range Corrections {
		amount := kernel.Dot(c.Errors.Row(i), inputs)
		for neuron, entry := range c.Directions.Row(i) {
			sums[neuron] += float64(amount * entry)
		}
	}
	return sums
}

func TestConnectionsFollowTheirDefinition(t *testing.T) {
	for index := vgg.NumConv; index < vgg.NumLayers; index++ {
		c := randomConnections(index, 1, 3, MaxWidth)
		l, err := parse(zoo.VGG16, c.Encode(), index)
		if err != nil || !slices.Equal(l.(*Connections).Bias, c.Bias) {
			t.Fatalf("error %v, or other biases", err)
		}
		inputs, got := normals(rand.New(rand.NewPCG(5, 6)), vgg.Shapes[index].Inputs), make([]float32, len(c.Bias))
		l.(*Connections).Apply(got, inputs)
		want := byDefinition(c, inputs)
		tolerance := 1e-5 * slices.Max(want)
		for i := range want {
			if !(math.Abs(float64(got[i])-want[i]) <= tolerance) {
				t.Fatalf("%s, neuron %d: %g, want %g", vgg.Shapes[index].Name, i, got[i], want[i])
			}
		}
	}
}

func TestConnectionsThatPointOutsideAreRefused(t *testing.T) {
	const index = vgg.NumLayers - 1
	c := randomConnections(index, 2)
	good := c.Encode()
	c.Bands[0].Inputs[5] = uint16(vgg.Shapes[index].Inputs)
	for name, shard := range map[string][]byte{
		"an input past the last": c.Encode(),
		"a group too wide":       randomConnections(index, MaxWidth+1).Encode(),
		"a byte missing":         good[:len(good)-1],
		"a byte too many":        append(bytes.Clone(good), 0),
	} {
		if _, err := parse(zoo.VGG16, shard, index); err == nil {
			t.Errorf("%s went unnoticed", name)
		}
	}
}

func FuzzConnections(f *testing.F) {
	f.Add(randomConnections(vgg.NumLayers-1, 2).Encode())
	f.Fuzz(func(_ *testing.T, shard []byte) {
		if l, err := parse(zoo.VGG16, shard, vgg.NumLayers-1); err == nil {
			l.(vgg.Connections).Apply(make([]float32, 4096), slices.Repeat([]float32{1}, 4096))
		}
	})
}
