// Package series sculpts image files into a folder of stimuli, with a table of
// what the saved files measure and a contact sheet.
package series

import (
	"cmp"
	"errors"
	"fmt"

	"beholder/internal/compute/room"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/publish/output"
	"beholder/internal/publish/report"
	"beholder/internal/stimuli/sculpt"
)

// Command marks the folder as a result of this package.
const Command = "sculpt"

// The files beside the stimuli.
const (
	TableName   = output.StimulusList
	ContactName = "contact.html"
)

// A picture is a file with its measures.
type picture struct {
	batch.Result
	mean, contrast float64
}

// A source is one of the user's images, and the series made from it.
type source struct {
	picture
	stimuli   []*stimulus
	converted []string // what its stimuli have in place of its own depth and colours
}

// A stimulus is one sculpted picture.
type stimulus struct {
	picture
	outcome
	source *source
	stem   string
	target float64 // the Gini index asked for
	shift  float64 // how far that is from the source's; a sham has the shift that it is the control for
	isSham bool
}

const unreached = "_unreached"

// name is that of the stimulus's file. It owns up to a target that was missed,
// as the file may travel without the table.
func (s *stimulus) name() string {
	if s.Reached {
		return s.stem + ".png"
	}
	return s.stem + unreached + ".png"
}

// moved is how far a stimulus lies from its source in a layer, in standard deviations.
func (s *stimulus) moved(layer int) float64 {
	return (s.Layers[layer].Gini - s.source.Layers[layer].Gini) / sculpt.Spread[layer]
}

// A Job makes a series of each of some images.
type Job struct {
	Plan     // which must have passed its Check
	Engine   *batch.Engine
	Software string // with its version, for the methods paragraph
	Progress func(stage string, done, total int)
	// Note hears of each source that was converted, and of each target that was missed.
	Note func(error)
}

// Write adds to dir whole or not at all. It counts the stimuli, and those of them that fell short of their target.
func (j Job) Write(dir string, paths []string) (made, missed int, err error) {
	if layers := j.Engine.Layers; j.layer() >= len(layers) {
		return 0, 0, fmt.Errorf("these weights end at %s, before %s", layers[len(layers)-1].Name, j.Layer)
	}
	folder, err := output.OpenStimuli(dir, Command, paths...)
	if err != nil {
		return 0, 0, err
	}
	defer folder.Close()
	longSide, sources := min(batch.CommonSize(paths).LongSide, sculpt.LargestSide), make([]*source, len(paths))
	err = j.measure("measuring", paths, longSide, func(r batch.Result) { sources[r.Index] = &source{Result: r} })
	if err != nil {
		return 0, 0, err
	}
	stimuli, names := j.assign(sources), []string{TableName, ContactName}
	for _, s := range stimuli {
		names = append(names, s.stem+".png", s.stem+unreached+".png")
	}
	if err := cmp.Or(j.checkRoom(dir, sources), folder.Check(names...)); err != nil {
		return 0, 0, err
	}
	if err := j.sculptAll(folder, sources); err != nil {
		return 0, 0, err
	}
	if err := j.describe(folder, stimuli, longSide); err != nil {
		return 0, 0, err
	}
	return len(stimuli), j.noteShortfalls(sources), folder.Commit()
}

// measure reports every file that is at fault, so that all can be mended at once.
func (j Job) measure(stage string, paths []string, longSide int, take func(batch.Result)) (err error) {
	options := batch.Options{Blocks: block.List{block.Sparsity, block.Classic}, LongSide: longSide}
	for result := range j.Engine.Measure(paths, options) {
		err = errors.Join(err, result.Err)
		take(result)
		j.Progress(stage, result.Index+1, len(paths))
	}
	return err
}

func (j Job) checkRoom(dir string, sources []*source) error {
	// For each pixel, about: a PNG; and a picture decoded, copied, painted and encoded.
	const diskBytes, memoryBytes = 2, 16
	var all, largest int64
	for _, s := range sources {
		if file, err := s.open(); err == nil {
			width, height := file.Size()
			all, largest = all+int64(width)*int64(height), max(largest, int64(width)*int64(height))
		}
	}
	return errors.Join(
		room.CheckDisk(dir, diskBytes*all*int64(len(sources[0].stimuli))),
		room.CheckMemory(memoryBytes*min(all, largest*int64(j.Engine.Jobs))),
	)
}

// describe measures the saved files, as any other program would, and adds the table and the contact sheet.
func (j Job) describe(folder *output.Folder, stimuli []*stimulus, longSide int) error {
	paths := make([]string, len(stimuli))
	for i, s := range stimuli {
		paths[i] = folder.Staged(s.name())
	}
	err := j.measure("measuring the stimuli", paths, longSide, func(r batch.Result) { stimuli[r.Index].Result = r })
	if err != nil {
		return err
	}
	list, err := folder.WriteList(TableName, j.table(stimuli))
	if err != nil {
		return err
	}
	sheet, err := contactSheet(recordsOf(list), j.Software).Page()
	if err != nil {
		return err
	}
	return folder.Write(ContactName, sheet)
}

func (j Job) noteShortfalls(sources []*source) (missed int) {
	for _, source := range sources {
		if source.converted != nil {
			j.Note(fmt.Errorf("%s: its stimuli were converted to %s", source.Path, report.And(source.converted)))
		}
		for _, s := range source.stimuli {
			if s.Reached {
				continue
			}
			target := fmt.Sprintf("a shift of %+.2f SD", s.shift)
			if s.isSham {
				target = "the sham for " + target
			}
			moved := s.moved(j.layer())
			j.Note(fmt.Errorf("%s: %s was not reached; %s moved %+.2f", source.Path, target, s.name(), moved))
			missed++
		}
	}
	return missed
}
