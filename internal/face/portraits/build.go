package portraits

import (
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
	texture := func(i int, picture *photo.Picture) (facespace.Texture, error) {
		return space.Texture(picture, s.Shapes[i]), nil
	}
	return space, space.LearnColours(pictures(r, s.Paths, texture))
}

// measure returns each portrait's appearance, once those that cannot be measured have left the set.
func (r Run) measure(s *Set) (appearances []facespace.Appearance) {
	measure := func(i int, picture *photo.Picture) (facespace.Appearance, error) {
		return s.template.Measure(picture, s.Shapes[i])
	}
	var errs []error
	for appearance, err := range pictures(r, s.Paths, measure) {
		if errs = append(errs, err); err == nil {
			appearances = append(appearances, appearance)
		}
	}
	s.leaveOut(errs, r)
	return appearances
}
