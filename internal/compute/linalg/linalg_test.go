package linalg

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"beholder/internal/compute/kernel"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

func symmetric(n int, entry func(i, j int) float64) *mat.SymDense {
	s := mat.NewSymDense(n, nil)
	for i := range n {
		for j := range i + 1 {
			s.SetSym(i, j, entry(i, j))
		}
	}
	return s
}

// lower copies s with NaN above the diagonal, which nothing may read.
func lower(s *mat.SymDense) Matrix {
	n := s.SymmetricDim()
	a := New(n, n)
	for i := range n {
		for j := range n {
			if a.Row(i)[j] = s.At(i, j); j > i {
				a.Row(i)[j] = math.NaN()
			}
		}
	}
	return a
}

func dense(m Matrix) *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data) }

func gaussian(rows, cols int) Matrix {
	random, m := rand.New(rand.NewPCG(uint64(rows), uint64(cols))), New(rows, cols)
	for i := range m.Data {
		m.Data[i] = random.NormFloat64()
	}
	return m
}

func gram(n, rank int) *mat.SymDense {
	var s mat.SymDense
	s.SymOuterK(1, dense(gaussian(n, rank)))
	return &s
}

// checkEigen compares values with gonum's and checks vectors by their definition.
func checkEigen(t rapid.TB, s *mat.SymDense) {
	n := s.SymmetricDim()
	spectrum, err := Eigen(lower(s))
	if err != nil {
		t.Fatal(err)
	}
	var reference mat.EigenSym
	if !reference.Factorize(s, false) {
		t.Fatal("gonum failed")
	}
	want := reference.Values(nil)
	slices.Reverse(want)
	tolerance := 1e-13 * floats.Norm(want, math.Inf(1))
	if worst := floats.Distance(spectrum.Values, want, math.Inf(1)); !(worst <= tolerance) {
		t.Fatalf("values are off by %g", worst)
	}
	vectors := spectrum.Vectors(n)
	var image, overlap mat.Dense
	image.Mul(dense(vectors), s)
	overlap.Mul(dense(vectors), dense(vectors).T())
	for i := range n {
		floats.AddScaled(image.RawRowView(i), -spectrum.Values[i], vectors.Row(i))
		overlap.RawRowView(i)[i]--
		residual, skew := floats.Norm(image.RawRowView(i), 2), floats.Norm(overlap.RawRowView(i), 2)
		if !(residual <= tolerance && skew <= 1e-13) {
			t.Fatalf("vector %d: residual %g, departure from orthonormal %g", i, residual, skew)
		}
	}
}

func TestEigenOnHardMatrices(t *testing.T) {
	band := func(diagonal func(int) float64, beside float64) func(i, j int) float64 {
		return func(i, j int) float64 { return map[int]float64{0: diagonal(i), 1: beside}[i-j] }
	}
	for name, s := range map[string]*mat.SymDense{
		"one value": symmetric(1, func(int, int) float64 { return -3 }),
		"zero":      symmetric(40, func(int, int) float64 { return 0 }),
		"ones":      symmetric(70, func(int, int) float64 { return 1 }),
		"identity":  symmetric(33, band(func(int) float64 { return 1 }, 0)),
		"laplacian": symmetric(128, band(func(int) float64 { return 2 }, -1)),
		"wilkinson": symmetric(101, band(func(i int) float64 { return math.Abs(float64(i - 50)) }, 1)),
		"hilbert":   symmetric(90, func(i, j int) float64 { return 1 / float64(i+j+1) }),
		"huge":      symmetric(20, func(i, j int) float64 { return 1e200 * math.Sin(float64(i*j)) }),
		"tiny":      symmetric(20, func(i, j int) float64 { return 1e-200 * math.Sin(float64(i*j)) }),
		"low rank":  gram(200, 7),
		"full rank": gram(420, 500),
		"clusters": symmetric(210, func(i, j int) float64 { // ten of Wilkinson's, barely joined
			return map[int]float64{0: math.Abs(float64(i%21 - 10)), 1: min(1, float64(i%21)+1e-14)}[i-j]
		}),
	} {
		t.Run(name, func(t *testing.T) { checkEigen(t, s) })
	}
}

func TestEigenOfAnyMatrix(t *testing.T) {
	entry := rapid.OneOf(rapid.Float64Range(-10, 10), rapid.SampledFrom([]float64{0, 1, -1, 1e-9}))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 36).Draw(t, "n")
		checkEigen(t, symmetric(n, func(i, j int) float64 {
			if i+j == 0 {
				return 1
			}
			return entry.Draw(t, "entry")
		}))
	})
}

// min(i, j) has a closed-form spectrum, and this size takes the parallel path.
func TestEigenOfLargeMatrix(t *testing.T) {
	const n = parallelProducts + 40
	s := symmetric(n, func(_, j int) float64 { return float64(j + 1) })
	spectrum, err := Eigen(lower(s))
	if err != nil {
		t.Fatal(err)
	}
	for k, got := range spectrum.Values {
		want := 0.25 / math.Pow(math.Sin(float64(2*k+1)*math.Pi/(4*n+2)), 2)
		if !(math.Abs(got-want) <= 1e-13*spectrum.Values[0]) {
			t.Fatalf("value %d is %v, want %v", k, got, want)
		}
	}
	for i, got := range spectrum.Vectors(1).Row(0) {
		if want := 2 / math.Sqrt(2*n+1) * math.Sin(float64(i+1)*math.Pi/(2*n+1)); !(math.Abs(got-want) <= 1e-13) {
			t.Fatalf("entry %d of the first vector is %v, want %v", i, got, want)
		}
	}
}

func TestCholeskyMatchesGonum(t *testing.T) {
	for _, n := range []int{1, 5, 64, 150} {
		s := gram(n, 2*n)
		var reference mat.Cholesky
		var want mat.TriDense
		reference.Factorize(s)
		reference.LTo(&want)
		l := lower(s)
		if err := Cholesky(l); err != nil || !mat.EqualApprox(dense(l), &want, 1e-11) {
			t.Fatalf("n = %d: wrong factor (error: %v)", n, err)
		}

		b, x := gaussian(3, n), gaussian(3, n)
		var back mat.Dense
		SolveLower(l, x)
		if back.Mul(&want, dense(kernel.Transposed(x))); !mat.EqualApprox(back.T(), dense(b), 1e-11) {
			t.Errorf("n = %d: L x is not b", n)
		}
		x = gaussian(3, n)
		for i := range x.Rows {
			SolveCholesky(l, x.Row(i))
		}
		if back.Mul(s, dense(x).T()); !mat.EqualApprox(back.T(), dense(b), 1e-11) {
			t.Errorf("n = %d: A x is not b", n)
		}
	}
}

func TestBadMatricesAreRefused(t *testing.T) {
	indefinite := Matrix{Rows: 2, Cols: 2, Stride: 2, Data: []float64{1, 2, 2, 1}}
	if err := Cholesky(indefinite); !errors.Is(err, ErrNotPositive) {
		t.Errorf("Cholesky of an indefinite matrix: %v", err)
	}
	notANumber := Matrix{Rows: 1, Cols: 1, Stride: 1, Data: []float64{math.NaN()}}
	if _, err := Eigen(notANumber); !errors.Is(err, ErrNotFinite) {
		t.Errorf("Eigen of NaN: %v", err)
	}
}

func BenchmarkEigen(b *testing.B) {
	for _, n := range []int{500, 2000, 5500} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				spectrum, err := Eigen(gaussian(n, n))
				if err != nil {
					b.Fatal(err)
				}
				spectrum.Vectors(n)
			}
		})
	}
}
