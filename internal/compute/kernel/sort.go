package kernel

import (
	"slices"
	"unsafe"
)

// SortColumns is the number of columns that a Sorter sorts side by side.
const SortColumns = 32

// A Sorter sorts the columns of a matrix of uint16 by a bitonic network, three
// of whose stages fit one pass that sorts eight rows at a time.
type Sorter struct {
	rows   int
	passes []sortPass
}

type sortPass struct {
	network sortNetwork
	offsets []uint32 // of rows in bytes, eight to a group
}

// A sortNetwork does only the comparisons that its eight rows can still need.
type sortNetwork func(values, offsets unsafe.Pointer, groups int)

// NewSorter plans for a number of rows that is a power of two, at least 8.
func NewSorter(rows int) *Sorter {
	s := &Sorter{rows: rows}
	s.pass(sortEightsAsm, 0, 1, 0)
	for run := 16; run <= rows; run *= 2 {
		// Merging two sorted halves starts by comparing them mirrored.
		stride := run / 8
		s.pass(mergeEightsAsm, run/2, stride, stride-1)
		for ; stride > 1; stride /= 8 {
			finish := map[int]sortNetwork{2: finishTwosAsm, 4: finishFoursAsm, 8: finishEightsAsm}[min(stride, 8)]
			s.pass(finish, 0, max(1, stride/8), 0)
		}
	}
	return s
}

// pass groups rows that lie stride apart. A row that has the bit upper set
// gives way to the one whose bits in mirror are flipped.
func (s *Sorter) pass(network sortNetwork, upper, stride, mirror int) {
	var offsets []uint32
	for first := range s.rows {
		if first/stride%8 != 0 {
			continue
		}
		for row := first; row < first+8*stride; row += stride {
			at := row
			if row&upper != 0 {
				at ^= mirror
			}
			offsets = append(offsets, uint32(2*SortColumns*at))
		}
	}
	s.passes = append(s.passes, sortPass{network, offsets})
}

// Sort puts each of the SortColumns columns of values in ascending order.
func (s *Sorter) Sort(values []uint16) {
	if !active.Plain {
		for _, pass := range s.passes {
			pass.network(span(values, s.rows*SortColumns), span(pass.offsets, 0), s.rows/8)
		}
		return
	}
	column := make([]uint16, s.rows)
	for j := range SortColumns {
		for i := range column {
			column[i] = values[i*SortColumns+j]
		}
		slices.Sort(column)
		for i, value := range column {
			values[i*SortColumns+j] = value
		}
	}
}
