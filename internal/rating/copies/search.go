package copies

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"beholder/internal/compute/kernel"
	"beholder/internal/stats"
)

// A signature says on which side of each of many random planes a vector lies.
// Two vectors differ in a share of the bits that is their angle over π (Charikar 2002).
type signature [planes / 64]uint64

const (
	planes = 512
	// missed is the chance of missing a pair at the very edge of the search. A closer pair is all but never missed.
	missed = 1e-3
)

// A reader copies one of the vectors to dst.
type reader func(dst []float32, vector int)

// search joins the pairs of vectors that are alike, among those whose cosine
// is about leastCosine or more. It compares only vectors that agree in a few
// random bits of their signatures, over as many rounds as make a miss unlikely.
func search(count, length int, read reader, leastCosine float64, alike func(a, b int) bool) Sets {
	random := rand.New(rand.NewPCG(1, 0))
	signatures, joined := sign(random, count, length, read), forest(stats.Indices(count))
	differing := math.Acos(leastCosine) / math.Pi
	mostBits := int(planes*differing + 4*math.Sqrt(planes*differing*(1-differing)))
	keyBits := max(1, bits.Len(uint(count))-1)
	rounds := math.Log(missed) / math.Log(1-math.Pow(1-differing, float64(keyBits)))
	buckets := make([][]int32, 1<<keyBits)
	for range int(math.Ceil(rounds)) {
		chosen := random.Perm(planes)[:keyBits]
		for key := range buckets {
			buckets[key] = buckets[key][:0]
		}
		for a := range signatures {
			key := signatures[a].key(chosen)
			for _, earlier := range buckets[key] {
				b := int(earlier)
				near := signatures[a].distance(&signatures[b]) <= mostBits
				if near && joined.root(a) != joined.root(b) && alike(a, b) {
					joined.join(a, b)
				}
			}
			buckets[key] = append(buckets[key], int32(a))
		}
	}
	return setsOf(joined.roots())
}

func sign(random *rand.Rand, count, length int, read reader) []signature {
	const strip = 256
	normals := kernel.Zeros(length, planes)
	for i := range normals.Data {
		normals.Data[i] = float32(random.NormFloat64())
	}
	packed, buffer := kernel.Pack(normals), make([]float32, strip*length)
	signatures := make([]signature, count)
	for first := 0; first < count; first += strip {
		vectors := kernel.Shaped(buffer, min(strip, count-first), length)
		for i := range vectors.Rows {
			read(vectors.Row(i), first+i)
		}
		sides := packed.Times(vectors)
		for i := range vectors.Rows {
			for plane, side := range sides.Row(i) {
				signatures[first+i][plane/64] |= uint64(math.Float32bits(side)>>31) << (plane % 64)
			}
		}
	}
	return signatures
}

func (s *signature) key(chosen []int) (key uint64) {
	for _, plane := range chosen {
		key = key<<1 | s[plane/64]>>(plane%64)&1
	}
	return key
}

func (s *signature) distance(other *signature) (count int) {
	for i := range s {
		count += bits.OnesCount64(s[i] ^ other[i])
	}
	return count
}
