package components

import (
	"fmt"
	"runtime/debug"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// piece is a run of one layer's neurons. A Gram matrix is a sum over neurons,
// so each piece can be held, standardised and multiplied by itself.
type piece struct{ layer, first, size int }

func (p piece) name() string { return fmt.Sprintf("gram-%d-%d-%d", p.layer, p.first, p.size) }

// exact holds as many neurons as fit, for all images, in each pass.
type exact struct {
	Job
	passes [][]piece // each from its deepest layer to its shallowest
	width  int       // of the widest pass
}

// newExact fills passes from the last layer back. The deep layers are small, so
// one pass takes them all, and the others need only the start of the network.
func newExact(j Job) exact {
	e, room := exact{Job: j}, 0
	capacity := j.memory() / 2 / j.Images
	for layer, size := range slices.Backward(j.Sizes) {
		for size > 0 {
			if room == 0 {
				e.passes, room = append(e.passes, nil), capacity
			}
			taken, last := min(size, room), len(e.passes)-1
			size, room = size-taken, room-taken
			e.passes[last] = append(e.passes[last], piece{layer, size, taken})
			e.width = max(e.width, capacity-room)
		}
	}
	return e
}

func (e exact) needs() (memory, disk int64) {
	n := int64(e.Images)
	return 2*n*int64(e.width) + e.decompositionBytes(), 8 * n * n * int64(len(e.passes)+len(e.Sizes))
}

func (e exact) runPasses() error {
	var buffer []uint16
	for i, pieces := range e.passes {
		pieces = slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return e.work().has(p.name()) })
		if len(pieces) == 0 {
			continue
		}
		// Beside so large a buffer, the collector would let as much again pile up.
		if debug.FreeOSMemory(); buffer == nil {
			buffer = kernel.As[uint16](kernel.NewFloats((e.Images*e.width + 1) / 2))
		}
		if err := e.runPass(fmt.Sprintf("pass %d of %d", i+1, len(e.passes)), pieces, buffer); err != nil {
			return err
		}
	}
	return nil
}

func (e exact) runPass(stage string, pieces []piece, buffer []uint16) error {
	tables := make([][]uint16, len(pieces)) // [image][neuron]
	for i, p := range pieces {
		tables[i], buffer = buffer[:e.Images*p.size], buffer[e.Images*p.size:]
	}
	e.eachImage(stage, 0, e.Images, pieces[0].layer+1, func(image, layer int, values []float32) {
		if i := slices.IndexFunc(pieces, func(p piece) bool { return p.layer == layer }); i >= 0 {
			kernel.ToHalves(tables[i][image*pieces[i].size:], values[pieces[i].first:][:pieces[i].size])
		}
	})
	for i, p := range pieces {
		e.Progress(stage+", products", i, len(pieces))
		gram := e.gramOf(p.size, func(block kernel.Matrix, first int) {
			for image := range block.Rows {
				kernel.FromHalves(block.Row(image), tables[i][image*p.size+first:]) // centring removes its offset
			}
			standardise(block)
		})
		if err := save(e.work(), p.name(), gram.Data); err != nil {
			return err
		}
	}
	return nil
}

// standardise z-scores each column of a block.
func standardise(block kernel.Matrix) {
	var means, scales [blockColumns]float32
	mean, scale := means[:block.Cols], scales[:block.Cols]
	for i := range block.Rows {
		kernel.Axpy(mean, block.Row(i), 1/float32(block.Rows))
	}
	for i := range block.Rows {
		kernel.Centre(block.Row(i), scale, mean)
	}
	for k, squares := range scale {
		scale[k] = inverseDeviation(mean[k], squares, block.Rows)
	}
	for i := range block.Rows {
		kernel.ScaleEach(block.Row(i), scale)
	}
}

func (e exact) gram(layer int) (linalg.Matrix, error) {
	sum := linalg.New(e.Images, e.Images)
	for _, p := range slices.Concat(e.passes...) {
		if p.layer == layer {
			part, err := load[float64](e.work(), p.name())
			if err != nil {
				return linalg.Matrix{}, err
			}
			floats.Add(sum.Data, part)
		}
	}
	return sum, nil
}
