package pointfile

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"beholder/internal/face/landmark"
)

type dlibPart struct {
	Name string  `xml:"name,attr"`
	X    float64 `xml:"x,attr"`
	Y    float64 `xml:"y,attr"`
}

type dlibDataset struct {
	XMLName xml.Name `xml:"dataset"`
	Images  []struct {
		File  string `xml:"file,attr"`
		Boxes []struct {
			Parts []dlibPart `xml:"part"`
		} `xml:"box"`
	} `xml:"images>image"`
}

// readDlib reads the XML of dlib's imglab: images, their boxes, and each box's named parts.
func readDlib(text string) ([]specimen, error) {
	var dataset dlibDataset
	decoder := xml.NewDecoder(strings.NewReader(text))
	// dlib declares ISO-8859-1 whatever bytes it writes.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if err := decoder.Decode(&dataset); err != nil {
		return nil, fmt.Errorf("this is not a data set in dlib's XML (%w)", err)
	}
	var specimens []specimen
	for _, image := range dataset.Images {
		for _, box := range image.Boxes {
			// dlib sorts its parts as text, which puts 10 before 2.
			slices.SortFunc(box.Parts, func(a, b dlibPart) int {
				return cmp.Or(cmp.Compare(numberIn(a.Name), numberIn(b.Name)), cmp.Compare(a.Name, b.Name))
			})
			var shape landmark.Shape
			for i, part := range box.Parts {
				if i > 0 && isWhole(part.Name) && numberIn(part.Name) != numberIn(box.Parts[i-1].Name)+1 {
					return nil, fmt.Errorf("%s: the part before %q is missing", image.File, part.Name)
				}
				shape = append(shape, landmark.Point{X: part.X, Y: part.Y})
			}
			specimens = append(specimens, specimen{image.File, Points{Shape: shape}})
		}
	}
	return specimens, nil
}
