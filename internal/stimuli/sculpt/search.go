package sculpt

import (
	"iter"
	"math"
	"slices"

	"beholder/internal/compute/kernel"
)

// Tolerance is how near, in units of Spread, a target counts as reached.
// A small shift must also come within a fifth of itself.
const Tolerance = 0.1

// Beyond either of these, a picture looks retouched.
const (
	LeastSimilarity = 0.93 // to the original, as SSIM
	MostSoftening   = 0.3  // the share of their detail that all but a hundredth of its tiles may lose
)

const (
	aim      = 0.03 // how near the steps try to come
	maxSteps = 20
	// The search stalls once this many steps have together gained less than aim.
	patience    = 3
	longestStep = 0.2 // as an Edit's size
)

// Toward moves the layer by a shift, or as far as the picture goes without looking retouched.
// It yields at least one step, and the last is the nearest.
func (w *Work) Toward(shift float64) iter.Seq[Step] {
	return (&search{Work: w, shift: shift, now: w.original}).run
}

// Sham looks for an edit as large as a step's, which leaves the layer as it was. It starts from
// that step's edit, reversed on every other square of a chessboard, so that the two halves nearly cancel.
func (w *Work) Sham(of Step) iter.Seq[Step] {
	const square = 4 // places of the grid
	edit := *of.Edit
	for i := range edit {
		if x, y := i%gridSide, i%gridLen/gridSide; (x/square+y/square)%2 == 1 {
			edit[i] = -edit[i]
		}
	}
	return (&search{Work: w, similarity: of.Similarity, now: w.visit(&edit)}).run
}

// Last runs a search to its end.
func Last(steps iter.Seq[Step]) (last Step) {
	for step := range steps {
		last = step
	}
	return last
}

// A search looks for a shift, with the least change or, if that is not 0, at a given similarity.
type search struct {
	*Work
	shift, similarity float64

	stepper
	now     Step
	nearest []float64 // the least distance so far, after each step
	trust   float64   // the share of the gradient's promise that a step is expected to keep
	isSpent bool      // the picture goes no further, and steps only restore what has drifted
}

func (s *search) run(yield func(Step) bool) {
	s.stepper, s.trust, s.nearest = s.first, 1, []float64{s.distance(s.original)}
	best, isShown := s.original, false
	tolerance := Tolerance
	if s.similarity == 0 {
		tolerance = min(max(math.Abs(s.shift)/5, aim), Tolerance)
	}
	show := func(step Step) bool {
		step.Reached = step.isSound() && s.distance(step) <= tolerance
		return yield(step)
	}
	for s.distance(best) > aim && len(s.nearest) <= maxSteps && (!s.isSpent || !s.now.isSound()) {
		s.advance()
		if isShown = s.now.isSound() && s.distance(s.now) < s.distance(best); isShown {
			best = s.now
		}
		if !show(s.now) {
			return
		}
	}
	if !isShown {
		show(s.visit(best.Edit))
	}
}

// distance counts a size that is a tenth off as it does a tenth of a standard deviation.
func (s *search) distance(step Step) float64 {
	return max(math.Abs(s.shift-step.Shift), math.Abs(math.Log(s.growth(step))))
}

// growth is the factor by which a step's edit must grow to be as large as asked.
func (s *search) growth(step Step) float64 {
	if s.similarity == 0 {
		return 1
	}
	return step.growthTo(s.similarity)
}

// growthTo is the factor by which an edit must grow to have a similarity, whose loss goes with its square.
func (s Step) growthTo(similarity float64) float64 {
	const slight = 1e-4
	return math.Sqrt((1 - similarity + slight) / (1 - s.Similarity + slight))
}

// room is the factor by which an edit could grow before it looked retouched.
func (s Step) room() float64 {
	softening := slices.Sorted(slices.Values(s.softening))[len(s.softening)*99/100]
	return min(s.growthTo(LeastSimilarity), MostSoftening/max(softening, 0.01))
}

// scaled returns a step's edit times a factor, or less wherever that would look retouched.
func (s Step) scaled(factor float64) *Edit {
	edit, factor := *s.Edit, min(factor, 0.96*s.growthTo(LeastSimilarity))
	for i := range edit {
		edit[i] *= float32(min(factor, 0.9*MostSoftening/max(s.softening[i%gridLen], 0.01)))
	}
	return &edit
}

// isSound tells a picture that may be shown: its constraints are met, and it does not look retouched.
func (s Step) isSound() bool {
	return max(slices.Max(s.drift), -slices.Min(s.drift)) <= 1 && s.room() >= 1
}

func (s *search) advance() {
	taken, gap := len(s.nearest)-1, s.shift-s.now.Shift
	if taken > 0 && !s.isSpent && math.Abs(gap) > aim {
		s.layer = s.layer.times(0.5)
		kernel.Axpy(s.layer[:], s.layerGradient(nthView(firstViews + taken - 1))[:], 0.5)
	}
	if taken%3 == 2 { // these change slowly, and cost as much as the network
		s.driftGradients = s.findDriftGradients()
	}
	s.mobility = s.first.mobility.sparing(s.now.softening)
	// Several short steps see more views than one long one, which is what makes a shift last in others.
	most, longest := max(math.Abs(s.shift)/4, Tolerance), longestStep
	gap = min(max(gap, -most), most)
	if s.isSpent {
		longest = 0
	}
	edit, promised := s.step(s.now, s.now.scaled(s.growth(s.now)), gap/s.trust, longest)
	s.learn(s.visit(edit), gap, promised)
}

// learn takes the step that was to change the shift by gap.
func (s *search) learn(next Step, gap, promised float64) {
	if math.Abs(promised) > aim {
		s.trust = min(max((s.trust+(next.Shift-s.now.Shift)/promised)/2, 0.3), 1.5)
	}
	if next.Edit.minus(s.now.Edit).size() > longestStep/2 || math.Abs(promised) < math.Abs(gap)/2 {
		s.breadth /= 2
	}
	s.now = next
	// What a step gained by retouching will have to be given back.
	distance, last := s.distance(next)+math.Abs(next.Shift)*max(0, 1-next.room()), len(s.nearest)
	s.nearest = append(s.nearest, min(distance, s.nearest[last-1]))
	isStalled := last >= patience && s.nearest[last-patience]-s.nearest[last] < aim && distance > aim
	s.isSpent = s.isSpent || isStalled || last+patience >= maxSteps
}

// sparing returns a mobility that falls as each tile nears MostSoftening, so that an edit turns to the others.
func (e Edit) sparing(softening []float64) *Edit {
	for i := range e {
		used := 1.5 * max(0, softening[i%gridLen]) / MostSoftening
		e[i] *= float32(max(0.03, 1-used*used))
	}
	return &e
}
