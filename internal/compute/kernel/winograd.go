package kernel

import (
	"slices"
	"unsafe"

	"beholder/internal/compute/kernel/winograd"
)

// Winograd transforms along one axis of a tile. Filters and inputs are spread to
// Points values each, whose products are collected into Outputs values.
type Winograd struct {
	Outputs, Points                  int
	input, filter, output, rectified transform
}

// The larger tile saves a seventh of the products, and errs three times as much.
var (
	Winograd4 = newWinograd(winograd.Four, spreadInput4Asm, spreadFilter4Asm, collect4Asm, collectRectified4Asm)
	Winograd7 = newWinograd(winograd.Seven, spreadInput7Asm, spreadFilter7Asm, collect7Asm, collectRectified7Asm)
)

type lineRoutine = func(
	dst, src, bias, factors unsafe.Pointer,
	dstStep, dstNext, srcStep, srcNext int, // as in Lines, but in bytes
	vectors, groups int,
)

func newWinograd(s winograd.Scheme, input, filter, output, rectified lineRoutine) *Winograd {
	of := func(matrix [][]float64, routine lineRoutine) transform {
		t := transform{rows: len(matrix), columns: len(matrix[0]), routine: routine}
		for _, factor := range slices.Concat(matrix...) {
			t.factors = append(t.factors, slices.Repeat([]float32{float32(factor)}, 16)...)
		}
		return t
	}
	return &Winograd{
		len(s.Output), len(s.Input),
		of(s.Input, input), of(s.Filter, filter), of(s.Output, output), of(s.Output, rectified),
	}
}

// Mirrored returns transforms that take the same spread filters as w, but apply
// each filter back to front, as a gradient needs: they read inputs and write
// outputs from the last line to the first.
func (w *Winograd) Mirrored() *Winograd {
	m := *w
	m.input.reverseSrc, m.output.reverseDst, m.rectified.reverseDst = true, true, true
	return &m
}

// Lines are groups of equally spaced runs of values: line i of group g starts
// at Data[g*Next+i*Step]. A transform mixes the lines of each group, value by
// value. Lines are n long, a multiple of 16.
type Lines struct {
	Data       []float32
	Step, Next int
}

// walk checks that l is long enough, and returns the place of the line to take
// first and the step to the next.
func (l Lines) walk(lines, n, groups int, reverse bool) (first, step int) {
	span(l.Data, (groups-1)*l.Next+(lines-1)*l.Step+n)
	if reverse {
		return (lines - 1) * l.Step, -l.Step
	}
	return 0, l.Step
}

// SpreadInput transforms Points lines of input into as many.
func (w *Winograd) SpreadInput(dst, src Lines, n, groups int) {
	w.input.apply(dst, src, nil, n, groups)
}

// SpreadFilter transforms a filter's three lines into Points lines.
func (w *Winograd) SpreadFilter(dst, src Lines, n, groups int) {
	w.filter.apply(dst, src, nil, n, groups)
}

// PackFilters takes a column for each filter, whose three taps are the thirds of its rows.
// It returns the matrix of each point.
func (w *Winograd) PackFilters(filters Matrix) (points []*Packed) {
	n := len(filters.Data) / 3
	spread := make([]float32, w.Points*n)
	w.SpreadFilter(Lines{Data: spread, Step: n}, Lines{Data: filters.Data, Step: n}, n, 1)
	for point := range slices.Chunk(spread, n) {
		points = append(points, Pack(Shaped(point, filters.Rows/3, filters.Cols)))
	}
	return points
}

// Collect transforms Points lines of products into Outputs lines.
func (w *Winograd) Collect(dst, src Lines, n, groups int) { w.output.apply(dst, src, nil, n, groups) }

// CollectRectified is Collect on lines as long as bias, followed by Rectify.
func (w *Winograd) CollectRectified(dst, src Lines, bias []float32, groups int) {
	w.rectified.apply(dst, src, bias, len(bias), groups)
}

type transform struct {
	rows, columns int
	factors       []float32 // the matrix, with each entry as wide as any vector
	routine       lineRoutine

	reverseDst, reverseSrc bool
}

func (t *transform) apply(dst, src Lines, bias []float32, n, groups int) {
	to, dstStep := dst.walk(t.rows, n, groups, t.reverseDst)
	from, srcStep := src.walk(t.columns, n, groups, t.reverseSrc)
	if !active.Plain {
		t.routine(span(dst.Data[to:], 0), span(src.Data[from:], 0), span(bias, 0), span(t.factors, 0),
			4*dstStep, 4*dst.Next, 4*srcStep, 4*src.Next, vectors(n), groups)
		return
	}
	for g := range groups {
		for i := range t.rows {
			line := dst.Data[to+g*dst.Next+i*dstStep:][:n]
			clear(line)
			for j := range t.columns {
				axpyGo(line, src.Data[from+g*src.Next+j*srcStep:], t.factors[16*(i*t.columns+j)])
			}
			if bias != nil {
				Rectify(line, bias)
			}
		}
	}
}
