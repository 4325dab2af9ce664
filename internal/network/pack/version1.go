package pack

import (
	"beholder/internal/compute/kernel"
	"beholder/internal/network"
	"beholder/internal/network/vgg"
)

// firstVersion is a layer of a version 1 pack, in which a weight is a level
// times the step of its output channel. A convolution has a row of levels for
// each output channel, and a fully connected layer one for each input.
type firstVersion struct {
	shape       vgg.Shape
	bias, steps []float32
	*Levels
}

func readFirstVersion(r *reader, index int) layer {
	s := vgg.Shapes[index]
	l := &firstVersion{shape: s, bias: read[float32](r, s.Channels), steps: read[float32](r, s.Channels)}
	rows := s.Inputs
	if s.IsConv() {
		rows = s.Channels
	}
	l.Levels = readLevels(r, rows)
	return l
}

// addRow adds factor times the levels of row i to dst.
func (l *firstVersion) addRow(dst []float32, i int, factor float32) {
	row := rowPool.Get().(*rowBuffer)
	l.expand(row[:], i)
	kernel.AxpyBytes(dst, row[:], factor)
	rowPool.Put(row)
}

// Apply decodes only the rows of the inputs that are active.
func (l *firstVersion) Apply(sums, inputs []float32) {
	for i, x := range inputs {
		if x != 0 {
			l.addRow(sums, i, x)
		}
	}
	kernel.ScaleEach(sums, l.steps)
}

func (l *firstVersion) appendTo(model network.Model) {
	m := model.(*vgg.Model)
	if !l.shape.IsConv() {
		m.AppendConnections(l, l.bias)
		return
	}
	m.AppendInt16(func(channel int, dst []float32) {
		clear(dst)
		l.addRow(dst, channel, l.steps[channel])
	}, l.bias)
}
