//go:build js

package main

import (
	"beholder/internal/face/facespace"
	"beholder/internal/face/landmark"
	"beholder/internal/papers/typicality/lab"
	"beholder/internal/photo"
	"beholder/wasm/bridge"
	"beholder/wasm/message"
)

// The visitor's portrait, and its place in the space.
var (
	finder     *landmark.Model
	portrait   *photo.Picture
	projection facespace.Projection
)

func openPortrait(face message.Face) (_ bridge.None, err error) {
	portrait = face.Pixels.Picture()
	finder, err = landmark.ReadModel(face.Landmarks)
	return bridge.None{}, err
}

type landmarks struct {
	Points   []landmark.Point
	Outlines [][]int
}

func findPoints(bridge.None) (landmarks, error) {
	shape, err := finder.Find(portrait)
	return landmarks{shape, landmark.Outlines}, err
}

// guessMarks returns where the eyes and mouth might be, for the visitor to correct.
func guessMarks(bridge.None) (landmarks, error) {
	return landmarks{landmark.Marks(finder.Guess(portrait)), [][]int{{0, 1, 2, 0}}}, nil
}

func pointsFromMarks(marks [3]landmark.Point) (landmarks, error) {
	shape, err := finder.FromMarks(portrait, marks)
	return landmarks{shape, landmark.Outlines}, err
}

// project returns the share of the face that the space holds.
func project(points []landmark.Point) (float64, error) {
	placed, err := space.Project(portrait, points)
	if err != nil {
		return 0, err
	}
	projection = placed
	return projection.Explained, nil
}

func likeness(strength float64) (lab.Likeness, error) {
	return bench.Likeness(projection, strength), nil
}
