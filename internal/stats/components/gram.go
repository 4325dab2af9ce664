package components

import (
	"sync"
	"sync/atomic"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/compute/parallel"
)

const (
	// A run of columns is summed in float32, and the runs in float64.
	runColumns = 16 * blockColumns
	// gramMemory bounds the bytes of the workers' own sums.
	gramMemory = 2_000_000_000
)

// gramOf returns the lower triangle of X Xᵀ, for an X with a row for each
// image, whose columns fill supplies a block at a time.
func (j Job) gramOf(columns int, fill func(block kernel.Matrix, first int)) linalg.Matrix {
	n := j.Images
	total := linalg.New(n, n)
	var adding sync.Mutex
	runs := (columns + runColumns - 1) / runColumns
	parallel.Workers(runs, min(j.Jobs, max(1, gramMemory/(4*n*n))), func() func(int) {
		// The odd width keeps rows out of each other's cache sets.
		sum, buffer := kernel.Zeros(n, n), kernel.Zeros(n, blockColumns+16)
		addGram := newIntegerGram(n)
		return func(run int) {
			clear(sum.Data)
			for first := run * runColumns; first < min(columns, (run+1)*runColumns); first += blockColumns {
				block := buffer.Block(0, 0, n, min(blockColumns, columns-first))
				fill(block, first)
				addGram(sum, block)
			}
			adding.Lock()
			defer adding.Unlock()
			for i := range n {
				row := total.Row(i)
				for k, value := range sum.Row(i)[:i+1] {
					row[k] += float64(value)
				}
			}
		}
	})
	return total
}

// eachImage runs the first layers of images first to end-1, reporting progress.
func (j Job) eachImage(stage string, first, end, layers int, visit func(image, layer int, values []float32)) {
	var done atomic.Int64
	parallel.Workers(end-first, j.Jobs, func() func(int) {
		network := j.NewNetwork()
		return func(task int) {
			network(first+task, layers, func(layer int, values []float32) { visit(first+task, layer, values) })
			j.Progress(stage, first+int(done.Add(1)), j.Images)
		}
	})
}
