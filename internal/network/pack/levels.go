package pack

import (
	"sync"

	"beholder/internal/compute/kernel"
)

// Levels is a matrix of small whole numbers, compressed. Its rows are expanded one at a time, as they are needed.
type Levels struct {
	stored  []byte  // as a shard holds them
	starts  []int32 // of each row in words, and the end
	phrases kernel.Phrases
	words   []byte
}

// maxRowWords is a word for each level of the longest row.
const maxRowWords = 9 * 512

// Compress codes a matrix with a dictionary of its own.
func Compress(m kernel.Dense[int8]) *Levels {
	code, sizes := trainCode(m), make([]uint16, m.Rows)
	var words []byte
	for i := range sizes {
		before := len(words)
		words = code.appendRow(words, m.Row(i))
		sizes[i] = uint16(len(words) - before)
	}
	return readLevels(&reader{rest: encode(sizes, code.dictionary(), words)}, m.Rows)
}

// readLevels keeps the shard's memory.
func readLevels(r *reader, rows int) *Levels {
	l := &Levels{stored: r.rest, starts: make([]int32, rows+1)}
	for i, size := range read[uint16](r, rows) {
		r.require(size%3 == 0 && size/3*2 <= maxRowWords)
		l.starts[i+1] = l.starts[i] + int32(size)
	}
	readPhrases(r, &l.phrases)
	l.words = r.take(int(l.starts[rows]))
	l.stored = l.stored[:len(l.stored)-len(r.rest)]
	return l
}

// readPhrases takes each phrase as a byte and then its new levels. The byte's
// upper half counts the levels that it shares with the phrase before, which in
// version 1 are none, and its lower half the new ones.
func readPhrases(r *reader, phrases *kernel.Phrases) {
	var spelt [2 * kernel.MaxPhrase]byte
	for i := range phrases {
		head := r.take(1)
		if r.damaged {
			return
		}
		shared := int(head[0] >> 4)
		length := shared + copy(spelt[shared:], r.take(int(head[0]&15)))
		r.require(length <= kernel.MaxPhrase)
		phrases[i].Levels, phrases[i].Len = [kernel.MaxPhrase]int8(kernel.As[int8](spelt[:])), uint8(length)
	}
}

// A rowBuffer holds a row, and after it whatever the most words spell, even damaged ones.
type rowBuffer [maxRowWords*(1+kernel.MaxPhrase) + 1]int8

var rowPool = sync.Pool{New: func() any { return new(rowBuffer) }}

// expand writes row i to dst, and some rubbish after it.
func (l *Levels) expand(dst []int8, i int) { l.phrases.Expand(dst, l.words[l.starts[i]:l.starts[i+1]]) }
