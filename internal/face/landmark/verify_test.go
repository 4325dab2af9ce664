package landmark_test

import (
	"errors"
	"strings"
	"testing"

	"beholder/internal/face/landmark"
	"beholder/internal/face/pointfile"
	"beholder/internal/face/shipped"
	"beholder/internal/photo"
	"beholder/internal/testkit"
)

func every(step int, shape landmark.Shape) (some landmark.Shape) {
	for i := 0; i < len(shape); i += step {
		some = append(some, shape[i])
	}
	return some
}

func moved(shape landmark.Shape, move func(x, y float64) (float64, float64)) landmark.Shape {
	result := make(landmark.Shape, len(shape))
	for i, p := range shape {
		result[i].X, result[i].Y = move(p.X, p.Y)
	}
	return result
}

func checkSlips(t *testing.T, picture *photo.Picture, points landmark.Shape) {
	t.Helper()
	model := shipped.Landmarks()
	if err := model.Verify(picture, points); err != nil {
		t.Errorf("%d good points: %v", len(points), err)
	}
	_, height := picture.Size()
	for want, move := range map[string]func(x, y float64) (float64, float64){
		"y were counted down":   func(x, y float64) (float64, float64) { return x, float64(height) - y },
		"x and y were swapped":  func(x, y float64) (float64, float64) { return y, x },
		"multiplied by about 2": func(x, y float64) (float64, float64) { return x / 2, y / 2 },
	} {
		err := model.Verify(picture, moved(points, move))
		if !errors.Is(err, landmark.ErrOffFace) || !strings.Contains(err.Error(), want) {
			t.Errorf("%d points: got %v, want %q", len(points), err, want)
		}
	}
}

func TestSlipsAreNamedInKnownAndUnknownSchemes(t *testing.T) {
	picture := photo.FromImage(painted())
	points := testkit.Must(find(picture))
	checkSlips(t, picture, points)
	checkSlips(t, picture, every(4, points))

	wide := scene(900, 352, painted(), at(600, 0, 1))
	if err := shipped.Landmarks().Verify(wide, every(4, points)); !errors.Is(err, landmark.ErrOffFace) {
		t.Errorf("points that were placed on a crop: %v", err)
	}
}

func TestLondonsOwnPointsAreVerified(t *testing.T) {
	const stem = "data/london/images/030_03"
	picture, points := shared(t, stem+".jpg"), testkit.Must(pointfile.Read(".tem", testkit.Read(t, stem+".tem")))
	checkSlips(t, picture, points)
	checkSlips(t, picture, every(3, points))
}

func TestAnimalsMayHaveAnyPointsWithinThePicture(t *testing.T) {
	model, cat := shipped.Landmarks(), sample(t, "cat.jpg")
	points := landmark.Shape{{X: 60, Y: 50}, {X: 150, Y: 55}, {X: 100, Y: 120}, {X: 30, Y: 10}}
	if err := model.Verify(cat, points); err != nil {
		t.Error(err)
	}
	if err := model.Verify(cat, landmark.Zoom(40).Shape(points)); err == nil {
		t.Error("points outside the picture pass")
	}
}
