// Package bitstream reads the numbers and Huffman codes that JPEG and TIFF pack from each byte's high bit down.
package bitstream

import "encoding/binary"

// Padding is the bytes that a Reader loads at once. So many must follow the last bit that it is asked for.
const Padding = 4

// A Reader reads up to 24 bits at a time.
type Reader struct {
	Data []byte
	Bit  int  // the next one
	Lost bool // it has met bits that are no code
}

func (r *Reader) Peek(n int) int {
	return int(binary.BigEndian.Uint32(r.Data[r.Bit>>3:]) << (r.Bit & 7) >> (32 - n))
}

func (r *Reader) Take(n int) int {
	bits := r.Peek(n)
	r.Bit += n
	return bits
}

// Decode reads a code and returns its value.
func (r *Reader) Decode(t *Table) int {
	entry := t.entries[r.Peek(t.longest)]
	r.Bit, r.Lost = r.Bit+int(entry.length), r.Lost || entry.length == 0
	return int(entry.value)
}

// A Code is so many bits that stand for a value below 256.
type Code struct{ Bits, Length, Value int }

// A Table gives the code with which any bits start.
type Table struct {
	longest int
	entries []struct{ value, length uint8 }
}

// NewTable takes codes of which none starts another.
func NewTable(codes []Code) *Table {
	t := new(Table)
	for _, code := range codes {
		t.longest = max(t.longest, code.Length)
	}
	t.entries = make([]struct{ value, length uint8 }, 1<<t.longest)
	for _, code := range codes {
		spare := t.longest - code.Length
		for i := code.Bits << spare; i < (code.Bits+1)<<spare; i++ {
			t.entries[i].value, t.entries[i].length = uint8(code.Value), uint8(code.Length)
		}
	}
	return t
}
