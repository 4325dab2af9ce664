package kernel

// These routines work in integers, so every machine gives the same pixels.

// inRounds covers n elements with a routine that takes unit of them in a round,
// unless plain Go has to. A last round that overlaps the others replaces a scalar tail.
func inRounds(n, unit int, run func(first, rounds int)) (done bool) {
	if active.Plain || n < unit {
		return false
	}
	run(0, n/unit)
	if n%unit != 0 {
		run(n-unit, 1)
	}
	return true
}

func clipByte(level int32) uint8 { return uint8(min(max(level, 0), 255)) }

// WeightBits is the precision of BlendRows' weights, which is Pillow's.
const WeightBits = 22

// BlendRows sets dst to the weighted sum of len(weights) rows of src, stride
// bytes apart, rounded and clipped. It is one pass of an image resize.
func BlendRows(dst, src []uint8, stride int, weights []int32) {
	blend(dst, src, stride, weights, false)
}

// BlendRGB is a quicker BlendRows for whole pixels of four bytes, of which the last is 0.
func BlendRGB(dst, src []uint8, stride int, weights []int32) { blend(dst, src, stride, weights, true) }

func blend(dst, src []uint8, stride int, weights []int32, rgb bool) {
	span(src, (len(weights)-1)*stride+len(dst))
	if inRounds(len(dst), 2*active.VectorBytes, func(first, rounds int) {
		routine := blendRowsAsm
		if rgb {
			routine = blendRGBAsm
		}
		routine(span(dst[first:], 0), span(src[first:], 0), span(weights, 1), stride, len(weights), rounds)
	}) {
		return
	}
	for x := range dst {
		sum := int32(1 << (WeightBits - 1))
		for i, weight := range weights {
			sum += weight * int32(src[i*stride+x])
		}
		dst[x] = clipByte(sum >> WeightBits)
	}
}

// DoubleChroma fills dst with two samples for each one of near. Each takes 3
// parts of the nearest row and column to 1 of the next, in sixteenths rounded
// down after adding the bias for a left or a right sample.
func DoubleChroma(dst, near, far []uint8, biases [2]int32) {
	n := len(near)
	dst, far = dst[:2*n], far[:n]
	column := func(i int) int32 { return 3*int32(near[i]) + int32(far[i]) }
	double := func(i int) {
		dst[2*i] = uint8((3*column(i) + column(max(i-1, 0)) + biases[0]) >> 4)
		dst[2*i+1] = uint8((3*column(i) + column(min(i+1, n-1)) + biases[1]) >> 4)
	}
	paired := [2]int32{biases[0] * 0x10001, biases[1] * 0x10001}
	if inRounds(n-2, active.VectorBytes/2, func(first, rounds int) {
		doubleChromaAsm(span(dst[2*first+2:], 0), span(near[first:], 0), span(far[first:], 0), onStack(&paired), rounds)
	}) {
		double(0)
		double(n - 1)
		return
	}
	for i := range n {
		double(i)
	}
}

// A ColourMatrix turns Y, Cb and Cr into red, green and blue, in 16.16 fixed point.
type ColourMatrix struct {
	Y, RedCr, GreenCb, GreenCr, BlueCb int32
	Offsets                            [3]int32
}

// ToRGB writes red, green, blue and 0 to dst for each sample of y.
func (m *ColourMatrix) ToRGB(dst, y, cb, cr []uint8) {
	dst, cb, cr = dst[:4*len(y)], cb[:len(y)], cr[:len(y)]
	if inRounds(len(y), active.VectorBytes/4, func(first, rounds int) {
		to := span(dst[4*first:], 0)
		toRGBAsm(to, span(y[first:], 0), span(cb[first:], 0), span(cr[first:], 0), onStack(m), rounds)
	}) {
		return
	}
	for i := range y {
		grey, blue, red := m.Y*int32(y[i]), int32(cb[i]), int32(cr[i])
		dst[4*i] = clipByte((m.Offsets[0] + grey + m.RedCr*red) >> 16)
		dst[4*i+1] = clipByte((m.Offsets[1] + grey + m.GreenCb*blue + m.GreenCr*red) >> 16)
		dst[4*i+2] = clipByte((m.Offsets[2] + grey + m.BlueCb*blue) >> 16)
		dst[4*i+3] = 0
	}
}
