package portraits

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"beholder/internal/face/facespace"
	"beholder/internal/face/landmark"
	"beholder/internal/face/pointfile"
	"beholder/internal/face/shipped"
	"beholder/internal/photo"
	"beholder/internal/publish/advice"
	"beholder/internal/publish/output"
	"beholder/internal/sheet"
)

// The sources of points, besides the name of a sheet.
const (
	Automatic = "auto"  // the shipped landmark model
	Files     = "files" // a file beside each image
)

const landmarksSetting advice.Setting = "landmarks"

// points gives the landmarks of each of some images.
type points struct {
	given   map[string]pointfile.Points // by the image's path
	missing error                       // for any other image; nil to have its points placed
}

// openPoints reads every image's points from a source. With no source it takes Files if any image has
// one, other than the automatic points that were saved with a morph. It fails if a file is malformed.
func openPoints(source string, images []string) (p points, err error) {
	switch source {
	case Automatic:
	case "", Files:
		if p.given, err = readBeside(images); source == Files || !savedAutomatic(p.given) {
			const text = "its points are missing: no file of the same name ends in %s"
			p.missing = fmt.Errorf(text, strings.Join(pointfile.Extensions, ", "))
		}
	default:
		var data []byte
		if data, err = readFile(source); err == nil {
			p.given, err = pointfile.ReadMany(source, data, images)
		}
		p.missing = fmt.Errorf("its points are missing from %s", source)
	}
	return p, err
}

// savedAutomatic reports whether all the points are of the automatic scheme, and were written by Beholder.
func savedAutomatic(beside map[string]pointfile.Points) bool {
	written := map[string]map[string]string{} // by folder
	for image, points := range beside {
		dir, name := filepath.Split(Beside(image, ".tem"))
		if written[dir] == nil {
			written[dir] = output.Written(filepath.Clean(dir))
		}
		if _, own := written[dir][name]; !own || len(points.Shape) != landmark.Points {
			return false
		}
	}
	return true
}

// pointsFor is openPoints for faces that are to be placed in a space. With no source,
// a space on automatic points takes those, or the ones saved with a morph of such faces.
func pointsFor(space *facespace.Space, source string, images []string) (points, error) {
	if source != "" || !space.Automatic {
		return openPoints(source, images)
	}
	given := map[string]pointfile.Points{}
	for _, image := range images {
		// Other files beside the images are no concern of this space's, whatever their state.
		if shape, _ := readPoints(Beside(image, ".tem")); len(shape) == landmark.Points {
			given[image] = pointfile.Points{Shape: shape}
		}
	}
	return points{given: given}, nil
}

// of returns the points of an image. Given ones must lie on its face.
func (p points) of(path string, picture *photo.Picture) (landmark.Shape, error) {
	if given, isGiven := p.given[path]; isGiven {
		_, height := picture.Size()
		shape := given.On(height)
		return shape, shipped.Landmarks().Verify(picture, shape)
	}
	if p.missing != nil {
		return nil, p.missing
	}
	return shipped.Landmarks().Find(picture)
}

// Beside returns the name of an image's file of points.
func Beside(image, extension string) string {
	return strings.TrimSuffix(image, filepath.Ext(image)) + extension
}

// readBeside also fails if the faces differ in their number of points.
func readBeside(images []string) (map[string]pointfile.Points, error) {
	given, counts, usual := map[string]pointfile.Points{}, map[int]int{}, 0
	var errs []error
	for _, image := range images {
		if file := FileBeside(image); file != "" {
			shape, err := readPoints(file)
			given[image], errs = pointfile.Points{Shape: shape}, append(errs, err)
			if counts[len(shape)]++; err == nil && (usual == 0 || counts[len(shape)] > counts[usual]) {
				usual = len(shape)
			}
		}
	}
	for _, image := range images {
		if count := len(given[image].Shape); count > 0 && count != usual {
			const text = "%s: it has %d points, and the other faces have %d; all must follow one scheme"
			errs = append(errs, fmt.Errorf(text, FileBeside(image), count, usual))
		}
	}
	return given, errors.Join(errs...)
}

// FileBeside returns the file of points that an image has, or "".
func FileBeside(image string) string {
	for _, extension := range pointfile.Extensions {
		for _, file := range []string{Beside(image, extension), Beside(image, strings.ToUpper(extension))} {
			if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
				return file
			}
		}
	}
	return ""
}

func readPoints(path string) (landmark.Shape, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return pointfile.Read(path, data)
}

// readFile reads no more of a file than a sheet may hold.
func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		remedy := advice.Remedy{Action: "take the files beside the images", Setting: landmarksSetting, Value: Files}
		return nil, advice.With(fmt.Errorf("%s: it is a folder, where one file of points is needed", path), remedy)
	}
	files, err := sheet.Open(path)
	if err != nil {
		return nil, err
	}
	return files[0].Data, nil
}
