package pointfile

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/face/landmark"
	"beholder/internal/sheet"
)

// Points are one face's points as a file gives them.
type Points struct {
	Shape   landmark.Shape
	upwards bool // y is measured from the picture's bottom
}

// On returns the points on a picture of the given height, with y growing downwards.
func (p Points) On(height int) landmark.Shape {
	if p.upwards {
		return p.Shape.Flipped(float64(height))
	}
	return p.Shape
}

// specimen is one face in a file of many.
type specimen struct {
	image string
	Points
}

// ReadMany returns the points of each image, by its path, from a tpsDig file, dlib's XML or a sheet
// with a row an image. An image that is absent, or has no points at all, is left out.
func ReadMany(file string, data []byte, images []string) (map[string]Points, error) {
	read, text := readDlib, decode(data)
	switch start := strings.ToUpper(strings.TrimSpace(text[:min(len(text), 100)])); {
	case strings.EqualFold(filepath.Ext(file), ".tps") || strings.HasPrefix(start, "LM="):
		read = readTPS
	case !strings.HasPrefix(start, "<"):
		return readSheet(file, data, images)
	}
	specimens, err := read(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return assign(file, specimens, images)
}

func assign(file string, specimens []specimen, images []string) (map[string]Points, error) {
	specimens = slices.DeleteFunc(specimens, func(s specimen) bool { return len(s.Shape) == 0 })
	if len(specimens) == 0 {
		return nil, fmt.Errorf("%s: it has no points", file)
	}
	names := make([]string, len(specimens))
	for i, s := range specimens {
		names[i] = s.image
	}
	pathOf, err := sheet.MatchNames(file, names, images)
	if err != nil {
		return nil, err
	}
	byPath := map[string]Points{}
	for _, s := range specimens {
		path, isGiven := pathOf[s.image]
		if !isGiven {
			continue
		}
		if _, seen := byPath[path]; seen {
			return nil, fmt.Errorf("%s: %s has more than one set of points; keep one", file, s.image)
		}
		if err := check(s.Shape); err != nil {
			return nil, fmt.Errorf("%s, the points of %s: %w", file, s.image, err)
		}
		byPath[path] = s.Points
	}
	return byPath, nil
}
