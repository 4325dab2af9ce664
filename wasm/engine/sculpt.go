//go:build js

package main

import (
	"iter"
	"runtime/debug"

	"beholder/internal/measure/heatmap"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
	"beholder/internal/stimuli/sculpt"
	"beholder/wasm/message"
	"beholder/wasm/sculpted"
)

// Sculpting lives in this program because it runs the network's own weights
// backwards. It takes no memory until it is first asked for.
var sculpting struct {
	sculptor *sculpt.Sculptor
	work     *sculpt.Work
	layer    int
	next     func() (sculpt.Step, bool)
	stop     func()
}

// The reversed weights and their buffers come on top of what the network holds.
const sculptingMemoryLimit = 360 << 20

func startSculpting(s struct {
	Pixels message.Pixels
	Layer  int
}) (none, error) {
	if sculpting.sculptor == nil {
		debug.SetMemoryLimit(sculptingMemoryLimit)
		sculpting.sculptor = sculpt.New(analyzer.Runner.(*vgg.Network))
	}
	sculpting.layer = s.Layer
	options := sculpt.Options{Layer: s.Layer, Resize: photo.Bicubic}
	sculpting.work = sculpting.sculptor.Start(s.Pixels.Picture(), options)
	return none{}, nil
}

func aimSculpting(stop int) (none, error) {
	if sculpting.stop != nil {
		sculpting.stop()
	}
	shift := float64(stop) * sculpted.StopSize(sculpting.layer)
	sculpting.next, sculpting.stop = iter.Pull(sculpting.work.Toward(shift))
	return none{}, nil
}

type step struct {
	sculpted.Change
	Pixels    message.Pixels
	Influence []float32
	Scale     heatmap.Scale
}

// nextStep gives no step once the last one was as near as the picture can come.
func nextStep(none) (next struct{ Step *step }, _ error) {
	if s, ok := sculpting.next(); ok {
		influence := s.Meter.Influence()
		next.Step = &step{
			Change:    sculpted.ChangeAt(s),
			Pixels:    message.PixelsOf(s.Picture),
			Influence: influence,
			Scale:     heatmap.InfluenceScale(influence),
		}
	}
	return next, nil
}

// paint needs no network.
func paint(e struct {
	Pixels message.Pixels
	Edit   []byte
}) (message.Pixels, error) {
	return message.PixelsOf(sculpt.Paint(e.Pixels.Picture(), sculpted.EditOf(e.Edit))), nil
}
