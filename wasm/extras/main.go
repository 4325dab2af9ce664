//go:build js

// Command extras holds what a first visit should not have to download: sheets,
// fitting, the classic measures and the lab.
package main

import (
	"beholder/internal/papers/typicality/lab"
	"beholder/wasm/bridge"
	"beholder/wasm/message"
)

func main() {
	bridge.Export("classic", measureClassic)
	bridge.Export("columns", columns)
	bridge.Export("fit", fit)
	// The other end of the rest is web/src/page/lab.
	bridge.Export("sandbox", lab.Simulation.Run)
	bridge.Export("open", open)
	bridge.Export("reference", func(bridge.None) (*lab.Reference, error) { return bench.Reference() })
	bridge.Export("scene", func(setup lab.Setup) (*lab.Scene, error) { return bench.Scene(setup) })
	bridge.Export("paint", func(face []float64) (message.Pixels, error) {
		return message.PixelsOf(painter.Paint(face)), nil
	})
	bridge.Export("openPortrait", openPortrait)
	bridge.Export("findPoints", findPoints)
	bridge.Export("guessMarks", guessMarks)
	bridge.Export("pointsFromMarks", pointsFromMarks)
	bridge.Export("project", project)
	bridge.Export("likeness", likeness)
	bridge.Serve()
}
