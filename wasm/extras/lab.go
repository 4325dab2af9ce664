//go:build js

package main

import (
	"beholder/internal/face/facespace"
	"beholder/internal/papers/typicality/abstract"
	"beholder/internal/papers/typicality/lab"
	"beholder/wasm/bridge"
	"beholder/wasm/message"
)

var (
	space   *facespace.Space
	bench   *lab.Lab
	painter *facespace.Painter
)

// The other end is web/src/page/lab/engine.ts.
func init() {
	bridge.Export("sandbox", lab.Simulation.Run)
	bridge.Export("open", open)
	bridge.Export("reference", func(bridge.None) (*lab.Reference, error) { return bench.Reference() })
	bridge.Export("scene", func(setup lab.Setup) (*lab.Scene, error) { return bench.Scene(setup) })
	bridge.Export("paint", func(at struct{ Face []float64 }) (message.Pixels, error) {
		return message.PixelsOf(painter.Paint(at.Face)), nil
	})
	bridge.Export("openPortrait", openPortrait)
	bridge.Export("findPoints", findPoints)
	bridge.Export("guessMarks", guessMarks)
	bridge.Export("pointsFromMarks", pointsFromMarks)
	bridge.Export("project", project)
	bridge.Export("likeness", likeness)
}

type opened struct {
	Credit   string
	Members  [][]float64
	Sides    []lab.Side
	Defaults abstract.Parameters // of the sandbox
}

func open(file struct{ Space []byte }) (_ opened, err error) {
	if space, err = facespace.Read("the face space", file.Space); err != nil {
		return opened{}, err
	}
	if bench, err = lab.New(space); err != nil {
		return opened{}, err
	}
	painter = space.NewPainter()
	return opened{space.Credit, space.Coordinates(), bench.Sides(), lab.SandboxDefaults()}, nil
}
