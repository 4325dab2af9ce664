package main

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/face/landmark"
	"beholder/internal/photo"
)

// outlinePoints is how many of the first points run round the face and hairline.
const outlinePoints = 22

// evaluate prints how often Find gives points, and their mean distance from the
// given ones as a share of the given distance between the pupils.
func evaluate(model *landmark.Model, portraits []portrait) {
	found, refusals := make([]landmark.Shape, len(portraits)), make([]error, len(portraits))
	visit(portraits, func(i int, picture *photo.Picture) error {
		found[i], refusals[i] = model.Find(picture)
		return nil
	})
	var all, outline, inner []float64
	reasons := map[string]int{}
	for i, p := range portraits {
		if refusals[i] != nil {
			reasons[refusals[i].Error()]++
			continue
		}
		percent := 100 / landmark.EyeDistance(p.points)
		all = append(all, percent*found[i].Distance(p.points))
		outline = append(outline, percent*found[i][:outlinePoints].Distance(p.points))
		inner = append(inner, percent*found[i][outlinePoints:].Distance(p.points[outlinePoints:]))
	}
	share := 100 * float64(len(all)) / float64(len(portraits))
	fmt.Printf("points given: %d of %d faces (%.1f%%)\n", len(all), len(portraits), share)
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		fmt.Printf("  %d: %s\n", reasons[reason], reason)
	}
	fmt.Printf("mean error: %.2f%% (outline and hairline %.2f%%; brows, eyes, nose and mouth %.2f%%)\n",
		stat.Mean(all, nil), stat.Mean(outline, nil), stat.Mean(inner, nil))
}
