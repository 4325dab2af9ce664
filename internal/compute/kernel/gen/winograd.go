package main

import "beholder/internal/compute/kernel/winograd"

// Steps lead from a line to the next of its group, and Nexts from a group to the next.
func init() {
	const ints = "dstStep dstNext srcStep srcNext vectors groups"
	for _, s := range []winograd.Scheme{winograd.Four, winograd.Seven} {
		for name, t := range map[string]lineTransform{
			"spreadInput":      {s.Input, s.Pairs, (*mixer).spread, false},
			"spreadFilter":     {s.Filter, s.Pairs, (*mixer).spread, false},
			"collect":          {s.Output, s.Pairs, (*mixer).collect, false},
			"collectRectified": {s.Output, s.Pairs, (*mixer).collect, true},
		} {
			define(numbered(name, len(s.Output)), "dst src bias factors", ints, t.write)
		}
	}
}

// nextTile is about how many bytes on a line goes next. Batches outgrow the
// second-level cache, in more streams than a processor foresees.
const nextTile = 512

// A lineTransform applies a matrix to one vector of each line at a time.
type lineTransform struct {
	matrix    [][]float64
	pairs     int                           // of opposite points
	mix       func(m *mixer, put func(vec)) // hands the output lines to put, in order
	rectified bool
}

func (t lineTransform) write(b *builder) {
	var zero, shift vec
	if t.rectified {
		zero, shift = b.zero(), b.vec()
	}
	m := &mixer{b, t, many(len(t.matrix[0]), b.vec), b.vec(), b.vec(), b.vec(), b.get("factors")}
	dstGroup, srcGroup, dstStep, srcStep := b.get("dst"), b.get("src"), b.get("dstStep"), b.get("srcStep")
	b.loop("groups", func() {
		dst, src, bias := b.get(dstGroup), b.get(srcGroup), b.get("bias")
		b.loop("vectors", func() {
			line := b.get(src)
			for _, v := range m.in {
				b.load(v, line, 0)
				b.prefetch(line, nextTile)
				b.add(line, srcStep)
			}
			if t.rectified {
				b.load(shift, bias, 0)
				b.advance(b.VectorBytes, bias)
			}
			b.move(line, dst)
			t.mix(m, func(v vec) {
				if t.rectified {
					b.rectify(v, shift, zero)
				}
				b.store(line, 0, v)
				b.prefetch(line, nextTile)
				b.add(line, dstStep)
			})
			b.advance(b.VectorBytes, dst, src)
		})
		b.add(dstGroup, "dstNext")
		b.add(srcGroup, "srcNext")
	})
}

// rectify adds bias and clips at 0. Compared as integers, -0 becomes 0 too.
func (b *builder) rectify(v, bias, zero vec) {
	b.binary(addF32, v, v, bias)
	b.binary(maxI32, v, v, zero)
}

// mixer writes sums of vectors times a matrix's entries. Those are too many for
// the registers, so they come from a table that has each 16 times over.
type mixer struct {
	*builder
	lineTransform
	in             []vec
	even, odd, out vec
	table          reg
}

// factor loads an entry of the matrix into out.
func (m *mixer) factor(row, column int) vec {
	m.load(m.out, m.table, 64*(row*len(m.in)+column))
	return m.out
}

// sum returns a register with part of a row times the inputs. That is dst,
// unless the sum is just one input.
func (m *mixer) sum(dst vec, row int, columns []int) vec {
	var whole []vec
	started := false
	for _, column := range columns {
		switch entry := float32(m.matrix[row][column]); {
		case entry == 0:
		case entry == 1:
			whole = append(whole, m.in[column])
		case started:
			m.mulAdd(4, dst, m.in[column], m.factor(row, column))
		default:
			m.binary(mulF32, dst, m.in[column], m.factor(row, column))
			started = true
		}
	}
	total := dst
	if !started {
		total, whole = whole[0], whole[1:]
	}
	for _, v := range whole {
		m.binary(addF32, dst, total, v)
		total = dst
	}
	return total
}

// paired tells whether a point is the first of two opposite ones, or the second.
func (m *mixer) paired(point int) (first, second bool) {
	inside := point >= 1 && point <= 2*m.pairs
	return inside && point%2 == 1, inside && point%2 == 0
}

func (m *mixer) columns(keep func(column int) bool) (columns []int) {
	for column := range m.in {
		if keep(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// spread has a row for each point. Those of opposite points differ only in the
// signs of their odd columns, so they share two half sums.
func (m *mixer) spread(put func(vec)) {
	for point := range m.matrix {
		switch first, second := m.paired(point); {
		case first:
			even := m.sum(m.even, point, m.columns(func(c int) bool { return c%2 == 0 }))
			odd := m.sum(m.odd, point, m.columns(func(c int) bool { return c%2 == 1 }))
			for _, o := range []op{addF32, subF32} {
				m.binary(o, m.out, even, odd)
				put(m.out)
			}
		case !second:
			put(m.sum(m.even, point, m.columns(func(int) bool { return true })))
		}
	}
}

// collect has a column for each point. Even rows need only the sums of
// opposite points, and odd rows their differences.
func (m *mixer) collect(put func(vec)) {
	for point := 1; point < 2*m.pairs; point += 2 {
		m.binary(subF32, m.odd, m.in[point], m.in[point+1])
		m.binary(addF32, m.in[point+1], m.in[point], m.in[point+1])
		m.in[point], m.odd = m.odd, m.in[point]
	}
	for row := range m.matrix {
		put(m.sum(m.even, row, m.columns(func(point int) bool {
			difference, sum := m.paired(point)
			return row%2 == 0 && !difference || row%2 == 1 && !sum
		})))
	}
}
