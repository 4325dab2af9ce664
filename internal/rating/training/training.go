// Package training takes a sheet's image files to a validated model: it
// measures them through the cache, fits, and scores the model on another set.
package training

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/rating"
	"beholder/internal/rating/fitting"
	"beholder/internal/rating/portrait"
	"beholder/internal/rating/rater"
	"beholder/internal/sheet"
)

// Portraits says whether a model rates a face's crop, and how its training images are taken.
type Portraits string

const (
	// No rates the whole picture.
	No Portraits = "no"
	// Crop finds and frames the face in each training image, as in a new one.
	Crop Portraits = "crop"
	// Framed takes the training images as such crops already.
	Framed Portraits = "framed"
)

// Job is one fit. It sets the Options' Origin, Portrait and LongSide itself.
type Job struct {
	fitting.Options
	Engine    *batch.Engine
	Ratings   *sheet.Ratings
	Portraits Portraits
	// Test, unless nil, is another set on which to score the finished model.
	Test     *sheet.Ratings
	TestName string

	// Name shortens an image's path for notes and tables.
	Name     func(path string) string
	Progress func(stage string, done, total int)
	// LeftOut is told of each image that cannot be used.
	LeftOut func(error)
}

// Result is a model, and what it was fitted to.
type Result struct {
	*fitting.Result
	// Images names the rows of the Validation.
	Images []string
	// Failure, unless nil, says how many files could not be read.
	Failure error

	keys []string
}

// Run leaves out the images that fail, and fails only if there is no model.
func (j Job) Run() (*Result, error) {
	j.Origin, j.Portrait = j.Engine.Origin, j.Portraits != No
	var notes []string
	if j.Predictors.Has(block.Classic) {
		sizes := batch.CommonSize(j.Ratings.Images)
		if j.LongSide = sizes.LongSide; j.Portrait {
			j.LongSide = portrait.Side
		} else if sizes.Mixed() {
			notes = append(notes, sizes.Note())
		}
	}
	scratch := os.TempDir()
	if j.Engine.CanKeep() { // the system's temporary folder is often in memory
		scratch = j.Engine.CacheDir
	}
	resources := fitting.Resources{Taken: j.Engine.NetworkBytes(), Scratch: scratch}
	set, err := fitting.NewSet(j.Options, len(j.Ratings.Images), j.Engine.Layers, resources)
	if err != nil {
		return nil, err
	}
	defer func() { _ = set.Close() }() // Fit has reported any failure
	result, used, err := j.fit(set)
	if err != nil {
		return nil, err
	}
	result.Notes = append(notes, result.Notes...)
	if j.Portraits == Framed {
		err = j.calibrateOnCrops(result.Model, used)
	}
	if err == nil && j.Test != nil {
		err = j.test(result)
	}
	return result, err
}

// each calls use for the images that can be read, even if they have no face, and counts the others.
func (j Job) each(
	stage string, paths []string, crops []*batch.Crop, use func(image int, face portrait.Face) error,
) (failed int, _ error) {
	options := batch.Options{Blocks: j.Blocks(), LongSide: j.LongSide}
	for image, face := range rater.Views(j.Engine, paths, options, crops) {
		if errors.Is(face.Err, batch.ErrWeights) {
			return 0, face.Err
		} else if face.Err != nil && !portrait.IsRefusal(face.Err) {
			j.LeftOut(face.Err)
			failed++
		} else if err := use(image, face); err != nil {
			return 0, err
		}
		j.Progress(stage, image+1, len(paths))
	}
	return failed, nil
}

// fit adds the sound images to the set, and fits it. It also returns their paths.
func (j Job) fit(set *fitting.Set) (*Result, []string, error) {
	paths, crops := j.Ratings.Images, rater.Crops(j.Portraits == Crop)[:1] // a face's mirror image is not learned
	options := batch.Options{Blocks: j.Blocks(), LongSide: j.LongSide, Crop: crops[0]}
	if err := j.Engine.CheckRoom(paths, options, set.ScratchBytes()); err != nil {
		return nil, nil, err
	}
	result, isUsed := &Result{}, make([]bool, len(paths))
	failed, err := j.each("images", paths, crops, func(image int, face portrait.Face) error {
		if portrait.IsRefusal(face.Err) {
			j.LeftOut(face.Err)
			return nil
		}
		isUsed[image], result.Images = true, append(result.Images, j.Name(paths[image]))
		result.keys = append(result.keys, batch.Result{Path: paths[image], Measures: face.Views[0]}.Key())
		return set.Add(face.Views[0])
	})
	if err != nil || result.Images == nil {
		return nil, nil, cmp.Or(err, fmt.Errorf("none of the %d rated images could be measured", len(paths)))
	}
	used := j.Ratings.Keep(func(image int) bool { return isUsed[image] })
	if result.Result, err = set.Fit(used, result.Images); err != nil {
		return nil, nil, err
	}
	if faceless := len(paths) - len(used.Images) - failed; faceless > 0 {
		cv := &result.Model.CV
		cv.CannotTell = 1 - (1-cv.CannotTell)*float64(len(used.Images))/float64(len(used.Images)+faceless)
		result.Notes = append(result.Notes, fmt.Sprintf("Images left out for want of one clear face: %d.", faceless))
	}
	if failed > 0 {
		result.Failure = fmt.Errorf("%d of %d images failed; the model was fitted without them", failed, len(paths))
	}
	return result, used.Images, nil
}

// calibrateOnCrops sets what a portrait model accepts from a sample of its images, cropped as new ones will be.
func (j Job) calibrateOnCrops(model *rating.Model, images []string) error {
	const sampleSize = 300
	var sample []string
	for chunk := range slices.Chunk(images, (len(images)+sampleSize-1)/sampleSize) {
		sample = append(sample, chunk[0])
	}
	crops := make([][]block.Measures, len(sample))
	if _, err := j.each("crops", sample, rater.Crops(true), func(image int, face portrait.Face) error {
		if face.Err == nil {
			crops[image] = face.Views
		}
		return nil
	}); err != nil {
		return err
	}
	return fitting.Recalibrate(model, crops)
}

// test scores the finished model on the other set.
func (j Job) test(result *Result) error {
	var predicted, observed []float64
	paths, seen := j.Test.Images, 0
	failed, err := j.each("test images", paths, rater.Crops(j.Portrait), func(image int, face portrait.Face) error {
		p := face.Rate(result.Model)
		if p.CannotTell == "" {
			predicted, observed = append(predicted, p.Rating), append(observed, j.Test.Values[image])
		}
		if p.InTraining {
			seen++
		}
		return nil
	})
	if seen > 0 {
		const note = "Test images that are also training images, and count with their held-out predictions: %d."
		result.Notes = append(result.Notes, fmt.Sprintf(note, seen))
	}
	if failed > 0 && result.Failure == nil {
		const cause = "%d of %d test images failed; the model was tested without them"
		result.Failure = fmt.Errorf(cause, failed, len(paths))
	}
	result.Model.CV.Elsewhere = fitting.Transfer(j.TestName, len(paths)-failed, predicted, observed)
	return err
}
