// Landmarks trains the landmark model on folds 2 to 5 of SCUT-FBP5500, and
// reports its error on fold 1. Without -out it reports on the shipped model.
//
//	go run ./tools/landmarks -data ../shared/data/scut-fbp5500 -out weights/faces/landmarks.bin
package main

import (
	"flag"
	"fmt"
	"log"
	"path/filepath"

	"beholder/build/must"
	"beholder/internal/compute/atomicfile"
	"beholder/internal/compute/parallel"
	"beholder/internal/face/landmark"
	"beholder/internal/face/pointfile"
	"beholder/internal/face/shipped"
	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/sheet"
)

type portrait struct {
	path   string
	points landmark.Shape
}

// visit decodes the portraits on all cores.
func visit(portraits []portrait, use func(i int, picture *photo.Picture) error) {
	parallel.Each(len(portraits), func(i int) {
		must.Do(batch.Use(portraits[i].path, func(picture *photo.Picture) error { return use(i, picture) }))
	})
}

func main() {
	data := flag.String("data", "", "`folder` with images/, landmarks.csv and ratings.csv")
	out := flag.String("out", "", "train a model and save it as this `file`")
	flag.Parse()
	training, test := readFolds(*data)
	if *out == "" {
		evaluate(shipped.Landmarks(), test)
		return
	}
	model := train(training)
	must.Do(atomicfile.WriteFile(*out, model.Bytes()))
	evaluate(model, test)
}

func readFolds(data string) (training, test []portrait) {
	images, pointsFile := must.Get(batch.Find(filepath.Join(data, "images"))), filepath.Join(data, "landmarks.csv")
	shapes := must.Get(pointfile.ReadMany(pointsFile, must.Read(pointsFile), images))
	ratings := must.Get(must.Get(sheet.Open(filepath.Join(data, "ratings.csv"))).Match(images, sheet.Options{}))
	for i, fold := range must.Get(ratings.Labels("fold")) {
		path := ratings.Images[i]
		if points, known := shapes[path]; known && fold == "1" {
			test = append(test, portrait{path, points.Shape})
		} else if known {
			training = append(training, portrait{path, points.Shape})
		}
	}
	return training, test
}

func train(portraits []portrait) *landmark.Model {
	examples := make([]landmark.Example, len(portraits))
	visit(portraits, func(i int, picture *photo.Picture) (err error) {
		examples[i], err = landmark.NewExample(picture, portraits[i].points)
		return err
	})
	fmt.Printf("trained on: %d faces\n", len(examples))
	return must.Get(landmark.Train(examples, func(done, total int) { log.Printf("stage %d of %d", done, total) }))
}
