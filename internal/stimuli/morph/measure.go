package morph

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/face/facespace"
	"beholder/internal/face/landmark"
	"beholder/internal/face/shipped"
	"beholder/internal/photo"
)

// A meter measures the faces that a transform makes, as faces score would in the shipped space.
type meter struct {
	columns []string
	space   *facespace.Space
	scorer  *facespace.Scorer
	finder  *landmark.Model
	pairing landmark.Pairing // nil if the points are not the same on both sides
}

func newMeter(pairing landmark.Pairing) (m *meter, err error) {
	m = &meter{columns: []string{"asymmetry", "smoothness", "typicality"}, pairing: pairing}
	if m.space, err = shipped.London(); err != nil {
		return nil, err
	}
	if m.scorer, err = m.space.NewScorer(); err != nil {
		return nil, err
	}
	m.columns = append(m.columns, m.scorer.Contrasts[0]) // from female to male
	m.finder, err = shipped.Landmarks()
	return m, err
}

// measure gives a value for each column, or NaN where the face has none.
func (m *meter) measure(d drawing) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, len(m.columns))
	if m.pairing != nil {
		values[0] = m.pairing.Asymmetry(d.shape)
	}
	values[1] = smoothness(d)
	picture, points := photo.FromImage(d.picture), d.shape
	if len(points) != landmark.Points {
		points, _ = m.finder.Find(picture) // with none, the space refuses the face
	}
	if place, err := m.space.Project(picture, points); err == nil {
		score := m.scorer.Score(place.Coordinates)
		values[2], values[3] = score.Overall.Value, score.Positions[0]
	}
	return values
}

// smoothness rises by 1 when the skin loses half of its texture. That is the median
// difference of a pixel from four around it, in which eyes, lips and outlines count for little.
func smoothness(d drawing) float64 {
	mask, apart := faceMask(d.picture.Rect, d.shape), max(1, d.picture.Rect.Dx()/288)
	light := func(x, y int) float32 {
		c := d.picture.RGBAAt(x, y)
		return kernel.Lightness(c.R, c.G, c.B)
	}
	var differences []float64
	inside := d.picture.Rect.Inset(apart)
	for y := inside.Min.Y; y < inside.Max.Y; y += apart {
		for x := inside.Min.X; x < inside.Max.X; x += apart {
			if mask.AlphaAt(x, y).A == 255 {
				around := light(x-apart, y) + light(x+apart, y) + light(x, y-apart) + light(x, y+apart)
				differences = append(differences, math.Abs(float64(light(x, y)-around/4)))
			}
		}
	}
	if differences == nil {
		return math.NaN()
	}
	slices.Sort(differences)
	const least = 1.0 / 8 // of a level, so that a face of one colour has a value
	return -math.Log2(max(differences[len(differences)/2], least))
}
