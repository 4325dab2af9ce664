package quantize

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// drift is how far the quantized blocks so far have left each patch's channels from the full network's.
// Part of it can be predicted from a block's hidden units, so the block's last step takes that part out.
type drift struct {
	photoSamples
	hidden *stepInputs
	within kernel.Matrix // sums of products with the hidden units, with a row for each channel
}

// add takes a photo whose hidden units have just been recorded.
func (d *drift) add(full, quantized kernel.Matrix) {
	shortfall, sizes := cloned(full), make([]float32, full.Rows)
	kernel.Axpy(shortfall.Data, quantized.Data, -1)
	for i := range sizes {
		sizes[i] = float32(math.Sqrt(float64(meanSquare(shortfall.Row(i)))))
	}
	// A few patches hold huge values, and their errors would drown the rest.
	limit := 3 * slices.Sorted(slices.Values(sizes))[len(sizes)/2]
	for i, size := range sizes {
		if size > limit {
			scale(shortfall.Row(i), limit/size)
		}
	}
	d.photoSamples.add(shortfall)
	kernel.MulAddT(d.within, d.last, d.hidden.last)
}

// The regression has 3,072 predictors, and a few hundred photos.
const driftDamping = 0.2

// correct adds to a step's weights and bias the ridge regression of the drift on its inputs.
func (d *drift) correct(weights kernel.Matrix, bias []float32) error {
	hiddenMeans, moments := d.hidden.moments(driftDamping)
	_, hiddenPhotos := d.hidden.between()
	means, photos := d.between()
	products := cloned(d.within)
	kernel.MulAddT(products, photos, hiddenPhotos)
	l, err := dampedCholesky(moments, 0)
	if err != nil {
		return err
	}
	solved := kernel.Converted[float64](identity(l.Rows))
	linalg.SolveLower(l, solved)
	whitening := kernel.Converted[float32](solved)
	slopes := linalg.ProductT(linalg.Product(products, whitening), whitening)
	kernel.Axpy(weights.Data, slopes.Data, 1)
	for i, mean := range means {
		bias[i] += mean - kernel.Dot(slopes.Row(i), hiddenMeans)
	}
	return nil
}
