package tiff

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/bits"
	"slices"

	"golang.org/x/image/tiff/lzw"
)

// Values of tagCompression.
const (
	uncompressed   = 1
	huffmanRuns    = 2
	group3         = 3
	group4         = 4
	lzwCompression = 5
	jpeg           = 7
	deflate        = 8
	packBits       = 32773
	oldDeflate     = 32946
)

var compressions = []int{uncompressed, huffmanRuns, group3, group4, lzwCompression, jpeg, deflate, packBits, oldDeflate}

func (p *picture) isFax() bool { return huffmanRuns <= p.compression && p.compression <= group4 }

// decompress reads a block of so many rows, unless it is a JPEG.
func (p *picture) decompress(block []byte, rows int) (io.Reader, error) {
	const lowBitFirst = 2
	if p.number(tagFillOrder, 0) == lowBitFirst {
		block = slices.Clone(block)
		for i, b := range block {
			block[i] = bits.Reverse8(b)
		}
	}
	switch p.compression {
	case huffmanRuns, group3, group4:
		return bytes.NewReader(p.expandFax(block, rows)), nil
	case lzwCompression:
		return lzw.NewReader(bytes.NewReader(block), lzw.MSB, 8), nil
	case deflate, oldDeflate:
		return zlib.NewReader(bytes.NewReader(block))
	case packBits:
		return &runs{packed: block}, nil
	}
	return bytes.NewReader(block), nil
}

// runs undoes PackBits: each run is either bytes as they are, or one byte repeated.
type runs struct {
	packed   []byte
	unpacked bytes.Buffer
}

func (r *runs) Read(dst []byte) (int, error) {
	const nothing = 128
	for r.unpacked.Len() < len(dst) && len(r.packed) > 1 {
		header, taken := int(r.packed[0]), 0
		if header < nothing {
			taken, _ = r.unpacked.Write(r.packed[1:min(2+header, len(r.packed))])
		} else if header > nothing {
			r.unpacked.Write(bytes.Repeat(r.packed[1:2], 257-header))
			taken = 1
		}
		r.packed = r.packed[1+taken:]
	}
	return r.unpacked.Read(dst)
}
