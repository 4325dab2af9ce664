package sculpt

import (
	"math"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
)

// A stepper finds the least change to an edit that moves the layer and undoes
// the drift of the constrained properties, to first order and within the gains' bounds.
type stepper struct {
	mobility       *Edit
	breadth        float64 // of a move, in places of the grid; it narrows as broad moves fall short
	layer          *Edit   // the gradient of the shift, averaged over the latest views
	driftGradients []*Edit // that of each property's drift
}

// step moves an edit from start until the shift should have changed by gap,
// or the move is as long as allowed. It returns the change that the gradient promises.
func (s *stepper) step(from Step, start *Edit, gap, longest float64) (next *Edit, promised float64) {
	heading, blur := new(Edit), gaussian(gridSide, s.breadth)
	for b := range bands {
		blur.apply(heading.grid(b), s.layer.grid(b))
	}
	along := *heading
	kernel.ScaleEach(along[:], s.mobility[:])
	unit := longest / (along.size() + 1e-20)
	m := move{stepper: s, heading: heading, from: from, start: start}
	m.multipliers = make([]float64, len(s.driftGradients))
	m.place()
	// The constraints and the bounds take back part of a pull, so it may well be longer than the move.
	low, high := -4.0, 4.0
	for range 10 {
		pull := (low + high) / 2
		m.balance(pull * unit)
		promised = m.edit.minus(from.Edit).dot(s.layer)
		isTooHigh := promised > gap
		if pull != 0 && m.edit.minus(m.start).size() > longest {
			isTooHigh = pull > 0
		}
		if isTooHigh {
			high = pull
		} else {
			low = pull
		}
	}
	return &m.edit, promised
}

// A move is where the layer's pull takes an edit, when each property pulls back.
type move struct {
	*stepper
	from           Step
	start, heading *Edit
	pull           float64
	multipliers    []float64 // Lagrange's: how hard each property pulls
	edit, free     Edit      // free is the mobility that is left to each gain
}

// balance finds the multipliers by Newton's method, from the last ones.
func (m *move) balance(pull float64) {
	// A property gives way a little, lest one that can hardly be moved take the whole edit.
	const give = 1e-4
	// The first guess ignores new bounds. Until the properties pull back, a pull would run into them all.
	added := m.heading.times(pull - m.pull)
	kernel.ScaleEach(added[:], m.free[:])
	kernel.Axpy(m.edit[:], added[:], 1)
	m.pull = pull
	for range 4 {
		change, n := m.edit.minus(m.from.Edit), len(m.driftGradients)
		curvature, drift := linalg.New(n, n), make([]float64, n)
		for i, gradient := range m.driftGradients {
			drift[i] = m.from.drift[i] + gradient.dot(change) - give*m.multipliers[i]
			moved := *gradient
			kernel.ScaleEach(moved[:], m.free[:])
			for j, other := range m.driftGradients[:i+1] {
				curvature.Row(i)[j] = moved.dot(other)
			}
			curvature.Row(i)[i] += give
		}
		if linalg.Cholesky(curvature) == nil {
			linalg.SolveCholesky(curvature, drift)
			kernel.Axpy(m.multipliers, drift, 1)
		}
		m.place()
	}
}

func (m *move) place() {
	forces := m.heading.times(m.pull)
	for i, gradient := range m.driftGradients {
		kernel.Axpy(forces[:], gradient[:], float32(-m.multipliers[i]))
	}
	m.free = *m.mobility
	for b, band := range bands {
		least := band.least()
		for i := b * gridLen; i < (b+1)*gridLen; i++ {
			gain := m.start[i] + forces[i]*m.mobility[i]
			if m.edit[i] = min(max(gain, least), 1); m.edit[i] != gain {
				m.free[i] /= 5 // not 0, from which Newton's method would overshoot
			}
		}
	}
}

func (e *Edit) dot(other *Edit) float64 { return float64(kernel.Dot(e[:], other[:])) }

// size is the root mean square of the gains.
func (e *Edit) size() float64 { return math.Sqrt(e.dot(e) / float64(len(e))) }

func (e *Edit) minus(other *Edit) *Edit {
	difference := *e
	kernel.Axpy(difference[:], other[:], -1)
	return &difference
}

func (e *Edit) times(factor float64) *Edit {
	product := new(Edit)
	kernel.Axpy(product[:], e[:], float32(factor))
	return product
}
