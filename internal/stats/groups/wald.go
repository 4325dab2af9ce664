package groups

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/stats"
)

// estimate returns nil if the residuals leave no error to measure.
func (f *fit) estimate(group int) *stats.Coefficient {
	precision, freedom := f.uncertainty([]int{group}, mat.NewDense(1, 1, []float64{1}))
	if precision == nil {
		return nil
	}
	return new(stats.NewCoefficient(f.slopes[group], 1/math.Sqrt(precision.At(0, 0)), freedom))
}

// testEqual refers Wald's statistic to Hotelling's T². It returns nil if there are too many groups for the data.
func (f *fit) testEqual(groups []int) *Test {
	count := len(groups) - 1
	contrasts, differences := mat.NewDense(count, len(groups), nil), mat.NewVecDense(count, nil)
	for i, g := range groups[1:] {
		contrasts.Set(i, 0, -1)
		contrasts.Set(i, i+1, 1)
		differences.SetVec(i, f.slopes[g]-f.slopes[groups[0]])
	}
	precision, freedom := f.uncertainty(groups, contrasts)
	between, within := float64(count), freedom-float64(count)+1
	if precision == nil || within < 1 {
		return nil
	}
	wald := mat.Inner(differences, precision, differences)
	return &Test{groups, stats.NewFTest(wald*within/(freedom*between), between, within)}
}

// uncertainty returns the inverse covariance of some contrasts of the groups' slopes, or nil if it has none,
// and its degrees of freedom (Krishnamoorthy & Yu 2004).
func (f *fit) uncertainty(groups []int, contrasts *mat.Dense) (precision *mat.Dense, freedom float64) {
	covariance, ofImages := f.covariance(f.clusters, f.ofImage, groups, contrasts)
	beyondNoise, ofRaters := f.covariance(f.raters, f.ofRater, groups, contrasts)
	// The noise of single answers is in both of those. The cells hold it once more, to be taken out.
	noise, _ := f.covariance(f.cells, f.ofRater, groups, contrasts)
	beyondNoise.Sub(beyondNoise, noise)
	covariance.Add(covariance, positivePart(beyondNoise))
	if precision = new(mat.Dense); precision.Inverse(covariance) != nil {
		return nil, 0
	}
	wobble := 0.0
	for _, s := range slices.Concat(ofImages, ofRaters) {
		var part, squared mat.Dense
		part.Product(contrasts, s.products, contrasts.T(), precision)
		squared.Mul(&part, &part)
		// Units of unequal weight count as fewer equal ones (Bell & McCaffrey 2002).
		units := s.weights * s.weights / max(s.squaredWeights, math.SmallestNonzeroFloat64)
		wobble += (squared.Trace() + part.Trace()*part.Trace()) / max(1, units-1)
	}
	count, _ := contrasts.Dims()
	return precision, max(1, float64(count*(count+1))/wobble)
}

// stratum sums the units that have ratings in the same set of groups.
type stratum struct {
	products                *mat.SymDense // of their errors in those groups' slopes
	weights, squaredWeights float64
}

// covariance is that of the contrasts, as far as it comes from sampling one kind of unit.
func (f *fit) covariance(units [][]int, shares []share, groups []int, contrasts *mat.Dense) (*mat.Dense, []stratum) {
	var strata []stratum
	memberships, errors := stats.Numbering[uint64]{}, mat.NewVecDense(len(groups), nil)
	for _, unit := range units {
		membership, weight := uint64(0), 0.0
		for _, i := range unit {
			if g := slices.Index(groups, f.Ratings[i].Group); g >= 0 {
				errors.SetVec(g, errors.AtVec(g)+shares[i].error)
				membership, weight = membership|1<<g, weight+shares[i].weight
			}
		}
		if membership == 0 {
			continue
		}
		if memberships.Of(membership) == len(strata) {
			strata = append(strata, stratum{products: mat.NewSymDense(len(groups), nil)})
		}
		s := &strata[memberships[membership]]
		s.products.SymRankOne(s.products, 1, errors)
		s.weights, s.squaredWeights = s.weights+weight, s.squaredWeights+weight*weight
		errors.Zero()
	}
	products, covariance := mat.NewSymDense(len(groups), nil), new(mat.Dense)
	for _, s := range strata {
		products.AddSym(products, s.products)
	}
	covariance.Product(contrasts, products, contrasts.T())
	return covariance, strata
}

// positivePart sets a symmetric matrix's negative eigenvalues to zero.
func positivePart(m *mat.Dense) *mat.Dense {
	n, _ := m.Dims()
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(n, m.RawMatrix().Data), true) {
		return m
	}
	values := eigen.Values(nil)
	for i, value := range values {
		values[i] = max(0, value)
	}
	var vectors, positive mat.Dense
	eigen.VectorsTo(&vectors)
	positive.Product(&vectors, mat.NewDiagDense(n, values), vectors.T())
	return &positive
}
