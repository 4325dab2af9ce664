// Package shipped reads the face models that are built into the binary.
package shipped

import (
	"crypto/sha256"
	"sync"

	"beholder/internal/face/facespace"
	"beholder/internal/face/landmark"
	"beholder/weights/faces"
)

// Landmarks returns the model trained on folds 2 to 5 of SCUT-FBP5500.
var Landmarks = sync.OnceValue(func() *landmark.Model { return must(landmark.ReadModel(faces.Landmarks)) })

// LondonName stands for the shipped space where a file could be named.
const LondonName = "london"

// London returns the space of the Face Research Lab London Set, on that model's points.
var London = sync.OnceValue(func() *facespace.Space { return must(facespace.Read(LondonName, faces.London)) })

// Scorer returns that space's scorer.
var Scorer = sync.OnceValue(func() *facespace.Scorer { return must(London().NewScorer()) })

// LandmarksDigest identifies the landmark model, for caches of what it finds.
var LandmarksDigest = sync.OnceValue(func() [sha256.Size]byte { return sha256.Sum256(faces.Landmarks) })

// Space opens a saved face space, or the shipped one.
func Space(name string) (*facespace.Space, error) {
	if name == LondonName {
		return London(), nil
	}
	return facespace.Open(name)
}

// must is for the embedded files, which the tests read.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
