//go:build js

package main

import (
	"beholder/internal/measure/block"
	measures "beholder/internal/measure/classic"
	"beholder/wasm/message"
	"beholder/wasm/wire"
)

// classic holds each measure by its name: its value, or else the reason why it has none.
type classic struct {
	Values  map[string]float64
	Missing map[string]string
	Record  message.ClassicRecord
}

func measureClassic(r struct {
	Pixels   message.Pixels
	LongSide int // to scale the picture to, unless it is 0
}) (classic, error) {
	values := measures.Measure(r.Pixels.Picture(), r.LongSide)
	c := classic{map[string]float64{}, map[string]string{}, wire.Seal(values)}
	for i, value := range values {
		if name := block.ClassicMeasures[i].Name; value.Missing == "" {
			c.Values[name] = value.Number
		} else {
			c.Missing[name] = value.Missing
		}
	}
	return c, nil
}
