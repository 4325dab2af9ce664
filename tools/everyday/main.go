// Everyday adds to a studio's face space the typicalities of unstandardised
// portraits, among which an everyday photo can be ranked.
//
//	go run ./tools/everyday -space weights/faces/london.space -images ../shared/data/scut-fbp5500/images -credit TEXT
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"math"
	"runtime"
	"slices"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/face/facespace"
	"beholder/internal/face/portraits"
	"beholder/internal/measure/batch"
)

// One image in this many is scored: a thousand place a percentile to about 1.5.
const sampling = 5

func main() {
	space := flag.String("space", "", "the `file` to add to")
	images := flag.String("images", "", "`folder` of portraits")
	credit := flag.String("credit", "", "`text` that names their source and terms")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*space, *images, *credit); err != nil {
		log.Fatal(err)
	}
}

func run(file, folder, credit string) error {
	images, err := batch.Find(folder)
	if err != nil {
		return err
	}
	var sample []string
	for chunk := range slices.Chunk(images, sampling) {
		sample = append(sample, chunk[0])
	}
	space, err := facespace.Open(file)
	if err != nil {
		return err
	}
	scores, err := portraits.Run{Jobs: runtime.GOMAXPROCS(0), LeftOut: func(error) {}}.Score(space, sample)
	if err != nil {
		return err
	}
	everyday := &facespace.Everyday{Credit: credit}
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
	if err := space.Write(&saved); err != nil {
		return err
	}
	return atomicfile.WriteFile(file, saved.Bytes())
}
