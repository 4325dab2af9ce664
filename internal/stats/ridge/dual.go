package ridge

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/parallel"
)

// dual is the form (ZZᵀ + shift) α = y over the training rows. Z is z-scored once over all
// rows, which involves no rating, so that all training sets advance in one matrix product.
type dual struct {
	*table
	rows  kernel.Matrix    // the table, padded as vectors are
	gram  []*kernel.Packed // ZZᵀ or, when they are cheaper to apply, Z and Zᵀ
	spare sync.Pool        // of *dualSystem
}

func newDual(t *table) *dual {
	d := &dual{table: t, rows: readAll[float32](t, padded(len(t.Y), 4))}
	d.spare.New = func() any { return &dualSystem{dual: d} }
	if z := d.rows.Block(0, t.fixed, d.rows.Rows, t.predictors); 2*z.Rows < 3*z.Cols+256 {
		product := kernel.Zeros(z.Rows, z.Rows)
		kernel.GramAdd(product, z)
		d.gram = []*kernel.Packed{kernel.Pack(kernel.Symmetrised(product))}
	} else {
		d.gram = []*kernel.Packed{kernel.Pack(z), kernel.PackT(z)}
	}
	return d
}

func (d *dual) prepare([]split) {}

func (d *dual) solve(sets []training, tolerance float64, use func(int, solution)) {
	reset := func(set int, s *dualSystem) { s.reset(sets[set], d.Y, tolerance) }
	d.iterate(len(sets), reset, func(set int, s *dualSystem) { use(set, s) })
}

// dualBatch is how many systems share each matrix product: enough to
// keep the product from waiting on memory, few enough to bound their bases.
const dualBatch = 32

// iterate solves so many systems. Batches are cut alike on any machine, and so are their results.
func (d *dual) iterate(count int, reset, use func(int, *dualSystem)) {
	batches, isDone := (count+dualBatch-1)/dualBatch, func(s *dualSystem) bool { return s.done }
	parallel.Each(batches, func(batch int) {
		first := batch * count / batches
		systems := make([]*dualSystem, (batch+1)*count/batches-first)
		for i := range systems {
			systems[i], _ = d.spare.Get().(*dualSystem)
			reset(first+i, systems[i])
		}
		vectors := kernel.Zeros(len(systems), d.rows.Rows)
		for active := slices.DeleteFunc(slices.Clone(systems), isDone); len(active) > 0; {
			products := vectors.Block(0, 0, len(active), vectors.Cols)
			for i, s := range active {
				copy(products.Row(i), s.last())
			}
			for _, factor := range d.gram {
				products = factor.Times(products)
			}
			for i, s := range active {
				s.changes = s.regressOut(products.Row(i), s.changes)
				s.step(products.Row(i))
			}
			active = slices.DeleteFunc(active, isDone)
		}
		for i, s := range systems {
			use(first+i, s)
			d.spare.Put(s)
		}
	})
}

// dualSystem is one training set's equations. Its vectors span all rows, with zeros at the held-out ones.
type dualSystem struct {
	*dual
	lanczos[float32]
	training
	heldOutRows []int // one fold after another
	// effects are a basis of the intercept and covariates, orthonormal over the training rows.
	effects []parted
	level   float64   // the training rows' mean rating
	b       parted    // what the effects leave of their ratings
	changes []float32 // what each vector of the basis does to the held-out rows' predictions

	chosen      []float64 // the coordinates of the solution
	predictions []float32 // of the held-out rows, less the level
}

// parted is a vector whose held-out rows have been moved aside.
type parted struct{ training, heldOut []float32 }

// regressOut moves v's held-out rows to the end of aside, and takes the effects out of both.
func (s *dualSystem) regressOut(v, aside []float32) []float32 {
	first := len(aside)
	for _, row := range s.heldOutRows {
		aside, v[row] = append(aside, v[row]), 0
	}
	// The second round removes what float32 left, which the iteration would magnify.
	for range 2 {
		for _, effect := range s.effects {
			coefficient := kernel.Dot(effect.training, v)
			kernel.Axpy(v, effect.training, -coefficient)
			kernel.Axpy(aside[first:], effect.heldOut, -coefficient)
		}
	}
	return aside
}

// residualOf is all zeros in training if the effects determine the column.
func (s *dualSystem) residualOf(column func(row int) float32) parted {
	v := make([]float32, s.rows.Rows)
	for row := range s.Y {
		v[row] = column(row)
	}
	before, aside := norm(v), make([]float32, 0, len(s.heldOutRows))
	if aside = s.regressOut(v, aside); norm(v) <= 10*rounding[float32]()*before {
		clear(v)
	}
	return parted{v, aside}
}

func (s *dualSystem) reset(t training, ratings []float64, tolerance float64) {
	s.training, s.heldOutRows, s.effects, s.changes = t, s.heldOutRows[:0], s.effects[:0], s.changes[:0]
	for _, fold := range t.heldOut {
		s.heldOutRows = append(s.heldOutRows, t.folds[fold]...)
	}
	for j := range s.fixed {
		if e := s.residualOf(func(row int) float32 { return s.rows.Row(row)[j] }); norm(e.training) > 0 {
			factor := float32(1 / norm(e.training))
			s.effects = append(s.effects, parted{scaled(e.training, factor), scaled(e.heldOut, factor)})
		}
	}
	// Held-out ratings are replaced by the level, so that they have no part even in the rounding.
	ratings = slices.Clone(ratings)
	replace := func(by float64) {
		for _, row := range s.heldOutRows {
			ratings[row] = by
		}
	}
	replace(0)
	s.level = floats.Sum(ratings) / float64(len(ratings)-len(s.heldOutRows))
	replace(s.level)
	s.b = s.residualOf(func(row int) float32 { return float32(ratings[row] - s.level) })
	s.start(s.b.training, t.leastShift, tolerance*norm(s.b.training))
}

func scaled(v []float32, factor float32) []float32 {
	product := make([]float32, len(v))
	kernel.Axpy(product, v, factor)
	return product
}

func (s *dualSystem) at(shift float64) {
	s.chosen = s.coordinates(shift)
	s.predictions = append(s.predictions[:0], make([]float32, len(s.heldOutRows))...)
	// The held-out rows started from 0, so what the effects left of them is minus their fit.
	kernel.Axpy(s.predictions, s.b.heldOut, -1)
	combine(s.predictions, s.changes, s.chosen)
}

func (s *dualSystem) squaredError(i int) (sum float64) {
	predictions := s.predictions
	for _, earlier := range s.heldOut[:i] {
		predictions = predictions[len(s.folds[earlier]):]
	}
	for at, row := range s.folds[s.heldOut[i]] {
		e := s.level + float64(predictions[at]) - s.Y[row]
		sum += e * e
	}
	return sum
}

func (s *dualSystem) predict(byRow []float64) {
	for i, row := range s.heldOutRows {
		byRow[row] = s.level + float64(s.predictions[i])
	}
}

func (s *dualSystem) coefficients() []float64 {
	alpha, sum := make([]float32, s.rows.Rows), make([]float32, s.rows.Cols)
	combine(alpha, s.basis, s.chosen)
	combine(sum, s.rows.Data, kernel.Convert[float64](alpha))
	clear(sum[:s.fixed]) // Z is centred, and so are the ratings
	return kernel.Convert[float64](sum[:len(s.mean)])
}
