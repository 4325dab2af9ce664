package quantize

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

func cloned(m kernel.Matrix) kernel.Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

// rowsAt copies the rows of some inputs.
func rowsAt(m kernel.Matrix, inputs []uint16) kernel.Matrix {
	rows := kernel.Zeros(len(inputs), m.Cols)
	for i, input := range inputs {
		copy(rows.Row(i), m.Row(int(input)))
	}
	return rows
}

// centred returns the rows less their mean.
func centred(m kernel.Matrix) kernel.Matrix {
	mean, rest := kernel.ColumnMeans(m), cloned(m)
	for i := range m.Rows {
		kernel.Axpy(rest.Row(i), mean, -1)
	}
	return rest
}

func scale(values []float32, factor float32) {
	for i := range values {
		values[i] *= factor
	}
}

func meanSquare(values []float32) float32 { return kernel.Dot(values, values) / float32(len(values)) }

// normaliseRows divides each row by its root mean square, which it returns and which is never 0.
func normaliseRows(m kernel.Matrix) []float32 {
	sizes := make([]float32, m.Rows)
	for i := range sizes {
		sizes[i] = max(1e-15, float32(math.Sqrt(float64(meanSquare(m.Row(i))))))
		scale(m.Row(i), 1/sizes[i])
	}
	return sizes
}

func identity(n int) kernel.Matrix {
	m := kernel.Zeros(n, n)
	for i := range n {
		m.Row(i)[i] = 1
	}
	return m
}

// principalDirections returns the leading right singular vectors, each times its singular value.
func principalDirections(m kernel.Matrix, count int) (kernel.Matrix, error) {
	gram := kernel.Zeros(m.Rows, m.Rows)
	kernel.GramAdd(gram, m)
	spectrum, err := linalg.Eigen(kernel.Converted[float64](gram))
	if err != nil {
		return kernel.Matrix{}, err
	}
	return linalg.Product(kernel.Converted[float32](spectrum.Vectors(count)), m), nil
}

// trace is never 0, so that it can be divided by.
func trace(m linalg.Matrix) float64 {
	sum := 1e-20
	for i := range m.Rows {
		sum += m.Row(i)[i]
	}
	return sum
}
