// Package rater applies a model to image files, through the cache of measurements.
package rater

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/setup"
	"beholder/internal/network/zoo"
	"beholder/internal/publish/advice"
	"beholder/internal/rating"
	"beholder/internal/rating/kind"
	"beholder/weights/models"
)

// Auto names the shipped model for whatever kind each picture seems to be.
const Auto = "auto"

// Names lists what Open takes besides a file.
func Names() []string { return append([]string{Auto}, models.Names()...) }

// labelled is a model with the name that it was opened by, and its label in results.
type labelled struct {
	*rating.Model
	name, label string
}

// A Rater is the tabulate.Annotator that adds a rating to each image.
type Rater struct {
	// With several models, the first guesses each picture's kind, which chooses among them.
	models []labelled
}

// Open reads a model's file, or takes one of Names.
func Open(name string) (*Rater, error) {
	r := new(Rater)
	data, err := readFile(name)
	// A folder of images may well have a built-in model's name.
	switch {
	case err == nil:
		err = r.add(name, data)
	case name == Auto:
		err = errors.Join(r.addShipped(kind.Everyday.Model(block.SigLIP)),
			r.addShipped(kind.Abstract.Model(block.SigLIP)), r.addShipped(kind.Representational.Model(block.SigLIP)))
	case slices.Contains(models.Names(), name):
		err = r.addShipped(name)
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("%s: no such file, nor one of the built-in models: %s", name, strings.Join(Names(), ", "))
	}
	return r, err
}

func (r *Rater) addShipped(name string) error {
	data, _ := models.File(name) // one that is missing fails to load
	return r.add(name, data)
}

func (r *Rater) add(name string, data []byte) error {
	model, err := rating.Read(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	label := provenance.WeightsLabel(filepath.Base(name), fmt.Sprintf("%x", sha256.Sum256(data)))
	r.models = append(r.models, labelled{model, name, label})
	return nil
}

// Blocks lists what the engine must be able to measure.
func (r *Rater) Blocks() (blocks block.List) {
	for _, m := range r.models {
		blocks = blocks.With(m.Blocks()...)
	}
	return blocks
}

// Fits says why the engine's measurements cannot be rated, if they cannot.
func (r *Rater) Fits(engine *batch.Engine) error {
	for _, m := range r.models {
		err := m.Fits(engine.Origin)
		if m.Layers > 0 && engine.Architecture != zoo.VGG16 {
			err = advice.With(fmt.Errorf("the model reads the layers of %s", zoo.VGG16.Title),
				advice.Remedy{Action: "measure those", Setting: setup.NetworkSetting, Value: string(zoo.VGG16.Name)})
		} else if err == nil && len(engine.Layers) < m.Layers {
			err = fmt.Errorf("the model needs %d layers, and the weights have only %d", m.Layers, len(engine.Layers))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	return nil
}

// guesses reports whether the model is chosen by a guess at each picture's kind.
func (r *Rater) guesses() bool { return len(r.models) > 1 }

// Caution is what a reader of a whole table of ratings should know, if anything.
func (r *Rater) Caution() string {
	if r.guesses() {
		return "Each picture's kind is a guess, and chooses its model. " +
			"Ratings from different models are not on one scale."
	}
	if about := r.models[0].About(); about.Weak {
		return about.Accuracy
	}
	return ""
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, rating.MaxBytes+1))
}
