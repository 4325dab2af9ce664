package main

import "beholder/internal/compute/kernel/machine"

// product describes one variant of the matrix product dst = left x right, where right is
// packed in panels of one tile's width.
type product struct {
	size       int  // bytes of one element, pair or quad
	pairs      bool // 16-bit operands; each row of left and each panel end in their scales
	quads      bool // 8-bit operands, which end likewise, and then in what takes out the rows' zeros
	thirds     bool // floats, of which two in three are crossed; they end as crossed pairs do
	accumulate bool // add to dst
}

// The arguments are explained at kernel's productRoutine.
func init() {
	const ints = "dstStep leftStep panelStep aheadStep panelCount fullTiles shorterTiles singleRows rounds rest"
	for name, p := range map[string]product{
		"mul32":         {size: 4},
		"mul16":         {size: 4, pairs: true},
		"mul8":          {size: 4, quads: true},
		"mulAdd32":      {size: 4, accumulate: true},
		"mulCrossed":    {size: 4, thirds: true},
		"mulAddCrossed": {size: 4, thirds: true, accumulate: true},
		"mulAdd64":      {size: 8, accumulate: true},
	} {
		define(name, "dst left panels ahead", ints, p.write)
	}
}

// Rows are covered by tiles of full height and of one row less, so that no
// thin tile is left over unless there are very few rows.
func (p product) write(b *builder) {
	if p.quads && !b.Quads || p.thirds && b.VectorBytes < 64 { // these are never called
		return
	}
	rows := b.TileRows
	if p.pairs {
		rows = b.PairRows
	} else if p.thirds {
		rows--
	}
	ahead := b.get("ahead")
	b.loop("panelCount", func() {
		dst, left := b.get("dst"), b.get("left")
		b.loop("fullTiles", func() { p.tile(b, rows, dst, left, ahead) })
		b.loop("shorterTiles", func() { p.tile(b, rows-1, dst, left, ahead) })
		b.loop("singleRows", func() { p.tile(b, 1, dst, left, ahead) })
		b.advanceArg(b.PanelBytes(), "dst")
		b.advanceArg("panelStep", "panels")
	})
}

// tile is the registers of some rows of one panel.
type tile struct {
	*builder
	lines   []reg // of left
	panel   reg
	sums    [][]vec // row by row
	weights []vec
	value   vec
}

func (t tile) loadRow(dst []vec, k int) {
	for j, w := range dst {
		t.load(w, t.panel, k*t.PanelBytes()+j*t.VectorBytes)
	}
}

// tile computes rows of one panel and leaves dst and left at the next row.
func (p product) tile(b *builder, rows int, dst, left, ahead reg) {
	t := tile{builder: b}
	t.lines = many(rows, func() reg {
		line := b.get(left)
		b.add(left, "leftStep")
		return line
	})
	t.panel = b.get("panels")
	regsPerSum, unroll, steps, leastTiles := 1, machine.ProductUnroll, p.steps, 3
	if p.pairs {
		regsPerSum = b.PairRegs
	}
	if p.pairs && b.Crossed {
		unroll, steps = b.VectorBytes/2, crossedSteps // the words of one round of roundToInt16
	}
	if p.thirds {
		unroll, steps, leastTiles = machine.CrossedUnroll, p.thirdSteps, 24
	}
	t.sums = many(rows*b.Across, func() []vec { return many(regsPerSum, b.zero) })
	t.weights, t.value = many(b.Across, b.vec), b.vec()
	advance := func(n int) {
		steps(t, n)
		b.advance(n*t.PanelBytes(), t.panel)
		b.advance(n*p.size, t.lines...)
	}
	b.loop("rounds", func() {
		// The tiles of one panel fetch the next one between them.
		for offset := 0; offset < unroll*t.PanelBytes()/leastTiles; offset += 64 {
			b.prefetch(ahead, offset)
		}
		b.add(ahead, "aheadStep")
		advance(unroll)
	})
	if p.pairs || p.quads || p.thirds {
		t.toFloats(p)
	} else {
		b.loop("rest", func() { advance(1) })
	}
	for i := range t.lines {
		for j := range b.Across {
			sum := t.sums[i*b.Across+j][0]
			if p.accumulate {
				b.load(t.value, dst, j*b.VectorBytes)
				b.binary(floats[p.size].add, sum, sum, t.value)
			}
			b.store(dst, j*b.VectorBytes, sum)
		}
		b.add(dst, "dstStep")
	}
}

func (p product) steps(t tile, n int) {
	for k := range n {
		p.step(t, k)
	}
}

func (p product) step(t tile, k int) {
	t.loadRow(t.weights, k)
	for i, line := range t.lines {
		t.splat(p.size, t.value, line, k*p.size)
		for j, w := range t.weights {
			switch sum := t.sums[i*t.Across+j]; {
			case p.pairs:
				t.mulAddPairs(sum, t.value, w)
			case p.quads:
				t.mulAddQuads(sum[0], t.value, w)
			default:
				t.mulAdd(p.size, sum[0], t.value, w)
			}
		}
	}
}

// crossedSteps takes steps k and k + n/2 together, as (a + B)(A + b). Tiles are
// two vectors across; this order of instructions is the fastest by 4%.
func crossedSteps(t tile, n int) {
	later, laterValue, left, right := many(t.Across, t.vec), t.vec(), t.vec(), t.vec()
	for k := range n / 2 {
		t.loadRow(t.weights, k)
		t.loadRow(later, k+n/2)
		for i, line := range t.lines {
			t.splat(4, t.value, line, 4*k)
			t.splat(4, laterValue, line, 4*(k+n/2))
			t.binary(addI16, left, t.value, later[0])
			t.binary(addI16, t.value, t.value, later[1])
			t.binary(addI16, right, laterValue, t.weights[0])
			t.binary(addI16, laterValue, laterValue, t.weights[1])
			t.dotPairs(left, left, right)
			t.dotPairs(t.value, t.value, laterValue)
			for j, product := range []vec{left, t.value} {
				sum := t.sums[2*i+j][0]
				t.binary(addI32, sum, sum, product)
			}
		}
	}
}

// thirdSteps keeps two adders and two multipliers busy at once.
func (p product) thirdSteps(t tile, n int) {
	later, laterValue, left, right := many(t.Across, t.vec), t.vec(), t.vec(), t.vec()
	for k := 0; k < n; k += 3 {
		t.loadRow(t.weights, k)
		t.loadRow(later, k+1)
		for i, line := range t.lines {
			t.splat(4, t.value, line, 4*k)
			t.splat(4, laterValue, line, 4*(k+1))
			for j := range t.Across {
				t.binary(addF32, left, t.value, later[j])
				t.binary(addF32, right, laterValue, t.weights[j])
				t.mulAdd(4, t.sums[i*t.Across+j][0], left, right)
			}
		}
		p.step(t, k+2)
	}
}

// toFloats applies the words that end each row of left and each column of the panel.
func (t tile) toFloats(p product) {
	each := func(word int, apply func(sum, column vec)) {
		t.loadRow(t.weights, word)
		for i, line := range t.lines {
			t.splat(4, t.value, line, 4*word)
			for j, column := range t.weights {
				apply(t.sums[i*t.Across+j][0], column)
			}
		}
	}
	both := func(o op) func(sum, column vec) {
		return func(sum, column vec) {
			t.binary(o, sum, sum, column)
			t.binary(o, sum, sum, t.value)
		}
	}
	if p.thirds {
		each(1, both(subF32))
		each(0, both(mulF32))
		return
	}
	if p.quads {
		excess := t.vec()
		each(1, func(sum, column vec) {
			t.binary(mulI32, excess, column, t.value)
			t.binary(subI32, sum, sum, excess)
		})
	} else if t.Crossed {
		each(1, both(subI32))
	}
	for _, sum := range t.sums {
		if p.pairs {
			t.foldPairs(sum)
		}
		t.unary(toF32, sum[0], sum[0])
	}
	each(0, both(mulF32))
}
