// Package portraits takes folders of photos to face spaces and scores: it finds
// each photo's points, and works through them on all cores.
package portraits

import (
	"iter"

	"beholder/internal/measure/batch"
	"beholder/internal/photo"
)

// Run says how to work through portraits.
type Run struct {
	// Landmarks is the source of their points: Automatic, Files, the name of one file for all, or "" to choose.
	Landmarks string
	Jobs      int
	// Step, if set, is called once for each item of each pass.
	Step func(done, total int)
	// LeftOut is told of each image that has no usable face. The error names it.
	LeftOut func(error)
}

// Each is one pass: it works on some items on several cores, and yields their errors in order.
func (r Run) Each(count int, work func(item int) error) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for i, err := range batch.InOrder(count, r.Jobs, func() func(int) error { return work }) {
			if r.Step != nil {
				r.Step(i+1, count)
			}
			if !yield(i, err) {
				return
			}
		}
	}
}

// All is Each until the first error.
func (r Run) All(count int, work func(item int) error) error {
	for _, err := range r.Each(count, work) {
		if err != nil {
			return err
		}
	}
	return nil
}

// pictures is Each for image files, which it decodes. Errors name the file.
func (r Run) pictures(paths []string, use func(int, *photo.Picture) error) iter.Seq2[int, error] {
	return r.Each(len(paths), func(i int) error {
		return batch.Use(paths[i], func(picture *photo.Picture) error { return use(i, picture) })
	})
}
