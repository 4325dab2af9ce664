// Everyday adds to a studio's face space the typicalities of unstandardised
// portraits, among which an everyday photo can be ranked.
//
//	go run ./tools/everyday -space weights/faces/london.space -images ../shared/data/scut-fbp5500/images -credit TEXT
package main

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"runtime"
	"slices"

	"beholder/build/must"
	"beholder/internal/compute/atomicfile"
	"beholder/internal/face/facespace"
	"beholder/internal/face/portraits"
	"beholder/internal/measure/batch"
)

// One image in this many is scored: a thousand place a percentile to about 1.5.
const sampling = 5

func main() {
	file := flag.String("space", "", "the `file` to add to")
	folder := flag.String("images", "", "`folder` of portraits")
	credit := flag.String("credit", "", "`text` that names their source and terms")
	flag.Parse()
	var sample []string
	for chunk := range slices.Chunk(must.Get(batch.Find(*folder)), sampling) {
		sample = append(sample, chunk[0])
	}
	space := must.Get(facespace.Open(*file))
	scores := must.Get(portraits.Run{Jobs: runtime.GOMAXPROCS(0), LeftOut: func(error) {}}.Score(space, sample))
	everyday := &facespace.Everyday{Credit: *credit}
	for _, image := range scores.Images {
		if image.Err == nil {
			everyday.Typicality = append(everyday.Typicality, math.Round(100*image.Overall.Value)/100)
		}
	}
	// Sorted, the values say nothing of any one photo.
	slices.Sort(everyday.Typicality)
	fmt.Printf("scored %d of %d portraits; %d are unlike the space's\n",
		len(everyday.Typicality), len(sample), scores.Unlike)

	space.Everyday = everyday
	var saved bytes.Buffer
	must.Do(space.Write(&saved))
	must.Do(atomicfile.WriteFile(*file, saved.Bytes()))
}
