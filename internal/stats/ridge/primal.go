package ridge

import (
	"math"
	"runtime"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/parallel"
)

const (
	// stripRows is how many rows share a matrix product.
	stripRows = 512
	// primalWorkers bounds the training sets in memory at once. More would only wait on that memory.
	primalWorkers = 4
)

// primal is the form (ZᵀZ + shift) w = Zᵀy. It sums each fold's moments once. Every training set and every
// inner error follows from those, whatever the number of rows.
type primal[T kernel.Float] struct {
	*table
	read    func(buffer []T, row int) []T // returns a row, for which it may use the buffer
	rescale bool                          // z-scores the predictors again within each training set
	moments map[int][]moments[T]          // of each fold, by repeat
}

// vector has room for a row of the table.
func (p *primal[T]) vector() []T { return make([]T, p.width()) }

// strip reads some rows into a buffer.
func (p *primal[T]) strip(buffer []T, rows []int) kernel.Dense[T] {
	strip := kernel.Shaped(buffer, len(rows), len(p.mean))
	for i, row := range rows {
		copy(strip.Row(i), p.read(strip.Row(i), row))
	}
	return strip
}

func (p *primal[T]) prepare(splits []split) {
	p.moments = map[int][]moments[T]{}
	for _, split := range splits {
		p.moments[split.repeat] = make([]moments[T], len(split.folds))
	}
	folds := trainings(splits, 0)
	parallel.Workers(len(folds), runtime.GOMAXPROCS(0), func() func(int) {
		buffer, scratch := make([]T, stripRows*len(p.mean)), make([]T, stripRows*min(bandRows, len(p.mean)))
		return func(i int) {
			split, fold, sums := folds[i].split, folds[i].heldOut[0], newMoments[T](len(p.mean))
			for rows := range slices.Chunk(split.folds[fold], stripRows) {
				sums.add(p.strip(buffer, rows), scratch)
			}
			p.moments[split.repeat][fold] = sums
		}
	})
}

func (p *primal[T]) solve(sets []training, tolerance float64, use func(int, solution)) {
	parallel.Workers(len(sets), min(primalWorkers, runtime.GOMAXPROCS(0)), func() func(int) {
		s := &primalSystem[T]{primal: p, total: newMoments[T](len(p.mean))}
		s.rescaling, s.weights, s.product = p.vector(), p.vector(), p.vector()
		for range p.fixed {
			s.effects = append(s.effects, p.vector())
		}
		return func(set int) {
			for s.reset(sets[set], tolerance); !s.done; {
				s.step(s.times(s.last()))
			}
			use(set, s)
		}
	})
}

// primalSystem is one training set's equations. It is reset for one set after another.
type primalSystem[T kernel.Float] struct {
	*primal[T]
	lanczos[T]
	training
	total moments[T]
	// effects are the rows of the moments' Cholesky factor for the intercept and
	// covariates. One that the earlier ones determine is all zeros.
	effects [][]T
	// rescaling has a factor for each predictor that varies in the training set, and 0 for any other column.
	rescaling []T
	// weights has each column's coefficient, and -1 for the rating, so that their product with a row is its error.
	weights, product []T
}

func (s *primalSystem[T]) reset(t training, tolerance float64) {
	s.training = t
	clear(s.total.entries)
	for fold, sums := range s.moments[t.repeat] {
		if !slices.Contains(t.heldOut, fold) {
			kernel.Axpy(s.total.entries, sums.entries, 1)
		}
	}
	for k, effect := range s.effects {
		s.beyond(effect, k, s.effects[:k])
		factor := T(inverseRoot(effect[k], s.total.at(k, k)))
		for j := range effect {
			effect[j] *= factor
		}
	}
	rows, sums := float64(s.total.at(0, 0)), s.effects[0]
	for j := s.fixed; j < s.rating; j++ {
		inverse := inverseRoot(s.total.at(j, j)-sums[j]*sums[j], s.total.at(j, j))
		if s.rescaling[j] = T(math.Sqrt(rows-1) * inverse); !s.rescale && inverse > 0 {
			s.rescaling[j] = 1
		}
	}
	b, squares := s.product, s.total.at(s.rating, s.rating)
	s.beyond(b, s.rating, s.effects)
	unexplained := reciprocal(inverseRoot(b[s.rating], squares))
	if s.rescaled(b, b); norm(b) <= rounding[T]()*math.Sqrt(rows*float64(squares)) {
		clear(b)
	}
	s.start(b, t.leastShift, tolerance*math.Sqrt(t.leastShift)*unexplained)
}

// beyond sets dst to one column's products with all, once some effects are regressed out.
func (s *primalSystem[T]) beyond(dst []T, column int, effects [][]T) {
	for j := range s.mean {
		dst[j] = s.total.at(column, j)
	}
	for _, effect := range effects {
		kernel.Axpy(dst, effect, -effect[column])
	}
}

// inverseRoot takes what is left of a column's sum of squares, and gives 0 if that may be mere rounding.
func inverseRoot[T kernel.Float](left, squares T) float64 {
	if float64(left) <= 100*rounding[T]()*float64(squares) {
		return 0
	}
	return 1 / math.Sqrt(float64(left))
}

func (s *primalSystem[T]) rescaled(dst, v []T) []T {
	for j, factor := range s.rescaling {
		dst[j] = factor * v[j]
	}
	return dst
}

func (s *primalSystem[T]) times(vector []T) []T {
	scaled := s.rescaled(s.weights, vector)
	s.total.times(s.product, scaled)
	for _, effect := range s.effects {
		kernel.Axpy(s.product, effect, -kernel.Dot(effect, scaled))
	}
	return s.rescaled(s.product, s.product)
}

func (s *primalSystem[T]) at(shift float64) {
	clear(s.weights)
	combine(s.weights, s.basis, s.coordinates(shift))
	s.rescaled(s.weights, s.weights)
	s.weights[s.rating] = -1
	for k, effect := range slices.Backward(s.effects) {
		s.weights[k] = -kernel.Dot(effect, s.weights) * T(reciprocal(float64(effect[k])))
	}
}

func (s *primalSystem[T]) squaredError(i int) float64 {
	s.moments[s.repeat][s.heldOut[i]].times(s.product, s.weights)
	return float64(kernel.Dot(s.product, s.weights))
}

func (s *primalSystem[T]) predict(byRow []float64) {
	slopes := slices.Clone(s.weights)
	slopes[s.rating] = 0
	for _, row := range s.folds[s.heldOut[0]] {
		byRow[row] = s.mean[s.rating] + float64(kernel.Dot(s.read(s.product, row), slopes))
	}
}

func (s *primalSystem[T]) coefficients() []float64 {
	return kernel.Convert[float64](s.weights[:len(s.mean)])
}
