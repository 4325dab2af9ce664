package mixed

import (
	"encoding/binary"
	"math"
	"slices"
)

// pool holds the blocks of a linear model that differ only in their answers, such as raters who saw the same
// pictures. A rotation (Helmert's) turns them into their mean, and into departures from it on which no kept effect
// or coefficient bears. The likelihood is the same, and thousands of such blocks cost little more than one.
type pool struct {
	mean    [][]entry // the first block's rows, with the mean answers so far
	members float64
}

// pools are known by their rows without the answers, with the absorbed effects numbered from the block's first.
type pools map[string]*pool

// add rewrites a block as its departure from the mean, unless it is the first of its pool.
func (ps pools) add(block [][]entry, absorbed int) {
	first := slices.MinFunc(block[0], func(a, b entry) int { return a.column - b.column }).column
	key := make([]byte, 0, 12*len(block)*len(block[0]))
	for _, row := range block {
		for _, e := range row[:len(row)-1] {
			if e.column < absorbed {
				e.column -= first
			}
			key = binary.LittleEndian.AppendUint32(key, uint32(e.column))
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(e.value))
		}
	}
	p := ps[string(key)]
	if p == nil {
		ps[string(key)] = &pool{block, 1}
		return
	}
	p.members++
	for i, row := range block {
		answer, mean := row[len(row)-1], &p.mean[i][len(row)-1].value
		departure := answer.value - *mean
		*mean += departure / p.members
		own := slices.DeleteFunc(row, func(e entry) bool { return e.column >= absorbed })
		block[i] = append(own, entry{answer.column, departure * math.Sqrt(1-1/p.members)})
	}
}

// weighMeans ends the rotation, by making each pool's first block stand for all its members.
func (ps pools) weighMeans(absorbed int) {
	for _, p := range ps {
		for _, row := range p.mean {
			for i, e := range row {
				if e.column >= absorbed {
					row[i].value *= math.Sqrt(p.members)
				}
			}
		}
	}
}
