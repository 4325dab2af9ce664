package siglip

import (
	"slices"
	"sync"

	"beholder/internal/compute/kernel"
	"beholder/internal/network"
)

// Model is the network's weights, laid out for this machine. Any number of Runners may share it.
type Model struct{ network.Stack[Block] }

// Block holds a block's linear maps.
type Block struct {
	Maps      [NumSteps]Map
	Positions []float32 // only in the first block
	// Rounded blocks give the same bits on every machine. Otherwise a difference in the
	// last place would now and then tip an 8-bit rounding, and grow.
	Rounded bool
}

// A Map is a matrix and a bias.
type Map struct {
	Weights kernel.Product
	Bias    []float32
}

// NewModel returns the network in float32.
func NewModel(w Weights) *Model {
	m := new(Model)
	for index := range NumBlocks {
		m.Push(func() *Block { return w.Block(index, kernel.PackTQuickly) })
	}
	return m
}

var stepBuffers = sync.Pool{New: func() any { return new([Hidden * Width]float32) }}

// Block returns a block in float32. layOut takes weights with a row for each output.
func (w Weights) Block(index int, layOut func(kernel.Matrix) kernel.Product) *Block {
	block, buffer := new(Block), stepBuffers.Get().(*[Hidden * Width]float32)
	defer stepBuffers.Put(buffer)
	for _, step := range Steps(index) {
		weights, bias := w.Step(index, step, buffer[:])
		if step == Embed {
			// A patch's pixels are so alike that quicker products would lose their differences.
			block.Maps[step] = Map{kernel.PackT(weights), bias}
		} else {
			block.Maps[step] = Map{layOut(weights), bias}
		}
	}
	if index == 0 {
		block.Positions = slices.Clone(w("embeddings.position_embedding.weight"))
	}
	return block
}

// Architecture describes the blocks.
func (*Model) Architecture() *network.Architecture { return Architecture }

// NewRunner returns a runner with buffers of its own.
func (m *Model) NewRunner() network.Runner { return NewRunner(m) }

func (m Map) apply(dst, src kernel.Matrix) {
	m.Weights.Mul(dst, src)
	for i := range dst.Rows {
		kernel.Axpy(dst.Row(i), m.Bias, 1)
	}
}
