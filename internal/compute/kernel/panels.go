package kernel

import (
	"unsafe"

	"beholder/internal/compute/kernel/machine"
)

// PanelWidth is the number of float32 columns in a panel; it divides 64.
// A matrix is packed for multiplying as panels that follow each other, each
// holding all rows of that many columns.
func PanelWidth() int { return panelWidth[float32]() }

func panelWidth[T Float]() int { return active.PanelBytes() / sizeOf[T]() }

// MulPanels sets c to a b, where b is packed in panels.
func MulPanels(c, a Matrix, b []float32) {
	if active.Plain {
		for i := range c.Rows {
			clear(c.Row(i))
		}
		mulAddPanelsGo(c, a, b)
		return
	}
	runProduct(mul32Asm, active.TileRows, c, a, b, a.Cols, machine.ProductUnroll)
}

// MulAddPanels adds a b to c, where b is packed in panels.
func MulAddPanels[T Float](c, a Dense[T], b []T) {
	switch {
	case active.Plain:
		mulAddPanelsGo(c, a, b)
	case sizeOf[T]() == 4:
		runProduct(mulAdd32Asm, active.TileRows, c, a, b, a.Cols, machine.ProductUnroll)
	default:
		runProduct(mulAdd64Asm, active.TileRows, c, a, b, a.Cols, machine.ProductUnroll)
	}
}

func mulAddPanelsGo[T Float](c, a Dense[T], b []T) {
	width := panelWidth[T]()
	for i := range c.Rows {
		for j := 0; j < c.Cols; j += width {
			sums, panel := c.Row(i)[j:j+width], b[j*a.Cols:]
			for k, value := range a.Row(i) {
				axpyGo(sums, panel[k*width:], value)
			}
		}
	}
}

// A productRoutine covers each panel with tiles, from the top row down.
type productRoutine = func(
	dst, left, panels unsafe.Pointer,
	ahead unsafe.Pointer, // what to prefetch: the panel after the one in hand
	dstStep, leftStep, panelStep int, // from a row, or a panel, to the next
	aheadStep int, // how far prefetching moves on in a round
	panelCount int,
	fullTiles, shorterTiles, singleRows int, // see splitRows
	rounds, rest int, // of the shared dimension
)

func runProduct[T Float](routine productRoutine, tileRows int, c, a Dense[T], b []T, depth, unroll int) {
	size, panelStep := sizeOf[T](), a.Cols*active.PanelBytes()
	full, shorter, single := splitRows(c.Rows, tileRows)
	rounds := depth / unroll
	a.Rows = c.Rows
	// Prefetching starts at the second panel; an address past b does no harm
	// to the processor, but Go forbids making one.
	ahead := b[min(len(b)-1, panelStep/size):]
	routine(span(c.Data, c.extent()), span(a.Data, a.extent()), span(b, a.Cols*c.Cols), span(ahead, 0),
		c.Stride*size, a.Stride*size, panelStep, panelStep/max(1, rounds*(full+shorter+single)),
		whole(c.Cols, panelWidth[T]()), full, shorter, single, rounds, depth%unroll)
}

// splitRows covers rows with tiles of the given height, of one less, and of 1.
func splitRows(rows, height int) (full, shorter, single int) {
	tiles := (rows + height - 1) / height
	if shorter = tiles*height - rows; shorter <= tiles {
		return tiles - shorter, shorter, 0
	}
	return rows / height, 0, rows % height
}
