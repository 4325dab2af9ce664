// Package quantize makes the pack from a network's float weights. Each weight makes
// up for the errors of those coded before it, as far as real photos show their
// inputs to move together. docs/pack.md gives the method.
package quantize

import (
	"fmt"
	"image"

	"beholder/internal/compute/kernel"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
)

const (
	// With fewer photos, the rounding would fit them and no others.
	leastPhotos = 30
	// More would cost memory, and hardly lower the error.
	mostPhotos = 1000
)

// Choose returns the photos to calibrate on: all, or as many as are of use, evenly spaced.
func Choose(photos []string) ([]string, error) {
	if len(photos) < leastPhotos {
		return nil, fmt.Errorf("calibration needs at least %d photos, and found %d", leastPhotos, len(photos))
	}
	chosen := make([]string, min(len(photos), mostPhotos))
	for i := range chosen {
		chosen[i] = photos[i*len(photos)/len(chosen)]
	}
	return chosen, nil
}

// Views returns a picture whole, and its middle close up, since people crop theirs differently.
func Views(picture *photo.Picture) []*photo.Input {
	w, h := picture.Size()
	middle := picture.Crop(image.Rect(w/5, h/5, w-w/5, h-h/5))
	return []*photo.Input{picture.Input(photo.Bicubic), middle.Input(photo.Bicubic)}
}

// Shards quantizes all 15 layers. It calls done after each view, and then after each layer.
func Shards(
	weights []vgg.Weights, preprocess vgg.Preprocess, views []*photo.Input, slope Slope, done func(),
) ([][]byte, error) {
	if len(weights) < vgg.NumLayers {
		return nil, fmt.Errorf("a pack needs all %d layers, and this file has %d", vgg.NumLayers, len(weights))
	}
	c := calibrate(weights, preprocess, views, done)
	const fc1, fc2 = vgg.NumConv, vgg.NumConv + 1
	var directions [vgg.NumLayers]kernel.Matrix
	var err error
	if directions[fc1], directions[fc2], err = tellingDirections(c.samples[fc2], weights[fc2], slope); err != nil {
		return nil, err
	}
	shards := make([][]byte, vgg.NumLayers)
	for i, shape := range vgg.Shapes {
		var layer interface{ Encode() []byte }
		if shape.IsConv() {
			layer, err = quantizeFilters(i, weights[i], c.patchMoments(i))
		} else {
			layer, err = quantizeConnections(i, weights[i], c.samples[i], directions[i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", shape.Name, err)
		}
		shards[i] = layer.Encode()
		done()
	}
	return shards, nil
}
