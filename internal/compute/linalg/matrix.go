// Package linalg factorises large symmetric matrices on the kernel's matrix
// products. Matrices are row-major, and only the lower triangle of a symmetric
// one is read. Results do not depend on the number of cores.
package linalg

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/compute/parallel"
)

// Matrix is a row-major matrix, or a view into one.
type Matrix = kernel.Matrix64

// New returns a matrix of zeros.
func New(rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: make([]float64, rows*cols)}
}

// MulAdd adds a b to c, on all cores.
func MulAdd(c, a, b Matrix) { inStripes(kernel.MulAdd, c, a, b) }

// MulAddT adds a bᵀ to c, on all cores.
func MulAddT(c, a, b Matrix) { inStripes(kernel.MulAddT, c, a, b) }

// Product returns a b, made on all cores.
func Product[T kernel.Float](a, b kernel.Dense[T]) kernel.Dense[T] {
	return inStripes(kernel.MulAdd, kernel.Shaped(make([]T, a.Rows*b.Cols), a.Rows, b.Cols), a, b)
}

// ProductT returns a bᵀ, made on all cores.
func ProductT[T kernel.Float](a, b kernel.Dense[T]) kernel.Dense[T] {
	return inStripes(kernel.MulAddT, kernel.Shaped(make([]T, a.Rows*b.Rows), a.Rows, b.Rows), a, b)
}

// inStripes shares the rows of a product among the cores, and returns c.
func inStripes[T kernel.Float](mulAdd func(c, a, b kernel.Dense[T]), c, a, b kernel.Dense[T]) kernel.Dense[T] {
	if c.Cols > 0 && a.Cols > 0 {
		stripes(c.Rows, func(first, rows int) {
			mulAdd(c.Block(first, 0, rows, c.Cols), a.Block(first, 0, rows, a.Cols), b)
		})
	}
	return c
}

// stripeRows is tall enough to repay the kernel's packing of its right operand.
const stripeRows = 384

// stripes calls work for consecutive runs of rows, on all cores.
func stripes(rows int, work func(first, rows int)) {
	parallel.Each((rows+stripeRows-1)/stripeRows, func(i int) {
		work(i*stripeRows, min(stripeRows, rows-i*stripeRows))
	})
}
