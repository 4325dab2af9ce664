package siglip

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/photo"
)

// Runner runs a Model's blocks on one picture at a time. Its matrices have a row for each patch.
type Runner struct {
	model *Model
	next  int
	// wide holds a block's queries, keys and values, and then its hidden units.
	wide                     []float32
	channels, narrow, shares kernel.Matrix
}

// NewRunner returns a Runner with buffers of its own. Without a model, it can only Run a caller's blocks.
func NewRunner(model *Model) *Runner {
	const paddedPatches = (Patches + 15) / 16 * 16
	matrix := func(cols int) kernel.Matrix { return kernel.Shaped(kernel.NewFloats(Patches*cols), Patches, cols) }
	return &Runner{
		model: model, wide: matrix(Hidden).Data, channels: matrix(Width), narrow: matrix(Width),
		shares: matrix(paddedPatches).Block(0, 0, Patches, Patches),
	}
}

func (r *Runner) Start(in *photo.Input) {
	CutPatches(r.channels, in)
	r.next = 0
}

var noBias [Hidden]float32

func (r *Runner) Next() network.Layer {
	index := r.next
	r.next++
	hidden := r.Run(r.model.At(index), r.channels)
	kernel.Rectify(hidden, noBias[:])
	return network.Layer{Shape: Architecture.Layers[index], Index: index, Values: hidden, Output: r.channels.Data}
}

// Run adds a block's changes to channels, and returns its hidden units, until the next call. The
// first block takes what CutPatches wrote, which happens to be as long.
func (r *Runner) Run(block *Block, channels kernel.Matrix) []float32 {
	if block.Positions != nil {
		block.Maps[Embed].apply(r.narrow, channels)
		copy(channels.Data, block.Positions)
		kernel.Axpy(channels.Data, r.narrow.Data, 1)
	}

	projected, change := kernel.Shaped(r.wide, Patches, 3*Width), kernel.Shaped(r.wide, Patches, Width)
	kernel.Standardise(r.narrow, channels)
	block.Maps[Project].apply(projected, r.narrow)
	r.attend(r.narrow, projected, block.Rounded)
	block.Maps[Merge].apply(change, r.narrow)
	kernel.Axpy(channels.Data, change.Data, 1)

	hidden := kernel.Shaped(r.wide, Patches, Hidden)
	kernel.Standardise(r.narrow, channels)
	block.Maps[Expand].apply(hidden, r.narrow)
	kernel.GELU(hidden.Data)
	block.Maps[Contract].apply(r.narrow, hidden)
	kernel.Axpy(channels.Data, r.narrow.Data, 1)
	return hidden.Data
}

// attend gives each patch, head by head, a mean of all patches' values, weighted by how well their keys
// match its query.
func (r *Runner) attend(dst, projected kernel.Matrix, rounded bool) {
	if rounded {
		kernel.Shorten(projected.Data)
	}
	clear(dst.Data)
	for first := 0; first < Width; first += HeadWidth {
		part := func(index int) kernel.Matrix { return projected.Block(0, index*Width+first, Patches, HeadWidth) }
		queries, keys, values := part(0), part(1), part(2)
		clear(r.shares.Data)
		kernel.MulAddT(r.shares, queries, keys)
		kernel.Softmax(r.shares)
		if rounded {
			kernel.Shorten(r.shares.Data)
		}
		kernel.MulAdd(dst.Block(0, first, Patches, HeadWidth), r.shares, values)
	}
}

// CutPatches writes each patch's pixels to a row of dst.
func CutPatches(dst kernel.Matrix, in *photo.Input) {
	const lineLen = 3 * PatchSide
	for line := range photo.Side * side {
		y, column := line/side, line%side
		to := dst.Row(y/PatchSide*side + column)[y%PatchSide*lineLen:]
		for i, level := range in[line*lineLen:][:lineLen] {
			to[i] = float32(2*int(level)-255) / 255
		}
	}
}
