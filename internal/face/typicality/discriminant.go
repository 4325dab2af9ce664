package typicality

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"beholder/internal/stats"
)

// discriminant returns the subspace of Fisher's linear discriminants, with one axis fewer than there are
// groups. The first axis points from the first group to the second. Shrinking suits few faces in many dimensions.
func discriminant(faces [][]float64, groups [][]int) (Subspace, error) {
	means, covariance, freedom := pooled(faces, groups)
	shrink(covariance, freedom)
	return separating(means, covariance)
}

// pooled returns each group's mean, and the covariance within groups with its degrees of freedom.
func pooled(faces [][]float64, groups [][]int) (means [][]float64, covariance *mat.SymDense, freedom float64) {
	dims := len(faces[groups[0][0]])
	var residuals []float64
	for _, group := range groups {
		mean := Average(stats.Pick(faces, group))
		means = append(means, mean)
		for _, face := range group {
			residuals = append(residuals, faces[face]...)
			floats.Sub(residuals[len(residuals)-dims:], mean)
		}
	}
	n := len(residuals) / dims
	freedom = float64(n - len(groups))
	covariance = mat.NewSymDense(dims, nil)
	covariance.SymOuterK(1/freedom, mat.NewDense(n, dims, residuals).T())
	return means, covariance, freedom
}

// shrink pulls a covariance towards a sphere by the oracle-approximating
// amount of Chen, Wiesel, Eldar & Hero (2010), which needs no tuning and fades
// as faces are added.
func shrink(covariance *mat.SymDense, freedom float64) {
	dims := covariance.SymmetricDim()
	p, trace, norm := float64(dims), covariance.Trace(), covariance.Norm(2)
	unevenness := norm*norm - trace*trace/p
	if unevenness <= 0 {
		return
	}
	amount := min(1, ((1-2/p)*norm*norm+trace*trace)/((freedom+1-2/p)*unevenness))
	covariance.ScaleSym(1-amount, covariance)
	for i := range dims {
		covariance.SetSym(i, i, covariance.At(i, i)+amount*trace/p)
	}
}

func separating(means [][]float64, covariance *mat.SymDense) (Subspace, error) {
	var factor mat.Cholesky
	if !factor.Factorize(covariance) {
		return nil, errNoSpread
	}
	dims := covariance.SymmetricDim()
	var axes stats.Basis
	for _, mean := range means[1:] {
		gap := mat.NewVecDense(dims, floats.SubTo(make([]float64, dims), mean, means[0]))
		var direction mat.VecDense
		if factor.SolveVecTo(&direction, gap) != nil {
			return nil, errNoSpread
		}
		axes.Add(direction.RawVector().Data)
	}
	if len(axes) != min(len(means)-1, dims) {
		return nil, errNoSpread
	}
	return Subspace(axes), nil
}
