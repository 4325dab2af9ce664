package kernel

import "unsafe"

const (
	// LookupTables is how many tables AddLookups reads at once. They fit the first-level cache.
	LookupTables = 16
	// LookupEntries is the length of each: an entry for every byte.
	LookupEntries = 256
)

// Tables holds LookupTables tables, one after the other.
type Tables [LookupTables * LookupEntries]float32

// AddLookups adds to each sum one entry of every table. codes has a row for each
// sum, with the byte that selects the entry of each table.
func (t *Tables) AddLookups(sums []float32, codes []byte) {
	if !active.Plain {
		addLookupsAsm(span(sums, 0), unsafe.Pointer(t), span(codes, len(sums)*LookupTables), len(sums))
		return
	}
	for i := range sums {
		var total float32
		for table, code := range (*[LookupTables]byte)(codes[i*LookupTables:]) {
			total += t[table*LookupEntries+int(code)]
		}
		sums[i] += total
	}
}
