package layout

import (
	"maps"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
)

// Slot stands for the number in the titles of trials that share a row, as in a batch of MTurk: img#, answer#.
const Slot = "#"

// family is the columns whose titles differ only in one number, by that number.
type family map[string]*grid.Column

// patterns returns a title with Slot for each of its numbers in turn, and those numbers.
func patterns(title string) (found, numbers []string) {
	for _, at := range anyNumber.FindAllStringIndex(title, -1) {
		found, numbers = append(found, title[:at[0]]+Slot+title[at[1]:]),
			append(numbers, strings.TrimLeft(title[at[0]:at[1]], "0"))
	}
	return found, numbers
}

// DifferInNumber tells whether titles are the same but for their numbers.
func DifferInNumber(titles []string) bool {
	return !slices.ContainsFunc(titles, func(title string) bool {
		return anyNumber.ReplaceAllString(title, Slot) != anyNumber.ReplaceAllString(titles[0], Slot)
	})
}

// batch returns the families that are numbered as one is, itself included, by their patterns.
func (t *Table) batch(pattern string) map[string]family {
	families := map[string]family{}
	for _, c := range t.Columns {
		found, numbers := patterns(c.Title)
		for i, one := range found {
			if families[one] == nil {
				families[one] = family{}
			}
			families[one][numbers[i]] = c
		}
	}
	own := families[pattern]
	maps.DeleteFunc(families, func(_ string, other family) bool {
		return !maps.EqualFunc(own, other, func(_, _ *grid.Column) bool { return true })
	})
	return families
}

// Batch returns the pattern under which a column of names is one of several trials with answers of their own, and
// how many these are.
func (t *Table) Batch(n *Naming) (pattern string, trials int) {
	found, _ := patterns(n.Title)
	for _, one := range found {
		families := t.batch(one)
		for _, other := range families {
			isNames := slices.ContainsFunc(t.Namings, func(n *Naming) bool {
				return slices.Contains(slices.Collect(maps.Values(other)), n.Column)
			})
			if !isNames && len(other) > max(trials, 1) {
				pattern, trials = one, len(other)
			}
		}
	}
	return pattern, trials
}

// unbatch gives each of a row's trials a row of its own, if the options name the images by a pattern.
func (t *Table) unbatch() (err error) {
	pattern, _, _ := strings.Cut(strings.Join(append(slices.Clip(t.Options.Pair), t.Options.ImageColumn), ","), ",")
	if !strings.Contains(pattern, Slot) || t.Called(pattern) != nil {
		return nil
	}
	families, inFamily := t.batch(pattern), map[*grid.Column]bool{}
	var trials []*grid.Table
	for _, number := range slices.Sorted(maps.Keys(families[pattern])) {
		one := &grid.Table{Name: t.Name, Source: t.Source, Origins: t.Origins}
		for _, title := range slices.Sorted(maps.Keys(families)) {
			c := *families[title][number]
			c.Title, c.Aliases, inFamily[families[title][number]] = title, nil, true
			one.Columns = append(one.Columns, &c)
		}
		trials = append(trials, one)
	}
	for _, one := range trials {
		one.Columns = append(cell.Filter(t.Columns, func(c *grid.Column) bool { return !inFamily[c] }), one.Columns...)
	}
	if trials != nil {
		t.Table, err = grid.Stack(t.Name, trials)
	}
	return err
}
