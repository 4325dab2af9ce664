//go:build js

package main

import (
	"beholder/internal/face/facespace"
	"beholder/internal/papers/typicality/abstract"
	"beholder/internal/papers/typicality/lab"
)

var (
	space   *facespace.Space
	bench   *lab.Lab
	painter *facespace.Painter
)

type opened struct {
	Credit   string
	Members  [][]float64
	Sides    []lab.Side
	Defaults abstract.Parameters // of the sandbox
}

func open(file []byte) (_ opened, err error) {
	if space, err = facespace.Read("the face space", file); err != nil {
		return opened{}, err
	}
	if bench, err = lab.New(space); err != nil {
		return opened{}, err
	}
	painter = space.NewPainter()
	return opened{space.Credit, space.Coordinates(), bench.Sides(), lab.SandboxDefaults()}, nil
}
