package fastjpeg

import (
	"bytes"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo/bitstream"
)

// A scanReader takes the stuffed bytes out of a scan, a window at a time. Where
// a marker or the end of the file leaves the window short, stale bytes follow,
// and a block that uses any of them is refused.
type scanReader struct {
	bitstream.Reader // of the window
	filled           int
	file             *file
}

// The window stays in the processor's cache, and half of it is beyond the reach of any run of blocks.
const windowBytes = 64 << 10

func (f *file) newScanReader() scanReader {
	return scanReader{Data: make([]byte, windowBytes), file: f}
}

func (r *scanReader) failed() bool { return r.Lost || r.Bit > 8*r.filled }

// reserve brings the bytes of so many blocks into the window.
func (r *scanReader) reserve(blocks int) {
	if r.Bit/8+kernel.BlockReach(blocks) <= r.filled {
		return
	}
	if r.Bit/8 > windowBytes/2 {
		r.filled, r.Bit = copy(r.Data, r.Data[r.Bit/8:r.filled]), r.Bit%8
	}
	for f := r.file; r.filled < windowBytes; {
		plain, _, _ := bytes.Cut(f.rest[:min(len(f.rest), windowBytes-r.filled)], []byte{0xff})
		r.filled, f.rest = r.filled+copy(r.Data[r.filled:], plain), f.rest[len(plain):]
		if r.filled == windowBytes || len(f.rest) < 2 || f.rest[1] != 0 {
			return
		}
		r.Data[r.filled] = 0xff
		r.filled, f.rest = r.filled+1, f.rest[2:]
	}
}

// startUnit steps over the restart marker that must come before a unit, if one must, and tells whether it did.
func (r *scanReader) startUnit(unit int) (restarted bool) {
	const mostUnused = 7 // bytes
	f := r.file
	if f.restartInterval == 0 || unit == 0 || unit%f.restartInterval != 0 {
		return false
	}
	for bytes.HasPrefix(f.rest, []byte{0xff, 0xff}) {
		f.rest = f.rest[1:] // padding
	}
	rest, found := bytes.CutPrefix(f.rest, []byte{0xff, byte(markerFirstRestart + (unit/f.restartInterval-1)%8)})
	r.Lost = r.Lost || !found || r.filled-(r.Bit+7)/8 > mostUnused
	f.rest, r.filled, r.Bit = rest, 0, 0
	for _, c := range f.components {
		c.lastDC = 0
	}
	return true
}
