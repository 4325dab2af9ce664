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

// Each is one pass: it works on some items on several cores, and yields their results in order.
func Each[T any](r Run, count int, work func(item int) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		errs := make([]error, count)
		try := func(i int) (result T) {
			result, errs[i] = work(i)
			return result
		}
		for i, result := range batch.InOrder(count, r.Jobs, func() func(int) T { return try }) {
			if r.Step != nil {
				r.Step(i+1, count)
			}
			if !yield(result, errs[i]) {
				return
			}
		}
	}
}

// All collects a pass's results, and stops at the first error.
func All[T any](r Run, count int, work func(item int) (T, error)) (results []T, err error) {
	for result, err := range Each(r, count, work) {
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// pictures is Each for image files, which it decodes. Errors name the file.
func pictures[T any](r Run, paths []string, use func(int, *photo.Picture) (T, error)) iter.Seq2[T, error] {
	return Each(r, len(paths), func(i int) (result T, err error) {
		err = batch.Use(paths[i], func(picture *photo.Picture) (err error) {
			result, err = use(i, picture)
			return err
		})
		return result, err
	})
}
