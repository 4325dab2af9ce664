package quantize

import (
	"cmp"
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/parallel"
	"beholder/internal/network/pack"
)

// codeBands takes a row of weights for each input, and spoils them.
func codeBands(weights, samples kernel.Matrix, c coding) ([]pack.Band, error) {
	p := &productCoder{weights: weights, gains: normaliseRows(weights)}
	f, err := newSampleFeedback(samples, p.gains, c.damping)
	if err != nil {
		return nil, err
	}
	p.plan(c.groups)
	p.train(c.stretch)
	for _, band := range p.bands {
		for group := range slices.Chunk(band.Inputs, band.Codebook.Rows) {
			f.admit(group)
		}
	}
	parallel.Each(weights.Cols/stripeNeurons, func(stripe int) { p.codeStripe(f, stripe*stripeNeurons) })
	return p.bands, nil
}

// A productCoder finds the bands of a layer whose inputs have unit variance.
type productCoder struct {
	weights kernel.Matrix // a row for each input, divided by its gain
	gains   []float32     // the root mean square that each row had
	bands   []pack.Band   // from the largest gains to the smallest
	dropped []uint16      // the inputs of no band
	books   []codebook    // of each band
}

// widths are the sizes that a group may have.
var widths = []int{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24}

// distortion is near the share of normal weights' variance that one byte for so many loses.
func distortion(width int) float64 { return math.Exp2(-16/float64(width)) * (1 + 2.2/float64(width)) }

// plan spends a budget of groups where they remove the most error: the larger
// an input's weights, the fewer others it shares its byte with.
func (p *productCoder) plan(budget int) {
	order := make([]uint16, len(p.gains))
	for i := range order {
		order[i] = uint16(i)
	}
	slices.SortStableFunc(order, func(a, b uint16) int { return cmp.Compare(p.gains[b], p.gains[a]) })
	low, high := 1e-9, 1e9
	for range 50 {
		if price := math.Sqrt(low * high); p.divide(order, price) > budget {
			low = price
		} else {
			high = price
		}
	}
	p.divide(order, high)
}

// divide gives each block the width at which its error plus the price of its
// bytes is least, and returns the number of groups.
func (p *productCoder) divide(order []uint16, price float64) (groups int) {
	p.bands, p.dropped = nil, order
	for _, width := range widths {
		band := pack.Band{Neurons: p.weights.Cols, Codebook: kernel.Matrix{Rows: width}}
		for size := width * kernel.LookupTables; size <= len(p.dropped); groups += kernel.LookupTables {
			if bestWidth(p.gains[p.dropped[size/2]], price) > width {
				break
			}
			band.Inputs, p.dropped = append(band.Inputs, p.dropped[:size]...), p.dropped[size:]
		}
		if band.Inputs != nil {
			p.bands = append(p.bands, band)
		}
	}
	return groups
}

// bestWidth is larger than any width if an input is not worth its bytes.
func bestWidth(gain float32, price float64) int {
	variance := float64(gain * gain)
	best, least := math.MaxInt, variance
	for _, width := range widths {
		if cost := variance*distortion(width) + price/float64(width); cost < least {
			best, least = width, cost
		}
	}
	return best
}

// stripeNeurons are coded together, so that their errors stay in the second-level cache.
const stripeNeurons = 256

// train gives each planned band its codebook and gains, and room for its codes.
func (p *productCoder) train(stretch float64) {
	p.books = make([]codebook, len(p.bands))
	parallel.Each(len(p.bands), func(i int) {
		band := &p.bands[i]
		width := band.Codebook.Rows
		p.books[i] = trainCodebook(p.weights, band.Inputs, width, stretch)
		band.Codebook = kernel.Transposed(p.books[i].values)
		band.Codes = make([]byte, len(band.Inputs)/width*p.weights.Cols)
		for _, input := range band.Inputs {
			band.Gains = append(band.Gains, p.gains[input])
		}
	})
}

// codeStripe takes the smallest weights first, so that the finely coded ones can make up for all others.
func (p *productCoder) codeStripe(f *sampleFeedback, first int) {
	weights := p.weights.Block(0, first, p.weights.Rows, stripeNeurons)
	owed := kernel.Zeros(f.effects.Cols, stripeNeurons)
	for inputs := range slices.Chunk(p.dropped, 256) {
		f.record(owed, inputs, rowsAt(weights, inputs))
	}
	codes := make([]byte, stripeNeurons)
	for i, band := range slices.Backward(p.bands) {
		width := band.Codebook.Rows
		for group := len(band.Inputs)/width - 1; group >= 0; group-- {
			inputs := band.Inputs[group*width:][:width]
			errors := rowsAt(weights, inputs)
			p.books[i].choose(codes, kernel.Transposed(f.corrected(errors, owed, inputs)))
			for neuron, code := range codes {
				*band.Code(group, first+neuron) = code
				for j, value := range p.books[i].values.Row(int(code)) {
					errors.Row(j)[neuron] -= value
				}
			}
			f.record(owed, inputs, errors)
		}
	}
}
