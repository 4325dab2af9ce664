package kernel

// A gradient passes back only through the values that a ReLU left above 0, and
// that pooling chose. These routines note which those are, and apply the notes.

// MarkActive sets one bit of marks for each value above 0, in an order of its
// own. No value is negative, and there is a multiple of 512 of them.
func MarkActive(marks []uint32, values []float32) {
	if !active.Plain {
		markActiveAsm(span(marks, len(values)/32), span(values, 0), vectors(whole(len(values), 32)))
		return
	}
	clear(marks[:len(values)/32])
	for i, x := range values {
		if word, bit := activeMark(i); x > 0 {
			marks[word] |= bit
		}
	}
}

// KeepMarked sets to 0 the values at the places that MarkActive did not mark.
func KeepMarked(values []float32, marks []uint32) {
	if !active.Plain {
		keepMarkedAsm(span(values, 0), span(marks, len(values)/32), vectors(whole(len(values), 32)))
		return
	}
	for i := range values {
		if word, bit := activeMark(i); marks[word]&bit == 0 {
			values[i] = 0
		}
	}
}

// activeMark finds value i in the marks, where 32 vectors share one.
func activeMark(i int) (word int, bit uint32) {
	lanes := active.VectorBytes / 4
	return i/(32*lanes)*lanes + i%lanes, 1 << (i / lanes % 32)
}

// MarkMaxima notes, for each value that MaxPool would make of src, the first
// corner of its square that has it. Where the maximum is 0, it notes none.
func MarkMaxima(marks []uint32, src []float32, channels int) {
	row := 2 * len(marks)
	if !active.Plain {
		pixels := whole(len(marks), channels)
		markMaximaAsm(span(marks, 0), span(src, 2*row), 4*row, 4*channels, vectors(channels), pixels)
		return
	}
	for i := range marks {
		best := float32(0)
		marks[i] = 0
		for corner, at := range square(i, row, channels) {
			if src[at] > best {
				best, marks[i] = src[at], firstCorner<<corner
			}
		}
	}
}

// Unpool fills dst, two rows of pixels, with each value of pooled at the corner
// that MarkMaxima noted, and with 0 elsewhere.
func Unpool(dst, pooled []float32, marks []uint32, channels int) {
	row := 2 * len(pooled)
	if !active.Plain {
		unpoolAsm(span(dst, 2*row), span(pooled, 0), span(marks, len(pooled)),
			4*row, 4*channels, vectors(channels), whole(len(pooled), channels))
		return
	}
	for i, x := range pooled {
		for corner, at := range square(i, row, channels) {
			dst[at] = 0
			if marks[i] == firstCorner<<corner {
				dst[at] = x
			}
		}
	}
}

// firstCorner is the lowest of the four bits that MarkMaxima uses.
const firstCorner = 1 << 28

// square lists the places, in two rows of that length, that pool to value i.
func square(i, row, channels int) [4]int {
	at := i + i/channels*channels
	return [4]int{at, at + channels, at + row, at + row + channels}
}
