package morph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/face/portraits"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/publish/advice"
	"beholder/internal/publish/output"
	"beholder/internal/publish/table"
	"beholder/internal/stats"
)

// Aspect is what a transform changes.
type Aspect string

// The aspects of a face.
const (
	Both   Aspect = "both"
	Shape  Aspect = "shape"
	Colour Aspect = "colour"
)

// mostPercent is well beyond any caricature that still looks like a face.
const mostPercent = 500

var transformHeader = []string{"image", "source", "from", "to", "by", "change", "source_key", provenance.KeyColumn}

// Anchor is one end of a difference: a portrait, or the average of several.
type Anchor struct {
	Name   string
	Images []string
}

// Transforms asks for faces to be moved along the difference between two anchors.
type Transforms struct {
	Pictures
	// With no images, From is each face itself, and To is its symmetrical version.
	From, To Anchor
	By       []float64 // in percent of the difference
	Change   Aspect
}

// Transformed says what a run made.
type Transformed struct {
	Pictures, LeftOut int // the latter are images that have no usable face
	// Changes has a line for each amount, which says how far the faces' measures moved on average.
	Changes []string
}

// Make writes the transforms of some images and their list, whole or not at all.
func (t Transforms) Make(images []string) (made Transformed, err error) {
	if err := cmp.Or(t.check(), t.checkAmounts()); err != nil {
		return made, err
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(images, t.From.Images, t.To.Images))))
	folder, err := output.OpenStimuli(t.Dir, transformCommand, all...)
	if err != nil {
		return made, err
	}
	defer folder.Close()
	set, err := t.Gather(all)
	if err != nil {
		return made, err
	}
	subjects := membersOf(set, images)
	if len(subjects) == 0 {
		return made, set.TooFew(errors.New("none of the portraits to transform can be used"))
	}
	m, err := t.newMover(set)
	if err != nil {
		return made, err
	}

	names, rows := t.plan(stats.Pick(set.Paths, subjects))
	// A change is from the face in the same frame, so that it owes nothing to resampling.
	unchanged, err := portraits.All(m.Run, len(subjects), func(i int) ([]float64, error) {
		d, err := m.move(subjects[i], 0)
		if err != nil {
			return nil, err
		}
		return measure(d, m.pairing), nil
	})
	if err != nil {
		return made, err
	}
	values, changes := make([][]float64, len(names)), make([][]float64, len(names))
	keys, err := m.save(folder, names, func(i int) (drawing, error) {
		subject, amount := i/len(t.By), i%len(t.By)
		d, err := m.move(subjects[subject], t.By[amount])
		if err == nil {
			values[i] = measure(d, m.pairing)
			changes[i] = floats.SubTo(make([]float64, len(values[i])), values[i], unchanged[subject])
		}
		return d, err
	})
	if err != nil {
		return made, err
	}
	header := slices.Concat(transformHeader, measures())
	for _, column := range measures() {
		header = append(header, column+"_change")
	}
	for i, key := range keys {
		rows[i] = append(rows[i], key, values[i], changes[i])
	}
	if _, err := folder.WriteList(TransformList, table.Bytes(header, rows)); err != nil {
		return made, err
	}
	return Transformed{len(names), len(images) - len(subjects), t.summarise(changes)}, folder.Commit()
}

func (t Transforms) summarise(changes [][]float64) (lines []string) {
	for first, by := range t.By {
		var parts []string
		for c, column := range measures() {
			var moved []float64
			for i := first; i < len(changes); i += len(t.By) {
				moved = append(moved, changes[i][c])
			}
			if moved = slices.DeleteFunc(moved, math.IsNaN); len(moved) > 0 {
				parts = append(parts, fmt.Sprintf("%s %+.3g", column, stat.Mean(moved, nil)))
			}
		}
		if by != 0 {
			lines = append(lines, fmt.Sprintf("mean change at %+g%%: %s", by, strings.Join(parts, ", ")))
		}
	}
	return lines
}

func (t Transforms) checkAmounts() error {
	remedy := advice.Remedy{Action: "give percentages", Setting: "by", Value: "-50,50"}
	if len(t.By) == 0 {
		return advice.With(errors.New("nothing says how far to move the faces"), remedy)
	}
	for i, by := range t.By {
		if !(math.Abs(by) <= mostPercent) {
			return advice.With(fmt.Errorf("a transform goes up to %d%% either way, not %v", mostPercent, by), remedy)
		}
		if slices.Contains(t.By[:i], by) {
			return advice.With(fmt.Errorf("%v%% is asked for twice", by), remedy)
		}
	}
	return nil
}

// plan returns the name of each picture, and its row of the list but for its own key.
func (t Transforms) plan(sources []string) (names []string, rows [][]any) {
	var stems []string
	for _, source := range sources {
		stems = append(stems, portraits.Beside(filepath.Base(source), ""))
	}
	from, to, keys := cmp.Or(t.From.Name, "itself"), cmp.Or(t.To.Name, "symmetrical"), batch.Keys(sources)
	for i, stem := range output.SafeNames(stems) {
		for _, by := range t.By {
			// Signs are spelled out, as + means a space in the address of an online experiment's picture.
			sign := []string{"minus", "", "plus"}[1+cmp.Compare(by, 0)]
			name := stem + "_" + sign + strconv.FormatFloat(math.Abs(by), 'f', -1, 64) + ".png"
			names = append(names, name)
			rows = append(rows, []any{name, sources[i], from, to, by, string(t.Change), keys[i]})
		}
	}
	return names, rows
}

// membersOf returns the places of those images that are in a set whose paths are sorted.
func membersOf(set *portraits.Set, images []string) (members []int) {
	for _, image := range images {
		if i, found := slices.BinarySearch(set.Paths, image); found {
			members = append(members, i)
		}
	}
	return members
}
