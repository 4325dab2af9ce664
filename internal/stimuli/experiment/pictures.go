package experiment

import (
	"errors"
	"fmt"
	"io/fs"

	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/publish/output"
)

// Picture is an image file, and what the site calls it.
type Picture struct {
	Path string
	// Name is the digest that ends the file's image_key. It gives no condition
	// away, and yet a sheet that holds it finds the file again.
	Name string
}

// forBrowser is a picture as the network sees it, upright and in sRGB, with its longer side at most size.
// Any browser can show that, and it carries none of the file's metadata, such as where a photo was taken.
func forBrowser(picture *photo.Picture, size int) []byte {
	width, height := picture.Size()
	longer := max(width, height)
	side := min(longer, size)
	return output.PNG(picture.Scaled((width*side+longer/2)/longer, (height*side+longer/2)/longer))
}

// writePictures reports every file that is at fault, so that all can be mended at once.
func writePictures(folder *output.Folder, pictures []Picture, plan Plan) (err error) {
	write := func(i int) error {
		return batch.Use(pictures[i].Path, func(picture *photo.Picture) error {
			return folder.Write(pictures[i].Name, forBrowser(picture, plan.Size))
		})
	}
	for _, failure := range batch.InOrder(len(pictures), plan.Jobs, func() func(int) error { return write }) {
		err = errors.Join(err, failure)
	}
	return err
}

// writePractice returns the names of the pictures to practise on. They are not
// stimuli, since a participant is to see only one version of each source.
func writePractice(folder *output.Folder, plan Plan) (names []string, err error) {
	var pictures []Picture
	for i, path := range plan.Practice {
		names = append(names, fmt.Sprintf("practice%d.png", i+1))
		pictures = append(pictures, Picture{path, names[i]})
	}
	if pictures != nil {
		return names, writePictures(folder, pictures, plan)
	}
	samples, _ := fs.Glob(embedded, "built/*.jpg")
	for i, sample := range samples {
		names = append(names, fmt.Sprintf("practice%d.jpg", i+1))
		err = errors.Join(err, copyEmbedded(folder, names[i], sample))
	}
	return names, err
}
