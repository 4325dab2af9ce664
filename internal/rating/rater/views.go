package rater

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"beholder/internal/face/shipped"
	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/rating/portrait"
)

// Crops lists what a model rates of a picture: each of portrait.Views, or the whole.
func Crops(ofFace bool) []*batch.Crop {
	if ofFace {
		return []*batch.Crop{faceCrop(0), faceCrop(1)}
	}
	return []*batch.Crop{nil}
}

func faceCrop(view int) *batch.Crop {
	return &batch.Crop{
		Name: fmt.Sprintf("portrait %d, view %d, landmarks %x", portrait.Revision, view, shipped.LandmarksDigest()),
		Apply: func(picture *photo.Picture) (*photo.Picture, error) {
			views, err := portrait.Views(shipped.Landmarks(), picture)
			if err != nil {
				return nil, err
			}
			return views[view], nil
		},
	}
}

// Views yields each image's index, with its measures in each of some crops.
func Views(
	engine *batch.Engine, paths []string, options batch.Options, crops []*batch.Crop,
) iter.Seq2[int, portrait.Face] {
	return func(yield func(int, portrait.Face) bool) {
		var passes []func() (batch.Result, bool)
		for _, options.Crop = range crops {
			next, stop := iter.Pull(engine.Measure(paths, options))
			defer stop()
			passes = append(passes, next)
		}
		for image := range paths {
			var face portrait.Face
			for _, next := range passes {
				result, _ := next()
				face.Views, face.Err = append(face.Views, result.Measures), cmp.Or(face.Err, result.Err)
			}
			if !yield(image, face) || errors.Is(face.Err, batch.ErrWeights) {
				return
			}
		}
	}
}
