package series

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/measure/batch"
	"beholder/internal/network/vgg"
	"beholder/internal/photo"
	"beholder/internal/publish/output"
	"beholder/internal/stimuli/sculpt"
)

// A worker holds one goroutine's network.
type worker struct {
	sculpt.Options
	engine   *batch.Engine
	folder   *output.Folder
	sculptor *sculpt.Sculptor // made for the first series that was not kept
}

// An outcome is what a search found out about its picture.
type outcome struct {
	Reached    bool
	Similarity float64
	Views      [len(views)]float64 // the shift in each
}

// A recipe is enough to make a stimulus again.
type recipe struct {
	Edit    sculpt.Edit
	Outcome outcome
}

func (j Job) sculptAll(folder *output.Folder, sources []*source) error {
	options := sculpt.Options{Layer: j.layer(), Resize: j.Engine.Origin.Resize, Free: j.Free}
	newWorker := func() func(int) error {
		w := &worker{Options: options, engine: j.Engine, folder: folder}
		return func(i int) error { return w.sculptSource(sources[i]) }
	}
	j.Progress("sculpting", 0, len(sources))
	for i, err := range batch.InOrder(len(sources), j.Engine.Jobs, newWorker) {
		if err != nil {
			return err
		}
		j.Progress("sculpting", i+1, len(sources))
	}
	return nil
}

func (w *worker) sculptSource(source *source) error {
	return batch.Use(source.Path, func(decoded *photo.Picture) error {
		pixels := decoded.Scaled(decoded.Size()) // upright and in sRGB, once for the whole series
		source.mean, source.contrast = sculpt.LevelsOf(pixels)
		opacity, err := source.readStored()
		if err != nil {
			return err
		}
		recipes, err := w.recipes(source, pixels)
		if err != nil {
			return err
		}
		for i, s := range source.stimuli {
			painted := sculpt.Paint(photo.FromImage(pixels), recipes[i].Edit)
			s.outcome = recipes[i].Outcome
			s.mean, s.contrast = sculpt.LevelsOf(painted)
			if opacity != nil {
				liftOffWhite(painted, opacity)
			}
			if err := w.folder.Write(s.name(), output.PNG(painted)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *source) open() (*photo.File, error) {
	data, err := os.ReadFile(s.Path)
	if err != nil {
		return nil, err
	}
	return photo.Open(data)
}

// readStored notes what a source's stimuli cannot keep of its file, and returns its alpha, if it has any.
func (s *source) readStored() (opacity *image.RGBA, err error) {
	file, err := s.open()
	if err != nil {
		return nil, err
	}
	stored, err := file.Stored()
	if stored.IsDeep {
		s.converted = append(s.converted, "8 bits a channel")
	}
	if stored.OtherColours {
		s.converted = append(s.converted, "sRGB")
	}
	if stored.Opacity != nil {
		opacity = stored.Opacity.Scaled(file.Size())
	}
	return opacity, err
}

// liftOffWhite gives a picture back its alpha. It was sculpted as it is measured, lying on white.
func liftOffWhite(picture, opacity *image.RGBA) {
	for i := 0; i < len(picture.Pix); i += 4 {
		pixel, alpha := picture.Pix[i:][:4], opacity.Pix[i]
		for colour, level := range pixel { // which image.RGBA holds premultiplied
			pixel[colour] = level - min(level, 255-alpha)
		}
	}
}

// recipes searches for a series, unless an earlier run has kept it.
func (w *worker) recipes(source *source, pixels *image.RGBA) ([]recipe, error) {
	recipes, file := make([]recipe, len(source.stimuli)), w.recipesFile(source)
	kept, _ := os.ReadFile(file)
	if _, err := binary.Decode(kept, binary.LittleEndian, recipes); err == nil {
		return recipes, nil
	}
	if w.sculptor == nil {
		model, err := w.engine.Model()
		if err != nil {
			return nil, err
		}
		w.sculptor = sculpt.New(model.(*vgg.Model).NewNetwork())
	}
	work, original := w.sculptor.Start(photo.FromImage(pixels), w.Options), w.inViews(pixels)
	var last sculpt.Step
	for i, s := range source.stimuli {
		steps := work.Toward(s.shift)
		if s.isSham { // which follows the stimulus that it is the control for
			steps = work.Sham(last)
		}
		last = sculpt.Last(steps)
		found := outcome{last.Reached, last.Similarity, w.inViews(last.Picture)}
		floats.Sub(found.Views[:], original[:])
		recipes[i] = recipe{*last.Edit, found}
	}
	if data, err := binary.Append(nil, binary.LittleEndian, recipes); err == nil && file != "" {
		_ = atomicfile.WriteFile(file, data) // the engine has warned of a cache that cannot be written
	}
	return recipes, nil
}

// recipesFile is where a series is kept for a run that is started again, or "" without a cache.
func (w *worker) recipesFile(source *source) string {
	dir := w.engine.SettingsDir()
	if dir == "" {
		return ""
	}
	key := fmt.Appendln(nil, sculpt.Revision, source.Digest, w.Options)
	for _, s := range source.stimuli {
		key = fmt.Appendln(key, s.shift, s.isSham)
	}
	return filepath.Join(dir, "sculpted", fmt.Sprintf("%x", sha256.Sum256(key)))
}
