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
	key      string
	next     func() (sculpt.Step, bool)
	stop     func()
}

// The reversed weights and their buffers come on top of what the network holds.
const sculptingMemoryLimit = 360 << 20

func aimSculpting(aim struct {
	Key         string // of the picture and the layer. Work under the same key goes on from where it was.
	Pixels      message.Pixels
	Layer, Stop int
}) (none, error) {
	if sculpting.sculptor == nil {
		debug.SetMemoryLimit(sculptingMemoryLimit)
		sculpting.sculptor = sculpt.New(analyzer.Runner.(*vgg.Network))
	}
	if sculpting.stop != nil {
		sculpting.stop()
	}
	if aim.Key != sculpting.key {
		options := sculpt.Options{Layer: aim.Layer, Resize: photo.Bicubic}
		sculpting.key, sculpting.work = aim.Key, sculpting.sculptor.Start(aim.Pixels.Picture(), options)
	}
	shift := float64(aim.Stop) * sculpted.StopSize(aim.Layer)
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
