package ridge

import (
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/stats"
)

// Shuffles is how many orders of the ratings PermutationP compares theirs
// with, so its least value is 1/(Shuffles + 1).
const Shuffles = 199

// PermutationP tests whether the predictors tell anything about the ratings,
// beyond any covariates. The model is refitted to every shuffle, and scored by
// its penalised squared error at a penalty fixed in advance (the best one if
// half the variance were explained). Groups, which may be nil, trade ratings
// only with whole groups of their size. With covariates it is their residuals
// that are shuffled (Freedman and Lane 1983).
func PermutationP(p Problem, groups []int, seed uint64) (float64, error) {
	t, err := newTable(p)
	if err != nil {
		return 0, err
	}
	return newDual(t).permutationP(groups, seed), nil
}

func (t *table) permutationShift() float64 {
	return t.variance * float64(len(t.Y)-1) / float64(len(t.Y))
}

func (d *dual) permutationP(groups []int, seed uint64) float64 {
	all, residuals := training{leastShift: d.permutationShift()}, dualSystem{dual: d}
	residuals.reset(all, d.Y, 0)
	orders, losses := shuffles(residuals.b.training[:len(d.Y)], groups, seed), make([]float64, Shuffles+1)
	// The loss converges as the square of the residual, so a loose tolerance will do.
	reset := func(order int, s *dualSystem) {
		s.reset(all, kernel.Convert[float64](orders.Row(order)), tuningTolerance)
	}
	d.iterate(len(losses), reset, func(order int, s *dualSystem) {
		if s.norm > 0 {
			losses[order] = s.coordinates(all.leastShift)[0] / s.norm
		}
	})
	return shareAsGood(losses)
}

// permuteByMoments has the shuffles and the loss of the dual form, for a primal one whose first repeat is
// prepared. All the orders share one matrix, which is quicker to factorise than to iterate on.
func permuteByMoments(p *primal[float32], groups []int, seed uint64) (float64, error) {
	all := p.moments[0][0]
	for _, fold := range p.moments[0][1:] {
		kernel.Axpy(all.entries, fold.entries, 1)
	}
	p.moments = nil
	runtime.GC() // the system takes their place
	system := linalg.New(p.predictors, p.predictors)
	for i := range system.Rows {
		for j := range i + 1 {
			system.Row(i)[j] = float64(all.at(p.fixed+i, p.fixed+j))
		}
		system.Row(i)[i] += p.permutationShift()
	}
	if err := linalg.Cholesky(system); err != nil {
		return 0, err
	}
	centred := make([]float32, len(p.Y))
	for row, rating := range p.Y {
		centred[row] = float32(rating - p.mean[p.rating])
	}
	orders, products := shuffles(centred, groups, seed), kernel.Zeros(Shuffles+1, p.predictors)
	buffer := make([]float32, stripRows*len(p.mean))
	for rows := range slices.Chunk(stats.Indices(len(p.Y)), stripRows) {
		z := p.strip(buffer, rows).Block(0, p.fixed, len(rows), p.predictors)
		kernel.MulAdd(products, orders.Block(0, rows[0], orders.Rows, len(rows)), z)
	}
	whitened, losses := kernel.Shaped(kernel.Convert[float64](products.Data), orders.Rows, p.predictors), []float64{}
	linalg.SolveLower(system, whitened)
	for order := range orders.Rows {
		explained := kernel.Dot(whitened.Row(order), whitened.Row(order))
		losses = append(losses, max(0, float64(all.at(p.rating, p.rating))-explained))
	}
	return shareAsGood(losses), nil
}

// shuffles returns the values as they are, and below them each of the other orders.
func shuffles(values []float32, groups []int, seed uint64) kernel.Matrix {
	orders := kernel.Zeros(Shuffles+1, len(values))
	copy(orders.Row(0), values)
	classes, random := bySize(membersOf(len(values), groups)), newRandom(seed)
	for shuffle := range Shuffles {
		order := orders.Row(1 + shuffle)
		for _, class := range classes {
			for to, from := range random.Perm(len(class)) {
				for i, row := range class[to] {
					order[row] = values[class[from][i]]
				}
			}
		}
	}
	return orders
}

// shareAsGood returns the share of the losses that are as low as the first.
func shareAsGood(losses []float64) float64 {
	asGood := floats.Count(func(loss float64) bool { return loss <= losses[0]*(1+1e-6) }, losses)
	return float64(asGood) / float64(len(losses))
}
