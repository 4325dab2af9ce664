package facespace

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/face/landmark"
	"beholder/internal/face/warp"
	"beholder/internal/photo"
)

const (
	// greyRadius sizes the face whose grey levels are analysed: about 70 pixels wide.
	greyRadius = 26

	// mostAstray is how far a point may lie from its place in the mean shape, in
	// radii of that shape. A turned head stays within it; a placeholder such as
	// (0, 0), or a point of another scheme, does not.
	mostAstray = 0.8
)

// Template is the mean shape of a set of faces, against which each is measured.
type Template struct {
	Shape   landmark.Shape `json:"shape"` // centred, with radius 1
	grey    warp.Canvas    // on which a face is analysed
	head    warp.Canvas    // and on which it is painted
	inside  []int          // the pixels of grey that are within the face
	pairing func() landmark.Pairing
}

// Appearance is a face as measured by a Template: the x and y of each aligned
// point, then the grey levels at the mean shape, scaled to mean 0 and variance 1.
type Appearance []float32

// NewTemplate aligns shapes, which must all have the same number of points.
func NewTemplate(shapes []landmark.Shape) (*Template, error) {
	return templateOf(landmark.Procrustes(shapes))
}

func templateOf(mean landmark.Shape) (*Template, error) {
	if radius := mean.Radius(); !(radius > 0.99 && radius < 1.01) {
		return nil, errors.New("the points outline no face")
	}
	grey, err := warp.Tight(mean, greyRadius)
	if err != nil {
		return nil, err
	}
	head, err := warp.Head(mean, PaintWidth)
	if err != nil {
		return nil, err
	}
	pairing := sync.OnceValue(func() landmark.Pairing { return landmark.Pair(mean) })
	return &Template{mean, grey, head, grey.Covered(grey.Mesh), pairing}, nil
}

// Points returns the number of points that a face must have.
func (t *Template) Points() int { return len(t.Shape) }

func (t *Template) shapeValues() int { return 2 * len(t.Shape) }
func (t *Template) values() int      { return t.shapeValues() + len(t.inside) }

// Check reports points that cannot be a face in the template's scheme.
func (t *Template) Check(points landmark.Shape) error {
	if len(points) != len(t.Shape) {
		return fmt.Errorf("it has %d points, and the other faces have %d", len(points), len(t.Shape))
	}
	worst, distance := 0, 0.0
	for i, p := range landmark.Align(t.Shape, points).Inverse().Shape(points) {
		if d := r2.Norm(r2.Sub(p, t.Shape[i])); !(d <= distance) {
			worst, distance = i, d
		}
	}
	if !(distance <= mostAstray) {
		return fmt.Errorf("point %d is missing or far from where other faces have it", worst+1)
	}
	return nil
}

// Measure returns the appearance of the face at the given points.
func (t *Template) Measure(picture *photo.Picture, points landmark.Shape) (Appearance, error) {
	if err := cmp.Or(t.Check(points), points.CheckInside(picture.Size())); err != nil {
		return nil, err
	}
	appearance := make(Appearance, 0, t.values())
	for _, p := range landmark.Align(points, t.Shape).Shape(points) {
		appearance = append(appearance, float32(p.X), float32(p.Y))
	}
	pixels := t.grey.Draw(t.grey.Cut(picture, points), t.grey.Mean).Pix
	levels := make([]float64, len(t.inside))
	for i, at := range t.inside {
		levels[i] = float64(landmark.Luma(pixels[4*at], pixels[4*at+1], pixels[4*at+2]))
	}
	mean, deviation := stat.PopMeanStdDev(levels, nil)
	if !(deviation >= 1) {
		return nil, errors.New("the picture is blank where its points lie")
	}
	for _, level := range levels {
		appearance = append(appearance, float32((level-mean)/deviation))
	}
	return appearance, nil
}
