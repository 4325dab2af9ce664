package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"beholder/build/must"
	"beholder/internal/compute/parallel"
	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/rating/kind"
)

// An example is a picture whose kind is known.
type example struct {
	path string
	kind kind.Kind
	// theme is shared by examples that are held out together, such as a picture and its variation.
	theme string
	// draw makes the picture, and is nil for one from a data set.
	draw func(dice) image.Image

	row   []float64 // what a classifier reads of it
	guess kind.Kind // by a classifier that saw nothing of its theme
}

const pages, blanks, notes, closeUps = 360, 120, 100, 120

// A source is a data set, of which every step-th picture is used.
type source struct {
	kind   kind.Kind
	folder string
	step   int
}

var sources = []source{
	{kind.Everyday, "oasis/images", 1},
	{kind.Abstract, "sidhu2018/abstract", 1},
	{kind.Representational, "sidhu2018/representational", 1},
	{kind.Portraits, "london/images", 2},
	{kind.Portraits, "scut-fbp5500/images", 36},
}

// originals lists the data sets' own pictures.
func originals(data string) (examples []example) {
	for _, source := range sources {
		paths := must.Get(batch.Find(filepath.Join(data, source.folder)))
		for i := 0; i < len(paths); i += source.step {
			// OASIS names a photo by its theme and a number, as in "Lake 2.jpg".
			theme := paths[i]
			if source.kind == kind.Everyday {
				theme = strings.TrimRight(strings.TrimSuffix(theme, ".jpg"), " 0123456789")
			}
			examples = append(examples, example{path: paths[i], kind: source.kind, theme: theme})
		}
	}
	return examples
}

// drawn saves in a folder a variation of each original, pages of text and blanks: of all those, every step-th.
func drawn(originals []example, folder string, step int) []example {
	var examples []example
	add := func(k kind.Kind, theme string, draw func(dice) image.Image) {
		path := filepath.Join(folder, fmt.Sprintf("%04d-%s.jpg", len(examples), k))
		examples = append(examples, example{path: path, kind: k, theme: theme, draw: draw})
	}
	for _, original := range originals {
		add(original.kind, original.theme, func(d dice) image.Image { return varied(d, original.picture()) })
	}
	for i := range pages {
		add(kind.Text, fmt.Sprint("text ", i), func(d dice) image.Image { return text(d, page(d), originals[2*i]) })
	}
	for i := range blanks {
		add(kind.Blank, fmt.Sprint("blank ", i), blank)
	}
	for i := range notes {
		draw := func(d dice) image.Image { return text(d, handwritten(d), originals[8*i+1]) }
		add(kind.Text, fmt.Sprint("note ", i), draw)
	}
	for i := range closeUps {
		add(kind.Text, fmt.Sprint("close-up ", i), closeUp)
	}
	saved := make([]example, len(examples)/step)
	parallel.Each(len(saved), func(i int) {
		saved[i] = examples[i*step]
		saved[i].save(dice{rand.New(rand.NewPCG(1, uint64(i*step)))})
	})
	return saved
}

// text more often than not photographs a page on part of another picture.
func text(d dice, page *image.RGBA, desk example) image.Image {
	if d.chance(0.3) {
		return page
	}
	return photographed(d, page, desk.picture())
}

func (e example) picture() *photo.Picture { return must.Get(photo.Decode(must.Read(e.path))) }

func (e example) save(d dice) {
	var file bytes.Buffer
	must.Do(jpeg.Encode(&file, e.draw(d), &jpeg.Options{Quality: int(d.between(20, 100))}))
	must.Write(e.path, file.Bytes())
}
