package copies

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/spool"
	"beholder/internal/measure/analysis"
	"beholder/internal/measure/block"
	"beholder/internal/network"
)

const (
	// copyCorrelation is how alike two fingerprints must be, less the set's mean.
	// Altered copies of paintings reach 0.86 to 0.98, and different paintings at most 0.81.
	copyCorrelation = 0.85
	// copySpread is 1 less the cosine between a fingerprint and the mean of its
	// copies. It averages 0.001 for recompressed copies, and 0.014 for one studio's portraits.
	copySpread = 0.01
	// leastFingerprint is the shortest fingerprint that tells one picture from another. Weights that
	// stop in the first two blocks give little more than colour, so only identical images are joined.
	leastFingerprint = 512
)

const (
	// fingerprintLayers is how many of the last layers with features make a fingerprint.
	fingerprintLayers = 3
	// lastFingerprintBlock is where a transformer's ends. Later blocks take any two photos of one subject for copies.
	lastFingerprintBlock = 9
)

// Fingerprint returns the features of an image's last layers, in either network.
func Fingerprint(layers []analysis.Layer) []float64 {
	if len(layers[0].OutputMean) > 0 {
		layers = layers[:lastFingerprintBlock]
	}
	return block.LastFeatures(layers, fingerprintLayers)
}

// FingerprintLen is the length of a Fingerprint of these layers.
func FingerprintLen(layers []network.Shape) (length int) {
	taken := 0
	for _, shape := range slices.Backward(layers) {
		if features := analysis.ChannelsLen(shape) + shape.Outputs; features > 0 && taken < fingerprintLayers {
			length, taken = length+features, taken+1
		}
	}
	return length
}

// InFingerprints finds the copies among measured images, with a Fingerprint in each row.
func InFingerprints(prints *spool.Rows) Sets {
	count, _ := prints.Dims()
	return find(count, fingerprints{prints}.among, fingerprints{prints}.varied)
}

type fingerprints struct{ *spool.Rows }

// among takes the images' mean away, so that what they all share counts for nothing.
func (f fingerprints) among(images []int) Sets {
	mean := f.mean(images)
	read := func(dst []float32, i int) {
		f.Read(dst, images[i])
		kernel.Axpy(dst, mean, -1)
	}
	first, second := make([]float32, len(mean)), make([]float32, len(mean))
	return search(len(images), len(mean), read, copyCorrelation, func(a, b int) bool {
		read(first, a)
		read(second, b)
		if len(mean) < leastFingerprint {
			return slices.Equal(first, second)
		}
		return cosine(first, second) > copyCorrelation
	})
}

func (f fingerprints) varied(images []int) bool {
	mean := f.mean(images)
	spread, row := 0.0, make([]float32, len(mean))
	for _, image := range images {
		f.Read(row, image)
		spread += (1 - cosine(row, mean)) / float64(len(images))
	}
	return spread > copySpread
}

func (f fingerprints) mean(images []int) []float32 {
	_, length := f.Dims()
	sum, row := make([]float64, length), make([]float32, length)
	for _, image := range images {
		f.Read(row, image)
		for j, value := range row {
			sum[j] += float64(value)
		}
	}
	floats.Scale(1/float64(len(images)), sum)
	return kernel.Convert[float32](sum)
}

// cosine is 1 for two zero vectors, which is what is left of a set of one picture.
func cosine(a, b []float32) float64 {
	squaresA, squaresB := float64(kernel.Dot(a, a)), float64(kernel.Dot(b, b))
	if squaresA+squaresB == 0 {
		return 1
	}
	return float64(kernel.Dot(a, b)) / math.Sqrt(squaresA*squaresB)
}
