package portraits

import (
	"slices"

	"beholder/internal/face/facespace"
	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/publish/advice"
	"beholder/internal/sheet"
)

// Build makes a whole space of some images: with colours, labels and held-out coordinates.
func (r Run) Build(images []string, dimensions int, labels Labels) (*facespace.Space, error) {
	var labelled []map[string]string
	var tasks []string
	// This runs before the long work, and again once faces have been left out.
	admit := func(paths []string) (err error) {
		if err := facespace.CheckCount(len(paths), dimensions); err != nil {
			return advice.With(err, advice.Remedy{Action: "choose the size of the space", Setting: "dimensions"})
		}
		labelled, tasks, err = labels.of(paths)
		return err
	}
	if err := admit(images); err != nil {
		return nil, err
	}
	s, err := r.Gather(images)
	if err != nil {
		return nil, err
	}
	appearances := r.measure(s)
	if err := admit(s.Paths); err != nil {
		return nil, err
	}
	space, err := facespace.Fit(s.template, appearances, dimensions)
	if err != nil {
		return nil, err
	}
	space.Automatic, space.Tasks = s.automatic, tasks
	names, keys := sheet.ShortNames(s.Paths), batch.Keys(s.Paths)
	for i := range space.Members {
		member := &space.Members[i]
		member.Name, member.Key, member.Labels = names[i], keys[i], labelled[i]
	}
	return space, r.learnColours(space, s)
}

// measure returns each portrait's appearance, once those that cannot be measured have left the set.
func (r Run) measure(s *Set) []facespace.Appearance {
	appearances, errs := make([]facespace.Appearance, len(s.Paths)), make([]error, len(s.Paths))
	measure := func(i int, picture *photo.Picture) (err error) {
		appearances[i], err = s.template.Measure(picture, s.Shapes[i])
		return err
	}
	for i, err := range r.pictures(s.Paths, measure) {
		errs[i] = err
	}
	s.leaveOut(errs, r)
	return slices.DeleteFunc(appearances, func(a facespace.Appearance) bool { return a == nil })
}

func (r Run) learnColours(space *facespace.Space, s *Set) (err error) {
	textures := make([]facespace.Texture, len(s.Paths))
	//nolint:unparam // pictures takes steps that may fail
	draw := func(i int, picture *photo.Picture) error {
		textures[i] = s.template.Texture(picture, s.Shapes[i])
		return nil
	}
	space.LearnColours(func(yield func(int, facespace.Texture) bool) {
		for i, failure := range r.pictures(s.Paths, draw) {
			if err = failure; err != nil || !yield(i, textures[i]) {
				return
			}
			textures[i] = nil // thousands would not fit in memory
		}
	})
	return err
}
