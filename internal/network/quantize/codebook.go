package quantize

import (
	"math"
	"math/rand/v2"

	"beholder/internal/compute/kernel"
)

// A codebook has a row for each code.
type codebook struct {
	// centres are the means of the weights that take each code. A mean is shorter
	// than what it averages, and would weaken the layer, so values are stretched.
	centres, values kernel.Matrix
	offsets         []float32 // minus half the squared length of each centre
}

// trainCodebook runs k-means on the weights of random groups and neurons. The
// weights have a row for each input, and unit variance.
func trainCodebook(weights kernel.Matrix, inputs []uint16, width int, stretch float64) codebook {
	const rounds, samplesPerRound = 40, 1 << 14
	random := rand.New(rand.NewPCG(uint64(width), 2))
	draw := func(count int) kernel.Matrix {
		points := kernel.Zeros(count, width)
		for i := range count {
			group, neuron := inputs[random.IntN(len(inputs)/width)*width:], random.IntN(weights.Cols)
			for j := range width {
				points.Row(i)[j] = weights.Row(int(group[j]))[neuron]
			}
		}
		return points
	}
	// Centres do best when more widely spread than the weights (Zador 1982), and k-means is slow to find that.
	book := codebook{centres: draw(kernel.LookupEntries), offsets: make([]float32, kernel.LookupEntries)}
	scale(book.centres.Data, float32(math.Sqrt((1+2/float64(width))*(1-distortion(width)))))
	codes, counts := make([]byte, samplesPerRound), make([]float32, kernel.LookupEntries)
	var lost, energy float64
	for round := range rounds {
		points := draw(samplesPerRound)
		book.measure()
		book.choose(codes, points)
		scale(counts, float32(round)/rounds) // early rounds are soon forgotten, and late ones averaged
		lost, energy = 0, 1e-20
		for i, code := range codes {
			counts[code]++
			centre := book.centres.Row(int(code))
			for j, weight := range points.Row(i) {
				miss := weight - centre[j]
				centre[j] += miss / counts[code]
				lost, energy = lost+float64(miss*miss), energy+float64(weight*weight)
			}
		}
	}
	book.measure()
	book.values = cloned(book.centres)
	scale(book.values.Data, float32(math.Pow(max(0.1, 1-lost/energy), -stretch)))
	return book
}

func (b codebook) measure() {
	for code := range b.offsets {
		b.offsets[code] = -kernel.Dot(b.centres.Row(code), b.centres.Row(code)) / 2
	}
}

// choose finds the nearest centre to each row of points.
func (b codebook) choose(codes []byte, points kernel.Matrix) {
	const batch = 32
	var nearness [batch * kernel.LookupEntries]float32
	centres := kernel.Transposed(b.centres)
	for first := 0; first < points.Rows; first += batch {
		rows := kernel.Shaped(nearness[:], min(batch, points.Rows-first), kernel.LookupEntries)
		for i := range rows.Rows {
			copy(rows.Row(i), b.offsets)
		}
		kernel.MulAdd(rows, points.Block(first, 0, rows.Rows, points.Cols), centres)
		for i := range rows.Rows {
			best, most := 0, rows.Row(i)[0]
			for code, near := range rows.Row(i) {
				if near > most {
					best, most = code, near
				}
			}
			codes[first+i] = byte(best)
		}
	}
}
