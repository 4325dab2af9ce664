package kernel

// BatchBlocks is the number of 8 x 8 blocks in a BlockBatch.
const BatchBlocks = 16

// A BlockBatch holds the coefficients of JPEG blocks that lie side by side.
type BlockBatch struct {
	// A line holds two coefficients of each block. The last takes what ReadBlocks finds past a block's end.
	lines [33][BatchBlocks][2]int16
	_     [40][BatchBlocks]int32 // the routine's, between its passes
}

// pairOrder puts together the inputs of a transform that are multiplied and added in one instruction.
var pairOrder = [8]int{0, 4, 2, 6, 1, 3, 5, 7}

// zigzagPlaces gives, for each coefficient in a file's order, the bytes from its
// block's first. Lines go column by column, and both columns and rows are in pairOrder.
var zigzagPlaces = func() (places [64 + noSuchCode]uint16) {
	var rank [8]int
	for i, frequency := range pairOrder {
		rank[frequency] = i
	}
	k := 0
	for diagonal := range 15 {
		for i := max(0, diagonal-7); i <= min(diagonal, 7); i++ {
			x, y := i, diagonal-i
			if diagonal%2 == 1 {
				x, y = y, x
			}
			places[k] = uint16((4*rank[x]+rank[y]/2)*lineBytes + rank[y]%2*2)
			k++
		}
	}
	for ; k < len(places); k++ {
		places[k] = 32 * lineBytes
	}
	return places
}()

const lineBytes = 4 * BatchBlocks

// Set fills one block of the batch with coefficients in a file's order.
func (batch *BlockBatch) Set(block int, coefficients *[64]int16) {
	for k, value := range coefficients {
		if value != 0 {
			batch.lines[zigzagPlaces[k]/lineBytes][block][zigzagPlaces[k]%lineBytes/2] = value
		}
	}
}

// Quantization holds the step of each coefficient, as a batch's lines hold them.
type Quantization [32][2]int16

// NewQuantization takes the steps in a file's order.
func NewQuantization(steps *[64]uint8) *Quantization {
	q := new(Quantization)
	for k, step := range steps {
		q[zigzagPlaces[k]/lineBytes][zigzagPlaces[k]%lineBytes/2] = int16(step)
	}
	return q
}

// dctFactors are those of Loeffler, Ligtenberg and Moschytz's algorithm, rounded
// to 13 bits as in libjpeg, whose pixels we then get to the bit. They are
// multiplied out, for inputs in pairOrder: four for the even part, then two for each odd one.
var dctFactors = [12][2]int16{
	{8192, 8192}, {8192, -8192}, {10703, 4433}, {4433, -10704},
	{11363, 9633}, {6437, 2260}, {9633, -2259}, {-11362, -6436},
	{6437, -11362}, {2261, 9633}, {2260, -6436}, {9633, -11363},
}

// InverseDCT writes the batch's 8 rows of pixels to dst, stride bytes apart, and
// clears the batch. No picture's coefficients exceed 16 bits, before or between the passes.
func (batch *BlockBatch) InverseDCT(dst []uint8, stride int, steps *Quantization) {
	to := span(dst, 7*stride+8*BatchBlocks)
	if !active.Plain {
		inverseDCTAsm(to, onStack(batch), onStack(steps), span(dctFactors[:], 0), stride, vectors(BatchBlocks))
		return
	}
	for block := range BatchBlocks {
		var rows [8][8]int16
		for x := range 8 {
			var column [8]int16
			for y := range column {
				column[y] = batch.lines[4*x+y/2][block][y%2] * steps[4*x+y/2][y%2]
			}
			for y, v := range inverseDCT8(column, 1<<10) {
				rows[y][x] = int16(min(max(v>>11, -1<<15), 1<<15-1))
			}
		}
		for y, row := range rows {
			for x, v := range inverseDCT8(row, 128<<18+1<<17) {
				dst[y*stride+8*block+x] = clipByte(v >> 18)
			}
		}
	}
	clear(batch.lines[:32])
}

func inverseDCT8(x [8]int16, bias int32) (out [8]int32) {
	dot := func(pair, factors int) int32 {
		return int32(x[2*pair])*int32(dctFactors[factors][0]) + int32(x[2*pair+1])*int32(dctFactors[factors][1])
	}
	sum, difference, outer, inner := dot(0, 0)+bias, dot(0, 1)+bias, dot(1, 2), dot(1, 3)
	for i, even := range [4]int32{sum + outer, difference + inner, difference - inner, sum - outer} {
		odd := dot(2, 4+2*i) + dot(3, 5+2*i)
		out[i], out[7-i] = even+odd, even-odd
	}
	return out
}
