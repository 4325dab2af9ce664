package components

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/stats"
)

const (
	// batchImages is the most work that a killed pass loses.
	batchImages = 250
	// A sketch is stored in groups: one float32 scale, then a byte for each sum.
	groupSums  = 64
	groupWords = 1 + groupSums/4
)

// sketcher takes two passes whatever the number of images. The first finds each
// neuron's moments. The second adds the standardised neurons, with random signs,
// into Sketch sums, which keeps the images' inner products in expectation
// (a count sketch: Charikar, Chen & Farach-Colton 2002).
type sketcher struct{ Job }

func sketchName(layer, first int) string { return fmt.Sprintf("sketch-%d-%d", layer, first) }

func (s sketcher) groups(layer int) int {
	return (min(s.Sketch, s.Sizes[layer]) + groupSums - 1) / groupSums
}

func (s sketcher) needs() (memory, disk int64) {
	var widest, all int64 // the bytes of one image's sketches
	for layer := range s.Sizes {
		bytes := int64(4 * s.groups(layer) * groupWords)
		widest, all = max(widest, bytes), all+bytes
	}
	n := int64(s.Images)
	return max(min(n, batchImages)*all, n*widest+s.decompositionBytes()), 2*4*int64(s.neurons()) + n*all
}

func (s sketcher) runPasses() error {
	var batches []int
	for first := 0; first < s.Images; first += batchImages {
		isMissing := func(layer int) bool { return !s.work().has(sketchName(layer, first)) }
		if slices.ContainsFunc(stats.Indices(len(s.Sizes)), isMissing) {
			batches = append(batches, first)
		}
	}
	if batches == nil {
		return nil
	}
	m, err := s.measureMoments()
	if err != nil {
		return err
	}
	weights, signs := m.squares, rand.NewPCG(1, 0)
	for layer := range weights {
		for i, squares := range weights[layer] {
			sign := 1 - 2*float32(signs.Uint64()>>63)
			weights[layer][i] = sign * inverseDeviation(m.mean[layer][i], squares, s.Images)
		}
	}

	sketches := make([]kernel.Matrix, len(s.Sizes))
	for layer := range sketches {
		sketches[layer] = kernel.Zeros(batchImages, s.groups(layer)*groupWords)
	}
	for _, first := range batches {
		end := min(first+batchImages, s.Images)
		s.eachImage("pass 2 of 2", first, end, len(s.Sizes), func(image, layer int, values []float32) {
			fold(sketches[layer].Row(image-first), values, m.mean[layer], weights[layer])
		})
		for layer, sketch := range sketches {
			if err := save(s.work(), sketchName(layer, first), sketch.Data[:(end-first)*sketch.Cols]); err != nil {
				return err
			}
		}
	}
	return nil
}

// fold stores one image's sketch of one layer in words.
func fold(words, values, mean, weights []float32) {
	var buffer [64 * groupSums]float32 // small enough for the first-level cache
	width := len(words) / groupWords * groupSums
	for column := 0; column < width; column += len(buffer) {
		sums := buffer[:min(len(buffer), width-column)]
		clear(sums)
		for at := column; at < len(values); at += width {
			addStandardised(sums[:min(len(sums), len(values)-at)], values[at:], mean[at:], weights[at:])
		}
		for at := 0; at < len(sums); at += groupSums {
			storeGroup(words[(column+at)/groupSums*groupWords:][:groupWords], sums[at:][:groupSums])
		}
	}
}

func addStandardised(sums, values, mean, weights []float32) {
	values, mean, weights = values[:len(sums)], mean[:len(sums)], weights[:len(sums)]
	for i := range sums {
		sums[i] += (values[i] - mean[i]) * weights[i]
	}
}

func storeGroup(words, sums []float32) {
	const signBit = 1 << 31
	largest := math.Float32bits(1e-20)
	for _, sum := range sums {
		largest = max(largest, math.Float32bits(sum)&^signBit) // magnitudes sort as their bits do
	}
	words[0] = math.Float32frombits(largest) / math.MaxInt8
	codes, inverse := kernel.As[int8](words[1:]), 1/words[0]
	for i, sum := range sums {
		codes[i] = int8(int32(sum*inverse+128.5) - 128)
	}
}

func (s sketcher) gram(layer int) (linalg.Matrix, error) {
	var rows [][]float32
	length := s.groups(layer) * groupWords
	for first := 0; first < s.Images; first += batchImages {
		batch, err := load[float32](s.work(), sketchName(layer, first))
		if err != nil {
			return linalg.Matrix{}, err
		}
		for ; len(batch) > 0; batch = batch[length:] {
			rows = append(rows, batch[:length])
		}
	}
	return s.gramOf(s.groups(layer)*groupSums, func(block kernel.Matrix, first int) {
		for image, words := range rows {
			row := block.Row(image)
			clear(row)
			for at := 0; at < len(row); at += groupSums {
				group := words[(first+at)/groupSums*groupWords:][:groupWords]
				kernel.AxpyBytes(row[at:][:groupSums], kernel.As[int8](group[1:]), group[0])
			}
		}
	}), nil
}
