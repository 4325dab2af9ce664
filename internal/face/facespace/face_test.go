package facespace

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/compute/linalg"
	"beholder/internal/face/landmark"
	"beholder/internal/photo"
	"beholder/internal/testkit"
)

// ramp returns a picture whose red is its x and whose green is its y.
func ramp() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		img.SetRGBA(i%256, i/256, color.RGBA{uint8(i % 256), uint8(i / 256), 7, 255})
	}
	return img
}

func TestPrincipalMatchesGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const k = 8
	shapes := map[string]linalg.Matrix{
		"wide": linalg.New(20, 90), "tall": linalg.New(90, 20), "iterated": linalg.New(150, 120),
	}
	for name, x := range shapes {
		for i := range x.Data {
			x.Data[i] = random.NormFloat64() / float64(1+i%x.Cols)
		}
		var want stat.PC
		want.PrincipalComponents(mat.NewDense(x.Rows, x.Cols, x.Data), nil)
		var axes mat.Dense
		want.VectorsTo(&axes)
		centre(x)
		got := testkit.Must(principal(x, k))
		for i, deviation := range got.deviations(x.Rows) {
			cosine := floats.Dot(got.axes.Row(i), mat.Col(nil, i, &axes))
			ratio := deviation * deviation / want.VarsTo(nil)[i]
			if len(got.squares) != k || math.Abs(cosine) < 1-1e-6 || math.Abs(ratio-1) > 1e-6 {
				t.Errorf("%s, %d of %d: cosine %v, ratio of variances %v", name, i, len(got.squares), cosine, ratio)
			}
		}
	}
}

// cartoons returns ovals of points on a ramp, each a little different.
func cartoons(count int) (*Template, []landmark.Shape, []Appearance) {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := make([]landmark.Shape, count)
	for i := range shapes {
		for j := range 20 {
			sin, cos := math.Sincos(float64(j) * math.Pi / 10)
			x, y := 128+50*cos+2*random.NormFloat64(), 128+70*sin+2*random.NormFloat64()
			shapes[i] = append(shapes[i], landmark.Point{X: x, Y: y})
		}
	}
	template := testkit.Must(NewTemplate(shapes))
	var appearances []Appearance
	for _, shape := range shapes {
		appearances = append(appearances, testkit.Must(template.Measure(photo.FromImage(ramp()), shape)))
	}
	return template, shapes, appearances
}

func TestMembersAreWhiteAndProjectOntoThemselves(t *testing.T) {
	const count, dimensions = 30, 10
	template, _, appearances := cartoons(count)
	space := testkit.Must(Fit(template, appearances, dimensions))
	coordinates := mat.NewDense(count, dimensions, nil)
	for i, member := range space.Members {
		coordinates.SetRow(i, member.Coordinates)
		if got := space.locate(appearances[i]).Coordinates; !floats.EqualApprox(got, member.Coordinates, 1e-6) {
			t.Errorf("member %d is at %v and projects to %v", i, member.Coordinates, got)
		}
	}
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, coordinates, nil)
	identity := mat.NewDiagDense(dimensions, floats.Span(make([]float64, dimensions), 1, 1))
	if !mat.EqualApprox(&covariance, identity, 1e-9) {
		t.Errorf("covariance\n%.3f", mat.Formatted(&covariance))
	}
}

func TestHeldOutIsAsFarOutAsInASpaceBuiltWithoutTheFace(t *testing.T) {
	template, _, appearances := cartoons(30)
	space := testkit.Must(Fit(template, appearances, 10))
	without := testkit.Must(Fit(template, appearances[1:], 10))
	member := space.Members[0]
	// They differ only in the weight of shape against texture, which is not refitted.
	got, want := floats.Norm(member.HeldOut, 2), floats.Norm(without.locate(appearances[0]).Coordinates, 2)
	if math.Abs(got/want-1) > 0.02 {
		t.Errorf("%v from the centre, want %v", got, want)
	}
	cosine := floats.Dot(member.HeldOut, member.Coordinates) / got / floats.Norm(member.Coordinates, 2)
	if cosine < 0.8 {
		t.Errorf("the held-out face points elsewhere: cosine %v", cosine)
	}
}

func TestWhatCannotMakeASpaceIsRefused(t *testing.T) {
	template, shapes, faces := cartoons(6)
	picture, astray := photo.FromImage(ramp()), append(landmark.Shape{{X: 3, Y: 3}}, shapes[0][1:]...)
	blank := photo.FromImage(image.NewRGBA(image.Rect(0, 0, 256, 256)))
	for want, err := range map[string]error{
		"6 faces are too few":         second(Fit(template, faces, 5)),
		"some are copies":             second(Fit(template, append(faces, faces...), 8)),
		"the same points":             second(Fit(template, []Appearance{faces[0], faces[0], faces[0], faces[0]}, 2)),
		"it has 19 points":            second(template.Measure(picture, shapes[0][1:])),
		"point 1 is missing or far":   second(template.Measure(picture, astray)),
		"lie outside the picture":     second(template.Measure(picture, landmark.Zoom(2).Shape(shapes[0]))),
		"blank where its points lie":  second(template.Measure(blank, shapes[0])),
		"the points lie on one line,": second(NewTemplate([]landmark.Shape{{{X: 1}, {X: 20}, {X: 50}}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func second[T any](_ T, err error) error { return err }
