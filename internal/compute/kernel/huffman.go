package kernel

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// A symbol is all that a JPEG's Huffman code says, taken together with the bit
// after it, which is the sign of its value.
type symbol struct {
	length uint8  // of the code and the value; 0 if the code is long
	skip   uint8  // coefficients on from the last one
	offset uint16 // from those bits to the value; or where the long code's table is
}

// A symbol is found by its first shortBits, or for about 1% of a photo's, by longBits more.
const shortBits, longBits = 11, 6

// Both of these skips end a block. Only the second leads to a place with its own bit set.
const endOfBlock, noSuchCode = 64, 128

// A HuffmanTable decodes either the first coefficient of blocks or all the others.
type HuffmanTable struct{ symbols []symbol }

// NewHuffmanTable takes the number of codes of 1 to 16 bits, and the value of
// each code in order. It returns nil if there cannot be such codes.
func NewHuffmanTable(counts *[16]uint8, values []uint8, isAC bool) *HuffmanTable {
	if len(values) > 256 {
		return nil
	}
	t := &HuffmanTable{unknownSymbols(1 << shortBits)}
	code := 0
	for i, count := range counts {
		length := i + 1
		if int(count) > len(values) || code+int(count) > 1<<length {
			return nil
		}
		for _, value := range values[:count] {
			t.define(code, length, value, isAC)
			code++
		}
		values, code = values[count:], code<<1
	}
	return t
}

func unknownSymbols(n int) []symbol { return slices.Repeat([]symbol{{length: 1, skip: noSuchCode}}, n) }

func (t *HuffmanTable) define(code, length int, value uint8, isAC bool) {
	zeros, size := value>>4, int(value&15)
	s := symbol{uint8(length + size), zeros + 1, uint16(-code << size)}
	switch {
	case !isAC && zeros > 0:
		return
	case !isAC:
		s.skip = 0
	case size == 0 && zeros < 15:
		s.skip = endOfBlock
	}
	t.fill(code<<1|1, length+1, s)
	s.offset -= 1<<size - 1 // a value whose top bit is clear stands for a negative one
	t.fill(code<<1, length+1, s)
}

// fill sets every entry whose bits begin with the given ones.
func (t *HuffmanTable) fill(bits, length int, s symbol) {
	start, spare := 0, shortBits-length
	if spare < 0 {
		prefix := bits >> -spare
		if t.symbols[prefix].length != 0 {
			t.symbols[prefix] = symbol{offset: uint16(len(t.symbols))}
			t.symbols = append(t.symbols, unknownSymbols(1<<longBits)...)
		}
		start, bits, spare = int(t.symbols[prefix].offset), bits-prefix<<-spare, spare+longBits
	}
	entries := t.symbols[start+bits<<spare:][:1<<spare]
	for i := range entries {
		entries[i] = s
	}
}

// A BlockSlot says how to read a block and where to put it.
type BlockSlot struct {
	dc, ac        *symbol
	block, lastDC *int16
}

// Slot names one block of the batch. Its first coefficient is coded as a change to lastDC.
func (batch *BlockBatch) Slot(block int, dc, ac *HuffmanTable, lastDC *int16) BlockSlot {
	return BlockSlot{&dc.symbols[0], &ac.symbols[0], &batch.lines[0][block][0], lastDC}
}

// BlockReach is the bytes that ReadBlocks may touch for so many blocks, from the one that it starts in.
// A block is at most 64 symbols of 31 bits, and the routine loads two words ahead.
func BlockReach(blocks int) int { return 64*31/8*blocks + 17 }

// ReadBlocks decodes a block into each slot, from data without stuffed bytes,
// starting at the given bit. It returns the next bit, and whether it knew every code.
func ReadBlocks(slots []BlockSlot, data []byte, bit int) (next int, ok bool) {
	from := span(data[bit>>3:], BlockReach(len(slots)))
	state := struct{ bit, ends uint32 }{bit: uint32(bit & 7)}
	if !active.Plain {
		readBlocksAsm(onStack(&state), from, span(slots, 0), span(zigzagPlaces[:], 0), len(slots))
		return bit&^7 + int(state.bit), state.ends&noSuchCode == 0
	}
	k := 0
	read := func(table *symbol) int16 {
		at := func(i uint64) symbol { return unsafe.Slice(table, i+1)[i] }
		bits := binary.BigEndian.Uint64(data[bit>>3:]) << (bit & 7)
		s := at(bits >> (64 - shortBits))
		if s.length == 0 {
			s = at(uint64(s.offset) + bits<<shortBits>>(64-longBits))
		}
		bit, k = bit+int(s.length), k+int(s.skip)
		return int16(uint16(bits>>(64-s.length)) + s.offset)
	}
	for _, slot := range slots {
		k = 0
		*slot.lastDC += read(slot.dc)
		*slot.block = *slot.lastDC
		for k < 63 {
			value := read(slot.ac)
			*(*int16)(unsafe.Add(unsafe.Pointer(slot.block), zigzagPlaces[k])) = value
		}
		state.ends |= uint32(k)
	}
	return bit, state.ends&noSuchCode == 0
}
