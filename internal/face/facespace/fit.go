package facespace

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/linalg"
)

const (
	// DefaultDimensions is the size of the paper's space.
	DefaultDimensions = 60
	// MostDimensions is the size of the largest space.
	MostDimensions = 200

	// mostComponents of shape, and of texture, go into the joint analysis.
	mostComponents = 300
)

// CheckCount reports whether there are enough faces for a space.
func CheckCount(faces, dimensions int) error {
	if dimensions < 2 || dimensions > MostDimensions {
		return fmt.Errorf("a face space has 2 to %d dimensions, not %d", MostDimensions, dimensions)
	}
	// The mean takes one face, and holding out another.
	if faces < dimensions+2 {
		return fmt.Errorf("%d faces are too few: %d dimensions need at least %d", faces, dimensions, dimensions+2)
	}
	return nil
}

// Fit builds a space, without colours, from faces measured by one template.
// Its members are in the order of the faces, and have no names or labels.
func Fit(t *Template, faces []Appearance, dimensions int) (*Space, error) {
	if err := CheckCount(len(faces), dimensions); err != nil {
		return nil, err
	}
	x := linalg.New(len(faces), t.values())
	for i, face := range faces {
		for j, value := range face {
			x.Row(i)[j] = float64(value)
		}
	}
	s := &Space{Template: t, Average: centre(x)}
	shapes, textures := x.Block(0, 0, x.Rows, t.shapeValues()), x.Block(0, t.shapeValues(), x.Rows, len(t.inside))
	shape, errShape := principal(shapes, mostComponents)
	texture, errTexture := principal(textures, mostComponents)
	if err := cmp.Or(errShape, errTexture); err != nil {
		return nil, err
	}
	if len(shape.squares) == 0 || len(texture.squares) == 0 {
		return nil, fmt.Errorf("all %d faces have the same points or the same picture", len(faces))
	}
	// Shape and texture get equal shares of the variance (Cootes, Edwards & Taylor 2001).
	s.ShapeWeight = math.Sqrt(floats.Sum(texture.squares) / floats.Sum(shape.squares))
	for i := range shapes.Rows {
		floats.Scale(s.ShapeWeight, shapes.Row(i))
	}

	both := linalg.New(shape.axes.Rows+texture.axes.Rows, x.Cols)
	for i := range shape.axes.Rows {
		copy(both.Row(i), shape.axes.Row(i))
	}
	for i := range texture.axes.Rows {
		copy(both.Row(shape.axes.Rows + i)[t.shapeValues():], texture.axes.Row(i))
	}
	scores := linalg.ProductT(x, both)
	joint, err := jointComponents(scores, dimensions)
	if err != nil {
		return nil, err
	}
	s.axes, s.Spread = linalg.Product(joint.axes, both), joint.deviations(len(faces))
	s.Explained = floats.Sum(joint.squares) / floats.Dot(x.Data, x.Data)
	coordinates := joint.whitened(scores, len(faces))
	for i := range faces {
		s.Members = append(s.Members, Member{Coordinates: coordinates.Row(i)})
	}
	return s, s.holdOut(scores)
}

func jointComponents(scores linalg.Matrix, dimensions int) (components, error) {
	joint, err := exactPrincipal(scores, dimensions)
	if err == nil && len(joint.squares) < dimensions {
		const text = "the faces are too few for %d dimensions: some are copies, and they differ in only %d ways"
		err = fmt.Errorf(text, dimensions, len(joint.squares))
	}
	return joint, err
}
