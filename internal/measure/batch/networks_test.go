package batch

import (
	"reflect"
	"sync/atomic"
	"testing"

	"beholder/internal/measure/block"
	"beholder/internal/network"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
)

// counter has SigLIP's shapes. Each block's output at patch p is the block's number plus p.
type counter struct {
	started atomic.Int32
	next    int
}

func (*counter) Architecture() *network.Architecture { return zoo.SigLIP }
func (*counter) LayOut()                             {}
func (*counter) Len() int                            { return len(zoo.SigLIP.Layers) }
func (c *counter) NewRunner() network.Runner         { return c }

func (c *counter) Start(*photo.Input) {
	c.next = 0
	c.started.Add(1)
}

func (c *counter) Next() network.Layer {
	shape := zoo.SigLIP.Layers[c.next]
	layer := network.Layer{Shape: shape, Index: c.next, Values: make([]float32, shape.Len())}
	c.next++
	for patch := range shape.Side * shape.Side {
		for range shape.Outputs {
			layer.Output = append(layer.Output, float32(c.next+patch))
		}
	}
	return layer
}

func TestOnePassThroughEachNetworkServesAllItsBlocks(t *testing.T) {
	engine, paths, model := newEngine(t.TempDir()), noiseImages(t, 1), new(counter)
	engine.SigLIP = Network{
		Architecture: zoo.SigLIP, Layers: zoo.SigLIP.Layers, WeightsDigest: "counter",
		Model: func() (network.Model, error) { return model, nil },
	}
	both := Options{Blocks: block.List{block.Sparsity, block.SigLIP}}
	got, again := measureAll(t, engine, paths, both)[0], measureAll(t, engine, paths, both)[0]
	if !again.Cached || !reflect.DeepEqual(again.Measures, got.Measures) {
		t.Error("the two networks did not come back from the cache as they went in")
	}
	row, columns := both.Blocks.Row(got.Measures), both.Blocks.Columns(engine.Layers)
	last := len(row) - 1
	if len(row) != len(columns) || columns[1] != "siglip_block7_0" || columns[last] != "siglip_block12_767" {
		t.Fatalf("%d values for %d columns, from %s to %s", len(row), len(columns), columns[0], columns[len(columns)-1])
	}
	if want := 12 + 195.0/2; row[last] < want-1e-3 || row[last] > want+1e-3 {
		t.Errorf("the last block's mean is %v, want %v", row[last], want)
	}

	engine.Network = engine.SigLIP
	chosen := measureAll(t, engine, paths, both)[0]
	runs := model.started.Load()
	if chosen.Layers[11].Name != "block12" || !reflect.DeepEqual(chosen.SigLIP, got.SigLIP) || runs != 1 {
		t.Errorf("as the chosen network it gave %d layers, and has run %d times", len(chosen.Layers), runs)
	}
}
