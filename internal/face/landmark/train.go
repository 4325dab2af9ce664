package landmark

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/parallel"
	"beholder/internal/photo"
)

const (
	leastExamples = 20
	ridgePenalty  = 0.15
)

// Example is a face with known points, reduced to what training needs.
type Example struct {
	image  pyramid
	points Shape
	inBox  Shape // the points relative to pigo's box, if it found one
}

// NewExample prepares a portrait with its 86 points for Train.
func NewExample(picture *photo.Picture, points Shape) (Example, error) {
	if len(points) != Points {
		return Example{}, fmt.Errorf("it has %d points; training needs SCUT-FBP5500's %d", len(points), Points)
	}
	cut := Cut(picture, around(points.Centre(), 3*points.Radius()), min(1, cutEyePixels/EyeDistance(points)))
	example := Example{image: newPyramid(newGrey(cut.Image)), points: cut.Inside(points)}
	if boxes := newSweep(example.image[0], 1, 0).boxes(1.5*example.points.Radius(), math.Inf(1)); len(boxes) > 0 {
		if inBox := boxes[0].toPicture().Inverse().Shape(example.points); r2.Norm(inBox.Centre()) < 0.25 {
			example.inBox = inBox
		}
	}
	return example, nil
}

// attempt is one run of the cascade on an example, part way through.
type attempt struct {
	Example
	shape Shape
	blur  int
}

// Train learns a model. The same examples in the same order give the same
// model. It calls progress with the steps done and their total.
func Train(examples []Example, progress func(done, total int)) (*Model, error) {
	m, examples, err := meanModel(examples)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 1))
	var attempts []attempt
	for _, example := range examples {
		attempts = append(attempts, m.attempts(example, random)...)
	}
	for i := range stages {
		if i == coarseStages {
			if err := m.trainCheck(attempts, random); err != nil {
				return nil, err
			}
		}
		if err := m.trainStage(i, attempts); err != nil {
			return nil, err
		}
		progress(i+1, len(stages))
	}
	return m, nil
}

// meanModel returns a model without its regressions, and the examples whose
// points are like enough to a face to learn from.
func meanModel(examples []Example) (*Model, []Example, error) {
	var shapes, boxed []Shape
	for _, example := range examples {
		shapes = append(shapes, example.points)
		if example.inBox != nil {
			boxed = append(boxed, example.inBox)
		}
	}
	if len(boxed) < leastExamples {
		const text = "training needs at least %d faces that pigo can find, and has %d"
		return nil, nil, fmt.Errorf(text, leastExamples, len(boxed))
	}
	mean := opposite.Symmetrical(Procrustes(shapes), 0)
	m := &Model{mean: Zoom(1 / EyeDistance(mean)).Shape(mean)}
	m.start = m.restart(opposite.Symmetrical(Mean(boxed...), 0))

	const misdrawn = 0.2 // eye distances from the mean shape; real faces stay within it
	examples = slices.DeleteFunc(slices.Clone(examples), func(e Example) bool {
		return Align(e.points, m.mean).Shape(e.points).Distance(m.mean) > misdrawn
	})
	if len(examples) < leastExamples {
		return nil, nil, errors.New("the points do not follow SCUT-FBP5500's scheme")
	}
	return m, examples, nil
}

// trainStage learns one stage and moves the attempts by it.
func (m *Model) trainStage(i int, attempts []attempt) (err error) {
	features, moves := kernel.Zeros(len(attempts), stages[i].features()), kernel.Zeros(len(attempts), 2*Points)
	m.forEach(attempts, func(f *fitter, n int, a *attempt) {
		copy(features.Row(n), f.look(stages[i].view, a.image, a.shape))
		toLevel := Align(a.shape, m.mean)
		for j := range Points {
			move := r2.Sub(toLevel.Point(a.points[j]), toLevel.Point(a.shape[j]))
			moves.Row(n)[2*j], moves.Row(n)[2*j+1] = float32(move.X), float32(move.Y)
		}
	})
	if m.moves[i], err = regress(features, moves, stages[i].rank, ridgePenalty); err != nil {
		return err
	}
	m.forEach(attempts, func(_ *fitter, n int, a *attempt) {
		a.shape = m.moved(a.shape, m.moves[i].predict(features.Row(n)))
	})
	return nil
}

// trainCheck learns to tell fits that reached their face from fits that the
// cascade makes of other things: hair, collars, backgrounds, faces upside down.
func (m *Model) trainCheck(attempts []attempt, random *rand.Rand) (err error) {
	var trials []attempt
	for i := 0; i < len(attempts); i += 2 {
		astray := attempts[i]
		img := astray.image[0]
		where := Point{
			X: (0.2 + 0.6*random.Float64()) * float64(img.width),
			Y: (0.2 + 0.6*random.Float64()) * float64(img.height),
		}
		size := EyeDistance(astray.points) * (0.2 + 0.9*random.Float64())
		astray.shape = Zoom(size).Then(Tilt(2 * math.Pi * random.Float64())).Then(Shift(where)).Shape(m.mean)
		// Few training faces wear glasses or fill the frame, and those that do are faces all the same.
		disguised := attempt{Example: attempts[i].disguised(random), blur: attempts[i].blur}
		disguised.shape = m.misplace(disguised.points, random)
		trials = append(trials, attempts[i], astray, disguised)
	}
	features, reached := kernel.Zeros(len(trials), checkView.features()), kernel.Zeros(len(trials), 1)
	m.forEach(trials, func(f *fitter, n int, a *attempt) {
		if n%3 > 0 {
			a.shape = f.fit(a.image, a.shape, coarseStages)
		}
		copy(features.Row(n), f.look(checkView, a.image, a.shape))
		if a.shape.Distance(a.points) < 0.2*EyeDistance(a.points) {
			reached.Data[n] = 1
		}
	})
	m.check, err = regress(features, reached, 1, ridgePenalty)
	return err
}

// forEach visits the attempts on all cores.
func (m *Model) forEach(attempts []attempt, visit func(f *fitter, n int, a *attempt)) {
	parallel.Workers(len(attempts), runtime.GOMAXPROCS(0), func() func(int) {
		f := &fitter{Model: m}
		return func(n int) {
			f.blur = attempts[n].blur
			visit(f, n, &attempts[n])
		}
	})
}
