package facestudy

import (
	"fmt"
	"math"
	"slices"

	"beholder/internal/papers/design"
	"beholder/internal/papers/predictors"
	"beholder/internal/papers/typicality/empirical"
	"beholder/internal/publish/table"
	"beholder/internal/sheet"
)

// readRatings takes the given sheet, with the space's labels joined to it, or else those labels alone.
func (s run) readRatings() (*sheet.Ratings, error) {
	files, options := s.Request.Ratings, s.Sheet
	options.NotRatings = s.OtherColumns()
	if s.Images != nil {
		return files.Ratings(s.Images, options)
	}
	if files != nil {
		if len(s.members.titles) > 0 && (s.By != "" || s.Group != "" || s.Covariates != nil || options.Where != nil) {
			options.Join = slices.Concat(options.Join, s.members.labels())
		}
		return files.Ratings(s.members.paths, options)
	}
	candidates := []string{"attractiveness", "beauty", "rating"}
	if options.Rating != "" {
		candidates = []string{options.Rating}
	}
	var err error
	if options.Rating, err = s.members.column(candidates...); err != nil {
		return nil, err
	}
	return s.members.labels().Ratings(s.members.paths, options)
}

// withCovariates leaves out the faces that lack one, since nobody can fill in a space's labels.
func (s run) withCovariates(rated *sheet.Ratings) *sheet.Ratings {
	for _, name := range s.Covariates {
		labels, _ := rated.Labels(name) // a column that has no one label a face is refused later, with its cause
		if !slices.Contains(labels, "") {
			continue
		}
		known := rated.Keep(func(face int) bool { return labels[face] != "" })
		const text = "Left out: %d of %d faces, which have no %q."
		s.note(text, len(rated.Images)-len(known.Images), len(rated.Images), name)
		rated = known
	}
	return rated
}

// joinSparsity finds each rated face in the table of sparsity, and leaves out those that it lacks. Files are
// known by their keys where both sides have them, since two sets of photos may well use the same names.
func (s run) joinSparsity(rated *sheet.Ratings) (t predictors.Table, _ *sheet.Ratings, err error) {
	faces, placeOf := s.facesOf(rated), map[string]int{}
	if t.Sheet, err = s.Sparsity.Alone(sheet.Options{}); err != nil {
		return t, nil, err
	}
	by, idOf := table.KeyColumn, func(f *Face) string { return table.Checksum(f.Key) }
	for place, key := range t.KeysOf(t.Images) {
		if key != "" {
			placeOf[table.Checksum(key)] = place
		}
	}
	if len(placeOf) == 0 || slices.ContainsFunc(faces, func(f *Face) bool { return f.Key == "" }) {
		if t.Sheet, err = s.Sparsity.Match(rated.Images, sheet.Options{Folder: s.Sheet.Folder}); err != nil {
			return t, nil, err
		}
		by, idOf, placeOf = "name", func(f *Face) string { return f.path }, design.Places(t.Images)
	}
	measured := rated.Keep(func(face int) bool {
		_, found := placeOf[idOf(faces[face])]
		return found
	})
	if len(measured.Images) == 0 {
		return t, nil, fmt.Errorf("%s: by %s, it has none of the rated faces; it was made from other files", t.File, by)
	} else if missing := len(faces) - len(measured.Images); missing > 0 {
		s.note("Left out: %d of %d faces, whose %s is not in the table of sparsity.", missing, len(faces), by)
	}
	for _, face := range s.facesOf(measured) {
		t.Places = append(t.Places, placeOf[idOf(face)])
	}
	return t, measured, nil
}

// blendColumns are the two parents, the second's share, and the ratings without the task and after it.
var blendColumns = []string{"first", "second", "weight", "no_task", "task"}

func (s run) readBlends() ([]empirical.RatedBlend, error) {
	t, err := s.Request.Blends.Table(sheet.Options{})
	if err != nil {
		return nil, err
	}
	columns, err := t.List(blendColumns...)
	if err != nil {
		return nil, err
	}
	names := slices.Concat(columns[0].All(t.Rows()), columns[1].All(t.Rows()))
	pathOf, err := sheet.MatchNames(t.Name, names, s.members.paths)
	if err != nil {
		return nil, err
	}
	var blends []empirical.RatedBlend
	faceOf := design.Places(s.members.paths)
	for row, origin := range t.Origins {
		var b empirical.RatedBlend
		for i, parent := range []*int{&b.First, &b.Second} {
			name := columns[i].Cell(row)
			face, found := faceOf[pathOf[name]]
			if !found {
				return nil, origin.Errorf("%q names no face of the space", name)
			}
			*parent = face
		}
		for i, number := range []*float64{&b.Weight, &b.NoTask, &b.AfterTask} {
			if *number, err = t.Number(columns[2+i], row); err != nil {
				return nil, err
			}
		}
		if !(b.Weight >= 0 && b.Weight <= 1) {
			return nil, origin.Errorf("the weight must be from 0 to 1, not %q", columns[2].Cell(row))
		}
		if !math.IsNaN(b.NoTask + b.AfterTask) {
			blends = append(blends, b)
		}
	}
	if missing := len(t.Origins) - len(blends); missing > 0 {
		s.note("Left out: %d of %d blends, which lack one of their two ratings.", missing, len(t.Origins))
	}
	return blends, nil
}
