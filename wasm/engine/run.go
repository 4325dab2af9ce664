//go:build js

package main

import (
	"runtime"

	"beholder/internal/face/landmark"
	"beholder/internal/measure/block"
	"beholder/internal/network"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
	"beholder/internal/rating"
	"beholder/internal/rating/portrait"
	"beholder/wasm/message"
	"beholder/wasm/reading"
	"beholder/wasm/wire"
)

// progress is what is known so far of the picture that is in the network.
type progress struct {
	measured message.Measured
	scales   bool
	cells    *rating.Cells
	face     *portrait.Face
}

var current progress

// A run is one picture's way through the network.
type run struct {
	Input        []byte
	Resize       photo.Resize
	Maps, Scales bool
	Read         bool // it will be, so ratings get their maps
	Face         *message.Face
}

func startPhoto(r run) (_ none, err error) {
	origin := weights
	origin.Resize = r.Resize
	if !isSigLIP {
		origin.SigLIP, origin.SigLIPSource = "", ""
	}
	current = progress{measured: message.Measured{Origin: origin}, scales: r.Scales}
	if r.Face != nil {
		current.face, err = measureFace(*r.Face, r.Resize)
	}
	if r.Read && r.Maps {
		current.cells = new(rating.Cells)
	}
	analyzer.Maps = r.Maps
	analyzer.Start((*photo.Input)(r.Input))
	return none{}, err
}

func nextLayer(none) (message.Layer, error) {
	layer := analyzer.Next()
	current.measured.Add(layer)
	return message.NewLayer(layer, current.scales), nil
}

func record(none) (message.Record, error) { return wire.Seal(current.measured), nil }

func keepCells(layer network.Layer) {
	if current.cells != nil {
		current.cells.Add(layer)
	}
}

func measureFace(f message.Face, resize photo.Resize) (*portrait.Face, error) {
	finder, err := landmark.ReadModel(f.Landmarks)
	if err != nil {
		return nil, err
	}
	analyzer.Maps = false
	analyzer.Grid = true
	defer func() { analyzer.Grid = false }()
	defer runtime.GC()
	views, refusal := portrait.Views(finder, f.Pixels.Picture())
	measured := &portrait.Face{Err: refusal}
	for _, view := range views {
		measures := block.Measures{Layers: analyzer.Analyze(view.Input(resize))}
		if isSigLIP {
			measures = block.Measures{SigLIP: measures.Layers}
		}
		measured.Views = append(measured.Views, measures)
	}
	return measured, nil
}

// A frame is what the convolutions make of one picture of a video. It is not rated.
type frame struct {
	Layers  []message.Layer
	Reading reading.Reading
}

func analyzeFrame(pixels message.Pixels) (f frame, _ error) {
	current = progress{}
	analyzer.Maps = true
	layers := analyzer.AnalyzeFirst(pixels.Picture().Input(photo.Bicubic), vgg.NumConv)
	for _, layer := range layers {
		f.Layers = append(f.Layers, message.NewLayer(layer, true))
	}
	f.Reading = reading.Picture{Layers: layers}.Read(nil)
	return f, nil
}
