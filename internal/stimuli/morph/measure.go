package morph

import (
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/face/landmark"
	"beholder/internal/face/shipped"
	"beholder/internal/photo"
)

// measures titles the values of measure. The last is a position from female to male.
func measures() []string {
	return []string{"asymmetry", "smoothness", "typicality", shipped.Scorer().Contrasts[0]}
}

// measure gives what faces score would in the shipped space, or NaN where the face has no value.
// The pairing is nil if the points are not the same on both sides.
func measure(d drawing, pairing landmark.Pairing) []float64 {
	asymmetry, typicality, position := math.NaN(), math.NaN(), math.NaN()
	if pairing != nil {
		asymmetry = pairing.Asymmetry(d.shape)
	}
	picture, points := photo.FromImage(d.picture), d.shape
	if len(points) != landmark.Points {
		points, _ = shipped.Landmarks().Find(picture) // with none, the space refuses the face
	}
	if place, err := shipped.London().Project(picture, points); err == nil {
		score := shipped.Scorer().Score(place.Coordinates)
		typicality, position = score.Overall.Value, score.Positions[0]
	}
	return []float64{asymmetry, smoothness(d), typicality, position}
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
