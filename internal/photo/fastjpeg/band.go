package fastjpeg

import "beholder/internal/photo/bitstream"

// A bandReader reads one scan of a progressive file: the top bits, or one bit
// more, of a band of coefficients. It follows Annex G of ITU-T T.81.
type bandReader struct {
	scanReader
	codes       []*bitstream.Table // of each component in the scan
	first, last int
	refining    bool
	one         int16 // the worth of the lowest bit that the scan holds
	emptyBlocks int   // still to come, with no new coefficient in the band
}

// newBandReader returns nil if the scan's header is not valid.
func (f *file) newBandReader(members []*component) *bandReader {
	if members == nil {
		return nil
	}
	band := f.scan[len(f.scan)-3:]
	r := &bandReader{
		scanReader: f.newScanReader(),
		first:      int(band[0]), last: int(band[1]), refining: band[2]>>4 != 0, one: 1 << (band[2] & 15),
	}
	switch {
	case r.first == 0 && r.last == 0:
		for _, c := range members {
			r.codes = append(r.codes, c.dc.table())
		}
	case 0 < r.first && r.first <= r.last && r.last < len(block{}) && len(members) == 1:
		r.codes = append(r.codes, members[0].ac.table())
	default:
		return nil
	}
	return r
}

// sixteenZeros is the run that stands without a value after it.
const sixteenZeros = 15

func (r *bandReader) readBlock(b *block, codes *bitstream.Table, lastDC *int16) {
	switch {
	case r.first == 0 && r.refining:
		b[0] |= int16(r.Take(1)) * r.one
	case r.first == 0:
		*lastDC += r.signed(r.Decode(codes) & 15)
		b[0] = *lastDC * r.one
	case r.refining:
		r.refineBand(b, codes)
	case r.emptyBlocks > 0:
		r.emptyBlocks--
	default:
		r.readBand(b, codes)
	}
}

func (r *bandReader) readBand(b *block, codes *bitstream.Table) {
	for k := r.first; k <= r.last; k++ {
		symbol := r.Decode(codes)
		zeros, size := symbol>>4, symbol&15
		if size == 0 && zeros != sixteenZeros {
			r.emptyBlocks = 1<<zeros + r.Take(zeros) - 1
			return
		}
		if k += zeros; size != 0 {
			r.put(b, k, r.signed(size)*r.one)
		}
	}
}

func (r *bandReader) refineBand(b *block, codes *bitstream.Table) {
	k := r.first
	for ; k <= r.last && r.emptyBlocks == 0; k++ {
		symbol := r.Decode(codes)
		zeros, size := symbol>>4, symbol&15
		if size == 0 && zeros != sixteenZeros {
			r.emptyBlocks = 1<<zeros + r.Take(zeros)
			break
		}
		value := r.signed(min(size, 1)) * r.one
		if k = r.refineUntil(b, k, zeros); value != 0 {
			r.put(b, k, value)
		}
	}
	if r.emptyBlocks > 0 {
		r.refineUntil(b, k, len(b))
		r.emptyBlocks--
	}
}

// refineUntil passes so many zeros, giving each other coefficient on the way
// one more bit. It returns the place of the next zero.
func (r *bandReader) refineUntil(b *block, k, zeros int) int {
	for ; k <= r.last; k++ {
		if known := b[k&63]; known != 0 {
			b[k&63] += int16(r.Take(1)) * r.one * (known>>15 | 1) // away from zero
		} else if zeros--; zeros < 0 {
			break
		}
	}
	return k
}

func (r *bandReader) put(b *block, k int, value int16) {
	if k > r.last {
		r.Lost = true
		return
	}
	b[k] = value
}

// signed reads a value of so many bits, which is negative if the first is clear.
func (r *bandReader) signed(size int) int16 {
	value := r.Take(size)
	if value < 1<<size>>1 {
		value -= 1<<size - 1
	}
	return int16(value)
}
