package kernel

import "math"

// A sort key is a float of 16 bits: 5 of exponent, counted down from the largest
// value, and 11 of mantissa. Values too small for that are all alike.
const (
	keyShift    = 12
	keyExponent = 64 << 23 // makes a key's bits a normal float again
)

// SortKeys writes the keys of low[i] and high[i] side by side. No value is
// negative or has a greater exponent than largest, and
// there is a multiple of 16 of each.
func SortKeys(keys []uint16, low, high []float32, largest float32) {
	floor := max(0, int32(math.Float32bits(largest)>>23)-31) << 23
	if !active.Plain {
		rounds := whole(len(low), 16)
		sortKeysAsm(span(keys, 2*len(low)), span(low, 0), span(high, len(low)), onStack(&floor), rounds)
		return
	}
	for i := range low {
		for half, x := range [2]float32{low[i], high[i]} {
			keys[2*i+half] = uint16(max(0, int32(math.Float32bits(x))-floor) >> keyShift)
		}
	}
}

// KeyGinis writes the Gini index of each of the SortColumns sorted columns of
// keys: first of the even columns, then of the odd ones.
func KeyGinis(ginis *[SortColumns]float32, keys []uint16) {
	rows := whole(len(keys), SortColumns)
	n := float32(rows)
	if !active.Plain {
		keyGinisAsm(onStack(ginis), span(keys, 0), onStack(&n), rows)
		return
	}
	for j := range SortColumns {
		// The running totals count the value of rank r, from 1, n+1-r times.
		var total, running float32
		for i := range rows {
			total += math.Float32frombits(uint32(keys[i*SortColumns+j])<<keyShift | keyExponent)
			running += total
		}
		ginis[j%2*SortColumns/2+j/2] = (1 - 2*running/total + n) / n
	}
}
