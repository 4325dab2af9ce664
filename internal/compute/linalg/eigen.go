package linalg

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	lapack "gonum.org/v1/gonum/lapack/gonum"

	"beholder/internal/compute/kernel"
)

// ErrNotFinite reports a matrix that holds a NaN or an infinity.
var ErrNotFinite = errors.New("the matrix holds a value that is not finite")

// Spectrum is the eigendecomposition of a symmetric matrix.
type Spectrum struct {
	Values []float64 // descending

	reduction tridiagonal // of the matrix times scale
	scale     float64
}

// Eigen finds the eigenvalues of the symmetric matrix a, whose memory it takes over.
// For thousands of rows it takes seconds, where gonum's EigenSym takes minutes.
func Eigen(a Matrix) (*Spectrum, error) {
	largest := 0.0
	for i := range a.Rows {
		for _, v := range a.Row(i)[:i+1] {
			largest = max(largest, math.Abs(v))
		}
	}
	if math.IsNaN(largest) || math.IsInf(largest, 0) {
		return nil, ErrNotFinite
	}
	// At unit scale, squares neither overflow nor matter when they underflow.
	_, exponent := math.Frexp(largest)
	scale := math.Ldexp(1, -max(exponent, -1000))
	for i := range a.Rows {
		floats.Scale(scale, a.Row(i)[:i+1])
	}

	t := tridiagonalize(a)
	values := slices.Clone(t.diagonal)
	if a.Rows > 1 && !(lapack.Implementation{}).Dsterf(a.Rows, values, slices.Clone(t.below[1:])) {
		return nil, errors.New("the eigenvalues did not converge")
	}
	slices.Reverse(values)
	floats.Scale(1/scale, values)
	return &Spectrum{values, t, scale}, nil
}

// Vectors returns the unit eigenvectors of the k largest values, one a row.
// The entry of largest magnitude in each is positive.
func (s *Spectrum) Vectors(k int) Matrix {
	vectors := reorthogonalized(s.inverseIteration(k))
	s.reduction.reflectBack(vectors)
	for i := range k {
		if row := vectors.Row(i); -floats.Min(row) > floats.Max(row) {
			floats.Scale(-1, row)
		}
	}
	return vectors
}

// inverseIteration returns the first k eigenvectors of the tridiagonal matrix T. Solving (T − value) x = b
// magnifies the value's vector in any b, and with it those of very close values, which are taken out again.
func (s *Spectrum) inverseIteration(k int) Matrix {
	const rounds, veryClose, rounding = 3, 1e-6, 0x1p-50 // the last two as shares of the largest value
	vectors, random := New(k, len(s.Values)), rand.New(rand.NewPCG(1, 1))
	largest := max(1, s.scale*floats.Norm(s.Values, math.Inf(1)))
	for i, value := range s.Values[:k] {
		vector, firstClose := vectors.Row(i), i
		for firstClose > 0 && s.scale*(s.Values[firstClose-1]-value) < veryClose*largest {
			firstClose--
		}
		for j := range vector {
			vector[j] = random.NormFloat64()
		}
		for range rounds {
			s.reduction.solve(vector, s.scale*value, rounding*largest)
			for range 2 { // once leaves rounding errors of the size of what was taken out
				for earlier := firstClose; earlier < i; earlier++ {
					kernel.Axpy(vector, vectors.Row(earlier), -kernel.Dot(vector, vectors.Row(earlier)))
				}
			}
			floats.Scale(1/floats.Norm(vector, 2), vector)
		}
	}
	return vectors
}

// solve replaces b with the x for which (T − shift) x = b. It nudges the shift up until there is one.
func (t tridiagonal) solve(b []float64, shift, nudge float64) {
	for given, solved := slices.Clone(b), false; !solved; {
		shift += nudge
		diagonal, below, above := slices.Clone(t.diagonal), slices.Clone(t.below[1:]), slices.Clone(t.below[1:])
		floats.AddConst(-shift, diagonal)
		copy(b, given)
		isRegular := lapack.Implementation{}.Dgtsv(len(b), 1, below, diagonal, above, b, 1)
		solved = isRegular && floats.Norm(b, 1) < math.Inf(1)
	}
}

// reorthogonalized returns (3 I − V Vᵀ) V / 2, which squares the rows' departure from orthonormal.
func reorthogonalized(v Matrix) Matrix {
	correction, corrected := New(v.Rows, v.Rows), New(v.Rows, v.Cols)
	MulAddT(correction, v, v)
	floats.Scale(-0.5, correction.Data)
	for i := range v.Rows {
		correction.Row(i)[i] += 1.5
	}
	MulAdd(corrected, correction, v)
	return corrected
}
