package sculpt

import (
	"math"

	"beholder/internal/compute/kernel"
	"beholder/internal/photo"
)

// A plane has one value for each of the network's pixels, row by row.
type plane []float32

const planeLen = photo.Side * photo.Side

func newPlane(value func(i int) float32) plane {
	p := make(plane, planeLen)
	for i := range p {
		p[i] = value(i)
	}
	return p
}

func uniform(value float32) plane { return newPlane(func(int) float32 { return value }) }

func (p plane) matrix() kernel.Matrix { return kernel.Shaped(p, photo.Side, photo.Side) }

// addProduct adds a * b, place by place, with the help of a scratch plane.
func (p plane) addProduct(a, b, scratch plane) {
	copy(scratch, a)
	kernel.ScaleEach(scratch, b)
	kernel.Axpy(p, scratch, 1)
}

// A filter mixes a picture's rows by one matrix, and then its columns by another.
type filter struct{ down, across, halfway kernel.Matrix }

func newFilter(down, across kernel.Matrix) filter {
	return filter{down, across, kernel.Zeros(down.Rows, across.Cols)}
}

func (f filter) apply(dst, src []float32) {
	clear(f.halfway.Data)
	kernel.MulAdd(f.halfway, f.down, kernel.Shaped(src, f.down.Cols, f.across.Cols))
	clear(dst)
	kernel.MulAddT(kernel.Shaped(dst, f.down.Rows, f.across.Rows), f.halfway, f.across)
}

// transposed returns the filter that carries a gradient back through f.
func (f filter) transposed() filter {
	return newFilter(kernel.Transposed(f.down), kernel.Transposed(f.across))
}

// gaussian blurs a square. Near a border it averages only what is inside.
func gaussian(side int, radius float64) filter {
	weights, reach := kernel.Zeros(side, side), int(3*radius+1)
	bell := make([]float32, 2*reach+1)
	for i := range bell {
		bell[i] = float32(math.Exp(-float64((i-reach)*(i-reach)) / (2 * radius * radius)))
	}
	for i := range side {
		first, end := max(0, i-reach), min(side, i+reach+1)
		inside, sum := bell[first-i+reach:end-i+reach], float32(0)
		for _, weight := range inside {
			sum += weight
		}
		kernel.Axpy(weights.Row(i)[first:end], inside, 1/sum)
	}
	return newFilter(weights, weights)
}

// A tap is one of the values that make a sample.
type tap struct {
	at     int
	weight float32
}

// A spline has the taps of each sample of the smooth curve that some values
// guide: a quadratic B-spline, which neither overshoots nor has corners.
type spline [][3]tap

// newSpline spaces its samples evenly from start to end, which are shares of the values' length.
func newSpline(samples, values int, start, end float64) spline {
	s := make(spline, samples)
	for i := range s {
		position := (start + (end-start)*(float64(i)+0.5)/float64(samples)) * float64(values)
		at := int(position)
		t := float32(position - float64(at))
		s[i] = [3]tap{{max(at-1, 0), (1 - t) * (1 - t) / 2}, {at, 0.5 + t*(1-t)}, {min(at+1, values-1), t * t / 2}}
	}
	return s
}

func (s spline) matrix(values int) kernel.Matrix {
	weights := kernel.Zeros(len(s), values)
	for i, taps := range s {
		for _, t := range taps {
			weights.Row(i)[t.at] += t.weight
		}
	}
	return weights
}

// carryBack takes a gradient over the samples of two splines, and returns that over the plane which guides them.
func carryBack(gradient []float32, down, across spline) plane {
	from := kernel.Shaped(gradient, len(down), len(across))
	for _, s := range []spline{down, across} {
		to := kernel.Zeros(photo.Side, from.Cols)
		for i, taps := range s {
			for _, t := range taps {
				kernel.Axpy(to.Row(t.at), from.Row(i), t.weight)
			}
		}
		from = kernel.Transposed(to)
	}
	return from.Data
}
