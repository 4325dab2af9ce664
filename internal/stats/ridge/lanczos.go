package ridge

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
)

// maxSteps bounds an iteration's memory. Real image sets need about a hundred.
const maxSteps = 400

// lanczos solves (A + shift) x = b, given only products with A. It builds an orthonormal basis, starting
// from b, in which A is tridiagonal. The basis does not depend on the shift, so it serves every penalty.
type lanczos[T kernel.Float] struct {
	size     int     // of a vector
	basis    []T     // one vector after another; the last is the next to be multiplied
	norm     float64 // of b
	diagonal []float64
	beside   []float64 // beside[i] joins vectors i and i+1; the last leads out of the basis

	done        bool
	shift       float64 // the least that is to be solved
	allowed     float64 // the length of what that solution may leave of b
	right, fill float64 // where the elimination at that shift has got to
	ratios, x   []float64
}

func (l *lanczos[T]) start(b []T, shift, allowed float64) {
	l.size, l.basis, l.diagonal, l.beside = len(b), l.basis[:0], l.diagonal[:0], l.beside[:0]
	l.norm = norm(b)
	l.done, l.shift, l.allowed, l.right, l.fill = l.norm == 0, shift, allowed, l.norm, 0
	l.extend(b, l.norm)
}

func (l *lanczos[T]) extend(direction []T, length float64) {
	end := len(l.basis)
	l.basis = slices.Grow(l.basis, l.size)[:end+l.size]
	clear(l.basis[end:])
	kernel.Axpy(l.basis[end:], direction, T(reciprocal(length)))
}

func (l *lanczos[T]) vector(i int) []T { return l.basis[i*l.size:][:l.size] }

func (l *lanczos[T]) last() []T { return l.vector(len(l.diagonal)) }

// step takes A times the last vector, which it overwrites.
func (l *lanczos[T]) step(product []T) {
	steps := len(l.diagonal)
	diagonal := kernel.Dot(l.last(), product)
	kernel.Axpy(product, l.last(), -diagonal)
	if steps > 0 {
		kernel.Axpy(product, l.vector(steps-1), -T(l.beside[steps-1]))
	}
	// Rounding would soon cost the basis its orthogonality, and convergence would take twice as long.
	for earlier := range slices.Chunk(l.basis, l.size) {
		kernel.Axpy(product, earlier, -kernel.Dot(earlier, product))
	}
	length := norm(product)
	l.diagonal, l.beside = append(l.diagonal, float64(diagonal)), append(l.beside, length)
	l.extend(product, length)
	inverse := reciprocal(float64(diagonal) + l.shift - l.fill)
	l.right, l.fill = -length*l.right*inverse, length*length*inverse
	cannotGrow := length <= rounding[T]()*l.diagonal[0] || steps+1 >= min(maxSteps, l.size)
	l.done = cannotGrow || math.Abs(l.right) <= l.allowed
}

// coordinates returns x in the basis. They are valid until the next call.
func (l *lanczos[T]) coordinates(shift float64) []float64 {
	ratios, x := l.ratios[:0], l.x[:0]
	right, fill := l.norm, 0.0
	for i, d := range l.diagonal {
		inverse := reciprocal(d + shift - fill)
		ratios, x = append(ratios, l.beside[i]*inverse), append(x, right*inverse)
		right, fill = -l.beside[i]*x[i], l.beside[i]*ratios[i]
	}
	for i := len(x) - 2; i >= 0; i-- {
		x[i] -= ratios[i] * x[i+1]
	}
	l.ratios, l.x = ratios, x
	return x
}

// combine adds to dst the vectors that lie one after another, each times its coordinate.
func combine[T kernel.Float](dst, vectors []T, coordinates []float64) {
	for i, coordinate := range coordinates {
		kernel.Axpy(dst, vectors[i*len(dst):], T(coordinate))
	}
}

// padded rounds a vector's length up to whole rounds of the widest kernels, which leave any rest to plain Go.
func padded(length, bytesEach int) int {
	perRound := 256 / bytesEach
	return (length + perRound - 1) / perRound * perRound
}

func norm[T kernel.Float](v []T) float64 { return math.Sqrt(float64(kernel.Dot(v, v))) }

// negligible is the share of a float64 that is put down to rounding.
const negligible = 1e-11

// rounding is the share of a T that is put down to rounding.
func rounding[T kernel.Float]() float64 {
	if T(1)+T(negligible) == 1 {
		return 1e-6
	}
	return negligible
}
