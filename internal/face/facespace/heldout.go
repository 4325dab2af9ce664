package facespace

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/compute/parallel"
	"beholder/internal/face/typicality"
)

// holdOut gives the members their held-out coordinates, by repeating the joint analysis of their scores
// without each. Beyond 200 faces, where one face hardly moves the axes, it leaves out a tenth at a time.
func (s *Space) holdOut(scores linalg.Matrix) error {
	count, folds := len(s.Members), len(s.Members)
	if count > 200 && count*9/10 > s.Dimensions()+1 {
		folds = 10
	}
	errs := make([]error, folds)
	parallel.Each(folds, func(fold int) {
		left, kept := typicality.Fold(count, fold, folds)
		training, heldOut := gather(kept, scores.Row), gather(left, scores.Row)
		centre(training, heldOut)
		var joint components
		if joint, errs[fold] = jointComponents(training, s.Dimensions()); errs[fold] != nil {
			return
		}
		// A rotation keeps each face's distance from the centre, and so its typicality.
		inSpace := gather(kept, func(i int) []float64 { return s.Members[i].Coordinates })
		turn := rotation(joint.whitened(training, len(kept)), inSpace)
		coordinates := linalg.Product(joint.whitened(heldOut, len(kept)), turn)
		for row, i := range left {
			s.Members[i].HeldOut = coordinates.Row(row)
		}
	})
	return cmp.Or(errs...)
}

func gather(indices []int, row func(int) []float64) linalg.Matrix {
	m := linalg.New(len(indices), len(row(0)))
	for to, from := range indices {
		copy(m.Row(to), row(from))
	}
	return m
}

// rotation returns the orthogonal r for which from·r is nearest to to.
func rotation(from, to linalg.Matrix) linalg.Matrix {
	cross := linalg.Product(kernel.Transposed(from), to)
	var svd mat.SVD
	svd.Factorize(mat.NewDense(cross.Rows, cross.Cols, cross.Data), mat.SVDFull)
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	r := linalg.New(cross.Rows, cross.Cols)
	mat.NewDense(r.Rows, r.Cols, r.Data).Mul(&u, v.T())
	return r
}

// chanceResemblance returns the cosine with its likest member that one stranger
// in twenty exceeds, if strangers point in all directions alike.
func (s *Space) chanceResemblance() float64 {
	squaredCosine := distuv.Beta{Alpha: 0.5, Beta: float64(s.Dimensions()-1) / 2}
	return math.Sqrt(squaredCosine.Quantile(1 - 0.05/float64(len(s.Members))))
}

// split writes a face as a weighted sum of the members whom it resembles beyond
// chance, and a rest. A member is all its own share, a morph of members has a share of
// each, and a stranger is all rest. Putting each member's held-out place for its own
// then holds any face out. Shares fade in with resemblance, so the result has no jumps.
func (s *Scorer) split(coordinates []float64) (shares, rest []float64) {
	shares, rest = make([]float64, len(s.lengths)), slices.Clone(coordinates)
	restLength := floats.Norm(rest, 2)
	// The closest resemblances go first, so that a member is not taken for a relative.
	// What is left of a morph then resembles its lesser parent.
	for _, leeway := range []float64{0.25, 0.5, 1, 1} {
		least := 1 - leeway*(1-s.chance)
		for i, length := range s.lengths {
			member := s.space.Members[i].Coordinates
			along := floats.Dot(rest, member)
			if cosine := math.Abs(along) / (length * restLength); cosine > least {
				share := min(1, 2*(cosine-least)/(1-least)) * along / (length * length)
				shares[i] += share
				floats.AddScaled(rest, -share, member)
				restLength = floats.Norm(rest, 2)
			}
		}
	}
	return shares, rest
}
