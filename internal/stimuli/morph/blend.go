package morph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"beholder/internal/face/landmark"
	"beholder/internal/face/portraits"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/publish/advice"
	"beholder/internal/publish/output"
	"beholder/internal/publish/table"
)

const mostBlends = 999

var blendHeader = []string{"blend", "image", "weight", "blend_key", provenance.KeyColumn}

// Blends asks for a morph series between two portraits, or for averages of more.
type Blends struct {
	Pictures
	Steps int // in a series, the parents included
	// Sizes asks for averages of so many portraits, Draws times each. With none,
	// more than two portraits give the average of all.
	Sizes []int
	Draws int
	Seed  uint64
}

// recipe is one blend: which portraits of a set, and how much of each.
type recipe struct {
	name    string
	members []int
	weights []float64
}

// Make writes the blends of some images and their list, whole or not at all, and counts them.
func (b Blends) Make(images []string) (int, error) {
	if len(images) < 2 {
		return 0, fmt.Errorf("a blend needs at least two portraits, and has %d", len(images))
	}
	err := cmp.Or(inRange("steps", b.Steps, 2, mostBlends), inRange("draws", b.Draws, 1, mostBlends), b.check())
	if err != nil {
		return 0, err
	}
	folder, err := output.OpenFolder(b.Dir, blendCommand, images...)
	if err != nil {
		return 0, err
	}
	defer folder.Close()
	set, err := b.Gather(images)
	if err != nil {
		return 0, err
	}
	recipes, err := b.recipes(len(images), set)
	if err != nil {
		return 0, err
	}
	s, err := newStudio(set, landmark.Procrustes(set.Shapes), b.Pictures)
	if err != nil {
		return 0, err
	}
	if len(recipes) > 1 {
		s.keepPortraits()
	}
	var names []string
	for _, r := range recipes {
		names = append(names, r.name)
	}
	blend := func(i int) (drawing, error) { return s.blend(recipes[i].members, recipes[i].weights) }
	blendKeys, err := s.save(folder, names, blend)
	if err != nil {
		return 0, err
	}
	var rows [][]any
	keys := batch.Keys(set.Paths)
	for i, r := range recipes {
		for j, member := range r.members {
			rows = append(rows, []any{r.name, set.Paths[member], r.weights[j], blendKeys[i], keys[member]})
		}
	}
	if err := folder.Write(BlendList, table.Bytes(blendHeader, rows)); err != nil {
		return 0, err
	}
	return len(recipes), folder.Commit()
}

func (b Blends) recipes(given int, set *portraits.Set) (recipes []recipe, err error) {
	usable, sizes := len(set.Paths), slices.Compact(slices.Sorted(slices.Values(b.Sizes)))
	switch {
	case usable < 2:
		return nil, set.TooFew(errors.New("a blend needs at least two usable portraits"))
	case len(sizes) == 0 && given == 2:
		return series(b.Steps), nil
	case len(sizes) == 0:
		sizes = []int{usable}
	}
	for _, size := range sizes {
		if size < 1 || size > usable {
			err := fmt.Errorf("an average of %d was asked for, and there are %d usable portraits", size, usable)
			return nil, advice.With(err, advice.Remedy{Action: "choose another size", Setting: "average"})
		}
		recipes = append(recipes, averages(usable, size, b.Draws, rand.New(rand.NewPCG(b.Seed, uint64(size))))...)
	}
	return recipes, nil
}

// series returns evenly spaced blends from a set's first portrait to its second, both included.
func series(steps int) []recipe {
	recipes := make([]recipe, steps)
	for i := range recipes {
		share := float64(i) / float64(steps-1)
		recipes[i] = recipe{fmt.Sprintf("morph-%03d.png", i), []int{0, 1}, []float64{1 - share, share}}
	}
	return recipes
}

// averages returns even blends, each of size portraits drawn from count. No two are of the same portraits, so
// there may be fewer than draws.
func averages(count, size, draws int, random *rand.Rand) []recipe {
	possible := math.Round(combin.GeneralizedBinomial(float64(count), float64(size)))
	var recipes []recipe
	for float64(len(recipes)) < min(float64(draws), possible) {
		members := slices.Sorted(slices.Values(random.Perm(count)[:size]))
		if !slices.ContainsFunc(recipes, func(r recipe) bool { return slices.Equal(r.members, members) }) {
			name := fmt.Sprintf("average-of-%d-%03d.png", size, len(recipes)+1)
			recipes = append(recipes, recipe{name, members, evenWeights(size)})
		}
	}
	return recipes
}
