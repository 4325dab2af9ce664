package kernel

import (
	"math"
	"math/bits"
	"unsafe"
)

// SumAndKeep adds each column of values to the first row of sums, and its
// squares to the second. It copies the values above 0 to kept, which is as long
// as values, in any order, and returns their number. No value is negative. Rows
// are a multiple of 16 long, and values has a multiple of 4 of them.
func SumAndKeep(sums, kept, values []float32) int {
	n, count := whole(len(sums), 2), 0
	if !active.Plain {
		var end uint32 // the lower half of an address
		start, orders := span(kept, len(values)), &chooseOrders[min(1, active.VectorBytes/32)]
		sumAndKeepAsm(span(sums, 0), start, onStack(&end), span(values, 0), unsafe.Pointer(orders),
			4*n, vectors(n), whole(len(values), 4*n))
		return int(end-uint32(uintptr(start))) / 4
	}
	for i, x := range values {
		sums[i%n] += x
		sums[n+i%n] += x * x
		if x > 0 {
			kept[count] = x
			count++
		}
	}
	return count
}

// chooseOrders holds, for each choice of lanes, the shuffle that brings them to
// the front. That of four lanes lists bytes, and is followed by their
// number; that of eight lists lanes. AVX-512 needs neither.
var chooseOrders = func() (orders [2][256][32]uint8) {
	for choice := range 256 {
		for rest, place := uint(choice), 0; rest != 0; rest, place = rest&(rest-1), place+4 {
			lane := uint8(bits.TrailingZeros(rest))
			copy(orders[0][choice][place:], []uint8{4 * lane, 4*lane + 1, 4*lane + 2, 4*lane + 3})
			orders[1][choice][place] = lane
		}
		orders[0][choice][16] = uint8(4 * bits.OnesCount(uint(choice)))
	}
	return orders
}()

// Bin returns the upper half of a float's bits, which makes 128 bins an octave.
func Bin(x float32) int { return int(math.Float32bits(x) >> 16) }

// scalarRound is the number of values that the routines below take at a time.
const scalarRound = 16

// A Histogram counts and sums the values in each Bin, up to four million. An
// entry is the sum of the values' bits, plus tallyUnit for each, so that one
// addition does both.
type Histogram [1 << 16]uint64

const tallyUnit = 1 << 42

// Add enters the values.
func (h *Histogram) Add(values []float32) {
	if !active.Plain {
		rounds, unit := len(values)/scalarRound, uint64(tallyUnit)
		tallyAsm(unsafe.Pointer(h), span(values, 0), int(unit), rounds)
		values = values[rounds*scalarRound:]
	}
	for _, x := range values {
		h[Bin(x)] += tallyUnit + uint64(math.Float32bits(x))
	}
}

// Take empties a bin that is in use, and returns its values' number and mean.
func (h *Histogram) Take(bin int) (count int, mean float64) {
	lowest := uint32(bin) << 16
	each := tallyUnit + uint64(lowest)
	n, above := h[bin]/each, h[bin]%each
	h[bin] = 0
	// Within a bin, a float grows in proportion to its bits.
	low := float64(math.Float32frombits(lowest))
	step := float64(math.Float32frombits(lowest+1)) - low
	return int(n), low + step*float64(above)/float64(n)
}

// A BinTable has an entry for each Bin.
type BinTable [1 << 16]int32

// Sum sets sums[i] to the sum of the entries for the values in row i. Rows are
// a multiple of 16 long.
func (t *BinTable) Sum(sums []int32, values []float32) {
	n := whole(len(values), len(sums))
	if !active.Plain {
		sumEntriesAsm(span(sums, 0), unsafe.Pointer(t), span(values, 0), whole(n, scalarRound), len(sums))
		return
	}
	clear(sums)
	for i, x := range values {
		sums[i/n] += t[Bin(x)]
	}
}
