// Package morph makes faces as stimuli from the photos themselves: morphs between
// two, averages of many, and transforms along a difference. All are weighted sums,
// of the portraits' points and of their colours once warped to the resulting shape.
package morph

import (
	"image"
	"slices"
	"sync"

	"beholder/internal/face/landmark"
	"beholder/internal/face/portraits"
	"beholder/internal/face/warp"
	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/stats"
)

// studio draws the portraits of a set on one canvas. Any number of goroutines may share one.
type studio struct {
	warp.Canvas
	*portraits.Set
	Pictures
	faces []face // of the portraits
}

// face is a portrait, or a mixture of them, that can be drawn on the canvas in any shape.
type face struct {
	shape  landmark.Shape // its own, on the canvas
	source func() (warp.Source, error)
}

// drawing is a finished picture on the canvas, and its points.
type drawing struct {
	picture *image.RGBA
	shape   landmark.Shape
}

// mostBytes bounds the portraits that are kept, and the pictures that are being made at once.
const mostBytes = 256 << 20

func newStudio(set *portraits.Set, mean landmark.Shape, p Pictures) (*studio, error) {
	canvas, err := warp.Head(mean, p.Width)
	if err != nil {
		return nil, err
	}
	s := &studio{Canvas: canvas, Set: set, Pictures: p}
	const copiesInWork = 8 // a sum of colours is as large as four pictures
	s.Jobs = max(1, min(p.Jobs, s.picturesInMemory()/copiesInWork))
	for i, points := range set.Shapes {
		cut := func(picture *photo.Picture) warp.Source { return extended(s.Cut(picture, points)) }
		source := func() (warp.Source, error) { return batch.Read(set.Paths[i], cut) }
		s.faces = append(s.faces, face{s.Place(points), source})
	}
	return s, nil
}

func (s *studio) picturesInMemory() int { return mostBytes / (4 * s.Bounds.Dx() * s.Bounds.Dy()) }

// keepPortraits spares decoding them again for each picture, as far as memory allows.
func (s *studio) keepPortraits() {
	for i := range min(len(s.faces), max(2, s.picturesInMemory())) {
		s.faces[i].source = sync.OnceValues(s.faces[i].source)
	}
}

// faceOf lets a drawing be mixed in its turn.
func (s *studio) faceOf(d drawing) face {
	source := warp.Source{Image: d.picture, Points: s.Bordered(d.shape)}
	return face{d.shape, func() (warp.Source, error) { return source, nil }}
}

// draw warps a face to a shape.
func (s *studio) draw(f face, shape landmark.Shape) (*image.RGBA, error) {
	source, err := f.source()
	if err != nil {
		return nil, err
	}
	return s.Draw(source, shape), nil
}

// mix warps faces to a shape and sums their colours, by weights that add up to 1.
func (s *studio) mix(faces []face, weights []float64, shape landmark.Shape) (drawing, error) {
	mixed := image.NewRGBA(s.Bounds)
	sums := make([]float32, len(mixed.Pix))
	draw := func(i int) (*image.RGBA, error) { return s.draw(faces[i], shape) }
	for warped, err := range portraits.Each(portraits.Run{Jobs: s.Jobs}, len(faces), draw) {
		if err != nil {
			return drawing{}, err
		}
		weight := float32(weights[0])
		weights = weights[1:]
		for at, level := range warped.Pix {
			sums[at] += weight * float32(level)
		}
	}
	for at, sum := range sums {
		mixed.Pix[at] = toLevel(sum)
	}
	return drawing{mixed, shape}, nil
}

// blend mixes some of the portraits, in shape and in colour.
func (s *studio) blend(members []int, weights []float64) (drawing, error) {
	shapes := make([]landmark.Shape, len(members))
	for i, member := range members {
		shapes[i] = s.faces[member].shape
	}
	return s.mix(stats.Pick(s.faces, members), weights, landmark.Sum(shapes, weights))
}

func evenWeights(count int) []float64 { return slices.Repeat([]float64{1 / float64(count)}, count) }

func toLevel[T float32 | float64](value T) uint8 { return uint8(min(max(int32(value+0.5), 0), 255)) }
