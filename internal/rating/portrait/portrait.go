// Package portrait frames the face in a photo for a portrait model, and turns a refusal into an answer.
package portrait

import (
	"errors"
	"image"
	"image/draw"
	"slices"

	"beholder/internal/face/landmark"
	"beholder/internal/measure/block"
	"beholder/internal/photo"
	"beholder/internal/rating"
)

// margin is the share of the square that is white on each side. Most faces of
// SCUT-FBP5500 are upright photos padded so, and it hides what a narrow photo lacks.
const margin = 0.14

// Revision is part of the key of every cached view. Raise it when a change here, or to the landmarks, moves a pixel.
const Revision = 3

// Side is the width and height of a view, in pixels.
const Side = 350

// Views returns the one face in a picture, framed as SCUT-FBP5500's are,
// and its mirror image. The network responds to the two differently, so a
// rating is the mean of both.
func Views(finder *landmark.Model, picture *photo.Picture) ([]*photo.Picture, error) {
	points, err := finder.Find(picture)
	if err != nil {
		return nil, refusal{err}
	}
	square := landmark.Portrait(picture, points)
	pixels := square.Scaled(square.Size())
	side := pixels.Rect.Dx()
	blank := int(margin * float64(side))
	for _, strip := range []image.Rectangle{image.Rect(0, 0, blank, side), image.Rect(side-blank, 0, side, side)} {
		draw.Draw(pixels, strip, image.White, image.Point{}, draw.Src)
	}
	return []*photo.Picture{photo.FromImage(pixels), photo.FromImage(mirrored(pixels))}, nil
}

func mirrored(original *image.RGBA) *image.RGBA {
	pixels := &image.RGBA{Pix: slices.Clone(original.Pix), Stride: original.Stride, Rect: original.Rect}
	for row := range slices.Chunk(pixels.Pix, pixels.Stride) {
		slices.Reverse(row)
		for pixel := range slices.Chunk(row, 4) {
			slices.Reverse(pixel)
		}
	}
	return pixels
}

// refusal is why a sound picture has no face to rate.
type refusal struct{ error }

// IsRefusal reports whether an error from Views says only that there is no face to rate.
func IsRefusal(err error) bool { return errors.As(err, new(refusal)) }

// Face holds the measures of each view of a face, or else the error that was met in place of them.
type Face struct {
	Views []block.Measures
	Err   error
}

// Rate gives a model's answer, unless Err is other than a refusal.
func (f Face) Rate(m *rating.Model) rating.Prediction {
	if reason, refused := errors.AsType[refusal](f.Err); refused {
		return rating.Prediction{CannotTell: reason.Error()}
	}
	return m.Predict(f.Views...)
}
