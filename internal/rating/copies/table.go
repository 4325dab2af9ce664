package copies

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/kdtree"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"beholder/internal/compute/kernel"
	"beholder/internal/stats/ridge"
)

const (
	// leastColumns is the fewest that can tell a copy from a coincidence.
	leastColumns = 3
	// chancePairs is how many pairs in a set of normally distributed rows are taken for copies.
	chancePairs = 0.02
	// clearance is how many times further than a copy the crowd of other pictures must be.
	// Real sets have dense clusters, in which different pictures lie closer than chance.
	clearance, mostNeighbours = 2.5, 2
	// shrinkage keeps a direction in which the set hardly varies from magnifying a copy's noise.
	shrinkage = 0.02
)

// InTable finds copies from a few values of each image, such as its layers'
// Gini indices, with a row an image. It joins the rows that lie closer than chance
// would bring any two, and far closer than their neighbours. So it finds every exact copy and most resized
// ones, but may miss one that was cropped or mirrored.
func InTable(values mat.Matrix) Sets {
	count, columns := values.Dims()
	if columns < leastColumns {
		return nil
	}
	among := func(images []int) Sets { return closeRows(whitened(values, images)) }
	return find(count, among, func([]int) bool { return true })
}

func closeRows(rows *mat.Dense) Sets {
	count, columns := rows.Dims()
	pairs := float64(count) * float64(count) / 2
	reach := math.Sqrt(2 * distuv.ChiSquared{K: float64(columns)}.Quantile(chancePairs/pairs))
	read := func(dst []float32, i int) { copy(dst, kernel.Convert[float32](rows.RawRowView(i))) }
	points := make(kdtree.Points, count)
	for i := range points {
		points[i] = rows.RawRowView(i)
	}
	tree := kdtree.New(points, false)
	return search(count, columns, read, copyCorrelation, func(a, b int) bool {
		distance := floats.Distance(rows.RawRowView(a), rows.RawRowView(b), 2)
		if distance == 0 || distance > reach {
			return distance == 0
		}
		// Rows within reach may be further copies, so only those beyond it are a crowd.
		around := func(radius float64) int { return neighbours(tree, rows.RawRowView(a), radius) }
		return around(max(reach, clearance*distance))-around(reach) <= mostNeighbours
	})
}

// neighbours counts the points within a radius of one of them, itself included.
func neighbours(tree *kdtree.Tree, point kdtree.Point, radius float64) int {
	within := kdtree.NewDistKeeper(radius * radius)
	tree.NearestSet(within, point)
	return within.Len()
}

// whitened returns the images' rows with columns that are uncorrelated and vary alike.
func whitened(values mat.Matrix, images []int) *mat.Dense {
	_, columns := values.Dims()
	z, column := mat.NewDense(len(images), columns, nil), make([]float64, len(images))
	for j := range columns {
		for i, image := range images {
			column[i] = values.At(image, j)
		}
		if mean, deviation := stat.MeanStdDev(column, nil); slices.Min(column) < slices.Max(column) {
			floats.AddConst(-mean, column)
			floats.Scale(1/deviation, column)
			z.SetCol(j, column)
		}
	}
	if whitening := ridge.Whitening(z, 0, shrinkage); whitening != nil { // unless a value is not finite
		z.Mul(z, whitening)
	}
	return z
}
