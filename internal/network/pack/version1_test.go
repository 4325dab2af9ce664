package pack

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"os"
	"testing"

	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/testkit"
)

// The files are the first release's shards with all but four rows emptied. The
// expected sums are from a decoder in numpy, written from that release's manual.
// The command line's tests open that release's first convolutions.
func TestConnectionsOfVersion1GiveTheSameNumbers(t *testing.T) {
	for index, want := range map[int][3]float64{
		13: {-17.806965, -33920.156, 5.9948526},
		14: {-41.405734, -84344.611, 14.227059},
	} {
		shape := vgg.Shapes[index]
		zipped := testkit.Must(os.ReadFile("testdata/version1-" + shape.Name + ".bin.gz"))
		shard := testkit.Must(io.ReadAll(testkit.Must(gzip.NewReader(bytes.NewReader(zipped)))))
		l, err := parse(zoo.VGG16, shard, index)
		if err != nil {
			t.Fatal(err)
		}
		sums, inputs := make([]float32, shape.Channels), make([]float32, shape.Inputs)
		inputs[0], inputs[1], inputs[2000], inputs[shape.Inputs-1] = 1, 2, 3, 4
		l.(vgg.Connections).Apply(sums, inputs)
		var got [3]float64
		for i, sum := range sums {
			y := float64(sum)
			got = [3]float64{got[0] + y, got[1] + float64(i)*y, got[2] + y*y}
		}
		for i := range got {
			if !(math.Abs(got[i]/want[i]-1) < 1e-5) {
				t.Errorf("%s: the sum, first moment and energy are %v, want %v", shape.Name, got, want)
			}
		}
	}
}
