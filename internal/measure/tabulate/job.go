// Package tabulate measures a list of images and writes a row for each, with their
// maps and activations if those are wanted. It is the work of beholder analyze.
package tabulate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/network"
)

// Job is one run over a list of images.
type Job struct {
	Engine   *batch.Engine
	Paths    []string
	Blocks   block.List
	LongSide int // see batch.Options
	Format   Format
	// Maps and Activations are the folders to save those under, or empty. Each image gets a
	// folder there, which is replaced whole, and whose index.csv names the image and the origin.
	Maps, Activations string
	// Layers are those to save; nil means all.
	Layers []string
	// Names has a different file name for each of the paths: see output.SafeNames.
	Names []string
	// Out is the file that the caller will keep the rows in, if any. Its folder must exist.
	Out string
	// Annotator, if set, adds to each row.
	Annotator Annotator
	// Progress is told of each image. Note is told why one has no row, and what would make the rows hard to compare.
	Progress func(stage string, done, total int)
	Note     func(error)
}

// An Annotator adds something to each image's row that this package does not know of, such as a rating.
type Annotator interface {
	// Header names the columns of Annotation.Cells.
	Header() []string
	// Measure stands in for engine.Measure. It may ask for more than the options do, but not for less.
	Measure(engine *batch.Engine, paths []string, options batch.Options) iter.Seq2[batch.Result, Annotation]
	// Mapper returns a function that is shown one image's activations, and one that then gives more maps to save.
	// Both are nil if there are none.
	Mapper() (func(network.Layer), func(block.Measures) []Map)
}

// An Annotation is what one image gains. In JSON, its fields join the image's.
type Annotation interface {
	Cells() []any
	// Remark follows the image's name in a table of many, and Paragraph ends a table of one.
	Remark() string
	Paragraph() string
}

// Write streams the rows as they are measured, keeping none. A bad image costs
// only its own row, and is counted in failed. It is an error if all are bad.
func (s Job) Write(w io.Writer) (failed int, err error) {
	if s.Annotator == nil {
		s.Annotator = plain{}
	}
	var text bytes.Buffer // not yet written, so that a job that fails from the start writes nothing
	printer := s.start(&text)
	s.Progress("images", 0, len(s.Paths))
	for result, annotation := range s.Annotator.Measure(s.Engine, s.Paths, s.options()) {
		switch {
		case result.Err == nil:
			if err = printer.row(result, annotation); err == nil {
				_, err = text.WriteTo(w)
			}
		case errors.Is(result.Err, batch.ErrWeights) || len(s.Paths) == 1:
			err = result.Err
		default:
			failed++
			s.Note(result.Err)
		}
		if err != nil {
			return failed, err
		}
		s.Progress("images", result.Index+1, len(s.Paths))
	}
	if failed > 0 && failed == len(s.Paths) {
		return failed, fmt.Errorf("none of the %d images could be measured", failed)
	}
	printer.end()
	_, err = text.WriteTo(w)
	return failed, err
}

// Measured lists the blocks that the engine must give. An Annotator may need more.
func (s Job) Measured() block.List {
	if s.saves() {
		return s.Blocks.With(block.Sparsity) // which runs every layer
	}
	return s.Blocks
}

func (s Job) options() batch.Options {
	options := batch.Options{Blocks: s.Measured(), LongSide: s.LongSide, Maps: s.Maps != ""}
	if s.saves() {
		options.Inspect = s.save
	}
	return options
}

// plain is the Annotator, and the Annotation, that adds nothing.
type plain struct{}

func (plain) Header() []string  { return nil }
func (plain) Cells() []any      { return nil }
func (plain) Remark() string    { return "" }
func (plain) Paragraph() string { return "" }

func (plain) Mapper() (func(network.Layer), func(block.Measures) []Map) { return nil, nil }

func (plain) Measure(engine *batch.Engine, paths []string, options batch.Options) iter.Seq2[batch.Result, Annotation] {
	return func(yield func(batch.Result, Annotation) bool) {
		engine.Measure(paths, options)(func(result batch.Result) bool { return yield(result, plain{}) })
	}
}
