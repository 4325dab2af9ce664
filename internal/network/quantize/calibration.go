package quantize

import (
	"math/rand/v2"
	"slices"
	"sync"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
)

// patchesPerPhoto is how many of a layer's positions one photo contributes.
const patchesPerPhoto = 96

// calibration records what each layer reads in real photos.
type calibration struct {
	random *rand.Rand
	// For a convolution after the first, the lower triangle of the sum of the
	// patches' outer products; for a fully connected layer, a row for each photo.
	products [vgg.NumConv]kernel.Matrix
	samples  [vgg.NumLayers]kernel.Matrix
}

func calibrate(weights []vgg.Weights, preprocess vgg.Preprocess, photos []*photo.Input, done func()) *calibration {
	c := &calibration{random: rand.New(rand.NewPCG(1, 1))}
	for i, s := range vgg.Shapes {
		if s.IsConv() {
			c.products[i] = kernel.Zeros(s.FanIn(), s.FanIn())
		} else {
			c.samples[i] = kernel.Zeros(len(photos), s.Inputs)
		}
	}
	model := vgg.NewModel(preprocess)
	model.Append(weights[:vgg.NumLayers-1]...)
	network := model.NewNetwork()
	for i, in := range photos {
		network.Start(in)
		c.record(network, i)
		done()
	}
	return c
}

// record runs one photo through the network.
func (c *calibration) record(network *vgg.Network, photo int) {
	var products sync.WaitGroup
	defer products.Wait()
	for i := 1; i < vgg.NumLayers; i++ {
		network.Next()
		if s := vgg.Shapes[i]; s.IsConv() {
			patches := c.patches(s, network.Inputs())
			products.Go(func() { kernel.GramAdd(c.products[i], patches) })
		} else {
			copy(c.samples[i].Row(photo), network.Inputs())
		}
	}
}

// patches returns a column, as [y][x][input], for each of some random positions.
func (c *calibration) patches(s vgg.Shape, inputs []float32) kernel.Matrix {
	rows := kernel.Zeros(patchesPerPhoto, s.FanIn())
	for i, position := range c.random.Perm(s.Side * s.Side)[:patchesPerPhoto] {
		for tap, to := range slices.Collect(slices.Chunk(rows.Row(i), s.Inputs)) {
			if x, y := position%s.Side+tap%3-1, position/s.Side+tap/3-1; min(x, y) >= 0 && max(x, y) < s.Side {
				copy(to, inputs[(y*s.Side+x)*s.Inputs:])
			}
		}
	}
	return kernel.Transposed(rows)
}

// patchMoments returns the second moments of what a convolution reads, as [tap][input] both ways.
func (c *calibration) patchMoments(index int) kernel.Matrix {
	if index > 0 {
		return kernel.Symmetrised(c.products[index])
	}
	// Neighbouring pixels are nearly equal in any photo, the more so in the same colour.
	moments := kernel.Shaped(slices.Repeat([]float32{1}, 27*27), 27, 27)
	for i := range moments.Data {
		if i/27%3 == i%3 {
			moments.Data[i] += 0.2
		}
	}
	return moments
}
