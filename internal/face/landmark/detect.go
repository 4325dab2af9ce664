package landmark

import (
	"cmp"
	"math"
	"slices"
	"sync"

	pigo "github.com/esimov/pigo/pkg"
)

const (
	scanSide    = 384 // the picture's longer side, as pigo scans it
	smallestBox = 28  // at that size
	mostBoxes   = 12  // to keep from one scan
	leastScore  = 3   // weaker boxes are many, and seldom faces
)

var cascade = sync.OnceValue(pigo.UnpackCascade)

// box is a square that pigo takes for a face.
type box struct {
	centre            Point
	side, tilt, score float64
}

// toPicture takes the square of side 1 about the origin onto the box.
func (b box) toPicture() Similarity {
	return Zoom(b.side).Then(Tilt(b.tilt)).Then(Shift(b.centre))
}

// sweep is a picture at the size at which it is searched, turned so that faces at some tilt are upright.
type sweep struct {
	image     pigo.ImageParams
	tilt      float64
	pixel     float64 // its side in the picture
	toPicture Similarity
}

// newSweep takes a picture's copy at some scale.
func newSweep(img grey, scale, tilt float64) sweep {
	// pigo's window must fit in the image, so a close-up needs a margin.
	w, h := float64(img.width), float64(img.height)
	margin := min(w, h) / 4
	sin, cos := math.Abs(math.Sin(tilt)), math.Cos(tilt)
	width, height := int(w*cos+h*sin+margin), int(h*cos+w*sin+margin)
	toMiddle := Shift(Point{X: -float64(width) / 2, Y: -float64(height) / 2})
	toImage := toMiddle.Then(Tilt(tilt)).Then(Shift(Point{X: w / 2, Y: h / 2}))
	frame, pixels := make([]float32, width*height), make([]uint8, width*height)
	pyramid{img}.resample(frame, width, toImage, 0)
	for i, level := range frame {
		pixels[i] = uint8(level)
	}
	return sweep{
		image:     pigo.ImageParams{Pixels: pixels, Rows: height, Cols: width, Dim: width},
		tilt:      tilt,
		pixel:     1 / scale,
		toPicture: toImage.Then(Zoom(1 / scale)),
	}
}

// boxes returns the likely faces whose side, in the picture, is within a range, best first.
func (s sweep) boxes(least, most float64) []box {
	hits := cascade().RunClassifier(&pigo.CascadeParams{
		ImageParams: s.image,
		ShiftFactor: 0.08,
		ScaleFactor: 1.1,
		MinSize:     max(smallestBox, int(least/s.pixel)),
		MaxSize:     int(min(most/s.pixel, float64(min(s.image.Rows, s.image.Cols)))),
	}, 0)
	var boxes []box
	for _, hit := range cascade().ClusterDetections(hits, 0.3) {
		if hit.Q < leastScore {
			continue
		}
		centre := s.toPicture.Point(Point{X: float64(hit.Col), Y: float64(hit.Row)})
		boxes = append(boxes, box{centre, float64(hit.Scale) * s.pixel, s.tilt, float64(hit.Q)})
	}
	slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.score, a.score) })
	return boxes[:min(len(boxes), mostBoxes)]
}

// usualBoxes returns the places where a portrait tends to have its face. pigo
// misses some plain ones, above all behind glasses, and close-ups.
func usualBoxes(width, height int) []box {
	var boxes []box
	for _, share := range []float64{0.65, 0.48, 0.35, 0.88} {
		side := share * float64(min(width, height))
		for _, down := range []float64{0, -0.25, 0.25} {
			for _, across := range []float64{0, -0.25, 0.25} {
				centre := Point{X: float64(width)/2 + across*side, Y: 0.47*float64(height) + down*side}
				boxes = append(boxes, box{centre: centre, side: side})
			}
		}
	}
	return boxes
}
