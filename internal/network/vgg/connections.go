package vgg

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/compute/parallel"
)

// floatConnections has a row for each input, so that an input of 0 costs
// nothing: nine tenths of fc1's 411 MB are never read.
type floatConnections kernel.Matrix

func newFloatConnections(w kernel.Matrix) floatConnections {
	const block = 128 // rows of w whose cache lines stay at hand
	rows := kernel.Matrix{Rows: w.Cols, Cols: w.Rows, Stride: w.Rows + skew}
	rows.Data = kernel.NewFloats(rows.Rows * rows.Stride)
	parallel.Each(w.Cols/512, func(stripe int) {
		for i, j := 0, 512*stripe; i < w.Rows; i += block {
			kernel.Transpose(rows.Block(j, i, 512, block), w.Block(i, j, block, 512))
		}
	})
	return floatConnections(rows)
}

func (c floatConnections) Apply(sums, inputs []float32) {
	for i, x := range inputs {
		if x != 0 {
			kernel.Axpy(sums, kernel.Matrix(c).Row(i), x)
		}
	}
}
