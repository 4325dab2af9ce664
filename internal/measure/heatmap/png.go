package heatmap

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"slices"
	"sync"
)

// PNG colours a side x side map, and draws each position zoom pixels wide.
//
// The file is put together here because image/png takes four times as long, in
// search of repeats that are known: a map's rows hardly compress, and the rest copy them.
func (s Scale) PNG(values []float32, side, zoom int) []byte {
	const eightBitPalette = "\x08\x03\x00\x00\x00"
	size := binary.BigEndian.AppendUint32(nil, uint32(side*zoom))
	var colours []byte
	for _, c := range s.palette() {
		colours = append(colours, c.R, c.G, c.B)
	}
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", slices.Concat(size, size, []byte(eightBitPalette)))
	file = appendChunk(file, "PLTE", colours)
	file = appendChunk(file, "IDAT", s.zlibRows(values, side, zoom))
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, name string, body []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	start := len(file)
	file = append(append(file, name...), body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// zlibRows has a stored block for each row of the map, and then the blocks that repeat it.
func (s Scale) zlibRows(values []float32, side, zoom int) []byte {
	const zlibHeader, lastBlock = "\x78\x01", "\x01\x00\x00\xff\xff"
	row, repeats := make([]byte, 1+side*zoom), repeatsOf(side*zoom, zoom-1) // a row starts with its filter: none
	length := uint16(len(row))
	stored := binary.LittleEndian.AppendUint32([]byte{0}, uint32(^length)<<16|uint32(length))
	stream := append(make([]byte, 0, (side+1)*(len(stored)+len(row)+len(repeats.packed))), zlibHeader...)
	sum := checksumOf(nil)
	for line := range slices.Chunk(values, side) {
		s.indices(row[1:], line)
		for x := side*zoom - 1; x > 0 && zoom > 1; x -= zoom { // from the right, so that no place is lost
			place := row[1+x/zoom]
			for i := range zoom {
				row[1+x-i] = place
			}
		}
		stream = append(append(append(stream, stored...), row...), repeats.packed...)
		sum = sum.then(checksumOf(row)).then(repeats.sum)
	}
	return binary.BigEndian.AppendUint32(append(stream, lastBlock...), uint32(sum.high<<16|sum.low))
}

// A checksum is the two halves of the Adler-32 of so many bytes.
type checksum struct{ low, high, length int }

func checksumOf(data []byte) checksum {
	sum := int(adler32.Checksum(data))
	return checksum{sum & 0xffff, sum >> 16, len(data)}
}

// then joins the checksums of two runs of bytes, so that the repeats need not be read again.
func (a checksum) then(b checksum) checksum {
	const modulus = 65521
	carried := a.low + modulus - 1 // each low half starts from 1
	return checksum{(carried + b.low) % modulus, (a.high + b.high + carried*b.length) % modulus, a.length + b.length}
}

// repeats are rows that equal the one above, as whole deflate blocks.
type repeats struct {
	packed []byte
	sum    checksum
}

var knownRepeats sync.Map // by width and count

func repeatsOf(width, count int) repeats {
	if known, ok := knownRepeats.Load(image.Pt(width, count)); ok {
		return known.(repeats)
	}
	const lessTheRowAbove = 2
	plain := bytes.Repeat(append([]byte{lessTheRowAbove}, make([]byte, width)...), count)
	var packed bytes.Buffer
	// The level is valid, and writing to memory cannot fail.
	w, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = w.Write(plain)
	_ = w.Flush()
	made := repeats{packed.Bytes(), checksumOf(plain)}
	knownRepeats.Store(image.Pt(width, count), made)
	return made
}
