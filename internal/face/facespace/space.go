// Package facespace is an active appearance model: a space in which a face is a
// point, made by principal component analysis of aligned landmarks and of grey
// levels warped to their mean. It projects portraits into the space, and
// paints any point of it in colour.
package facespace

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/kernel"
	"beholder/internal/compute/linalg"
	"beholder/internal/face/landmark"
	"beholder/internal/photo"
)

// Space is a face space. Coordinates are in standard deviations of its
// members, so the Gaussian fitted to them is N(0, I). Its JSON is the index of its file.
type Space struct {
	Name      string    `json:"-"` // for messages: its file's
	Credit    string    `json:"credit"`
	Automatic bool      `json:"automatic"` // whether the points are a landmark.Model's
	Explained float64   `json:"explained"` // the share of the members' variance that the axes hold
	Tasks     []string  `json:"tasks"`     // the labels that name categories to tell apart
	Members   []Member  `json:"members"`
	Everyday  *Everyday `json:"everyday,omitempty"`

	*Template
	Average      []float64 `json:"average"`       // the mean appearance
	ShapeWeight  float64   `json:"shape_weight"`  // by which shape is scaled to match texture
	Spread       []float64 `json:"deviations"`    // of the members along each axis, before whitening
	ColourScales []float32 `json:"colour_scales"` // the size of a step in each of the colours

	axes linalg.Matrix // unit rows, over an appearance whose shape is so scaled
	// The mean texture's difference from midLevel, then its change along each axis.
	// Painting reads every one for each frame, so they are kept in bytes.
	colours [][]int8
}

// Everyday is how typical of a studio's space other portraits are, taken with no
// control of pose, expression or light. Most fall below all its members.
type Everyday struct {
	Credit     string    `json:"credit"`
	Typicality []float64 `json:"typicality"`
}

// Member is one of the faces that a space was built from.
type Member struct {
	Name        string            `json:"name"`          // its file's, with the folders that tell it from others
	Key         string            `json:"key,omitempty"` // its cell in provenance.KeyColumn; older spaces have none
	Labels      map[string]string `json:"labels"`
	Coordinates []float64         `json:"coordinates"`
	// HeldOut is where the face lands in a space built without it, turned onto
	// this space's axes. Axes bend towards their own faces, so a stranger lands
	// nearer the centre than a member does, and must be compared with these.
	HeldOut []float64 `json:"held_out"`
}

// Projection is a face's place in a space.
type Projection struct {
	Coordinates []float64
	// Explained is the share of the face's squared difference from the mean face
	// that the coordinates hold. Typicality knows nothing of the rest.
	Explained float64
	// Unexplained is that rest, over the members' mean squared difference from the mean face.
	Unexplained float64
	// Distinctiveness is the Procrustes distance of the face's points from the mean shape.
	Distinctiveness float64
	// Asymmetry is their Procrustes distance from their own mirror image, or NaN
	// if the scheme is not the same on both sides.
	Asymmetry float64
}

// Dimensions returns the number of coordinates of a face.
func (s *Space) Dimensions() int { return len(s.Spread) }

// Project places the face at the given points of a picture.
func (s *Space) Project(picture *photo.Picture, points landmark.Shape) (Projection, error) {
	appearance, err := s.Measure(picture, points)
	if err != nil {
		return Projection{}, err
	}
	p := s.locate(appearance)
	p.Distinctiveness, p.Asymmetry = landmark.ProcrustesDistance(points, s.Shape), math.NaN()
	if pairing := s.pairing(); pairing != nil {
		p.Asymmetry = pairing.Asymmetry(points)
	}
	return p, nil
}

// locate places a face that the space's template has measured.
func (s *Space) locate(appearance Appearance) Projection {
	difference := make([]float64, len(appearance))
	for i, value := range appearance {
		difference[i] = float64(value) - s.Average[i]
	}
	floats.Scale(s.ShapeWeight, difference[:s.shapeValues()])
	p := Projection{Coordinates: make([]float64, s.Dimensions())}
	total := floats.Dot(difference, difference)
	for i, deviation := range s.Spread {
		along := kernel.Dot(s.axes.Row(i), difference)
		p.Coordinates[i] = along / deviation
		p.Explained += along * along / total
	}
	p.Unexplained = total * (1 - p.Explained) / (floats.Dot(s.Spread, s.Spread) / s.Explained)
	return p
}

// shape returns the points of the face at some coordinates, at the template's size.
func (s *Space) shape(coordinates []float64) landmark.Shape {
	values := append([]float64(nil), s.Average[:s.shapeValues()]...)
	for i, coordinate := range coordinates {
		floats.AddScaled(values, coordinate*s.Spread[i]/s.ShapeWeight, s.axes.Row(i)[:len(values)])
	}
	shape := make(landmark.Shape, s.Points())
	for i := range shape {
		shape[i] = landmark.Point{X: values[2*i], Y: values[2*i+1]}
	}
	return shape
}

// Coordinates lists the members' places, from which models learn.
func (s *Space) Coordinates() [][]float64 {
	return ofMembers(s, func(m Member) []float64 { return m.Coordinates })
}

// HeldOut lists the members' held-out places, at which models judge them.
func (s *Space) HeldOut() [][]float64 {
	return ofMembers(s, func(m Member) []float64 { return m.HeldOut })
}

// Labels returns each member's label in a column of the sheet, or "".
func (s *Space) Labels(column string) []string {
	return ofMembers(s, func(m Member) string { return m.Labels[column] })
}

func ofMembers[T any](s *Space, value func(Member) T) (values []T) {
	for _, member := range s.Members {
		values = append(values, value(member))
	}
	return values
}
