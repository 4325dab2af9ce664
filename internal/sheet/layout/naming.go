package layout

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
	"beholder/internal/sheet/names"
	"beholder/internal/sheet/option"
)

// Naming is a column that names images.
type Naming struct {
	*grid.Column
	names.Matches
	Of        func(row int) names.Found
	Err       error // that stands in the way of using it
	IsCarried bool
}

// Image returns the place in Paths of a row's image, or names.None.
func (n *Naming) Image(row int) int { return n.Of(row).Image }

// Named keeps the rows in which the column names an image.
func (n *Naming) Named(rows []int) []int { return Named([]*Naming{n}, rows) }

// Named keeps the rows in which any of the columns names an image.
func Named(namings []*Naming, rows []int) []int {
	return cell.Filter(rows, func(row int) bool {
		return slices.ContainsFunc(namings, func(n *Naming) bool { return n.Image(row) != names.None })
	})
}

// Unmatched lists the names in some rows that are of no image.
func Unmatched(namings []*Naming, rows []int) (texts []string) {
	for _, n := range namings {
		others := cell.Filter(rows, func(row int) bool { return n.Image(row) == names.None && !n.IsCarried })
		texts = append(texts, n.Values(others, len(others))...)
	}
	return cell.Filter(cell.Distinct(texts), func(text string) bool {
		return cell.HasExtension(text) || text[0] != '<' && !cell.SummaryLabel(text)
	})
}

// Naming matches a column to the images.
func (t *Table) Naming(c *grid.Column) *Naming {
	n := &Naming{Column: c, Matches: t.MatchAll(c.All(t.Rows()))}
	of, err := n.Resolve(false)
	if n.Of = grid.Map(c, of); err != nil {
		n.Err = t.Errorf("%w", err)
	}
	return n
}

// findNames tries the columns against the images. Numbers are the last resort: with the
// wrong folder, row numbers or ratings would match where the names do not.
func (t *Table) findNames() error {
	if err := t.describe(); err != nil {
		return err
	}
	rows, o := t.Rows(), t.Options
	asked, err := t.List(cell.Filter([]string{cmp.Or(strings.Join(o.Pair, ","), o.ImageColumn)}, cell.IsGiven)...)
	if err != nil {
		return err
	}
	var files, titled, text, numbers []*grid.Column
	for _, c := range t.Columns {
		switch isNumeric := c.Mostly(rows, cell.IsNumber); {
		case c.IsEmpty() || slices.Contains(asked, c) || t.IsFromFile(c) || c.HoldsLists():
		case isNumeric && strings.EqualFold(c.Title, o.Rating), o.Rater != "" && strings.EqualFold(c.Title, o.Rater):
		case !isNumeric && slices.ContainsFunc(c.Texts, cell.HasExtension):
			files = append(files, c)
		case c.Is(cell.RaterTitle):
		case c.Is(cell.ImageTitle):
			titled = append(titled, c)
		case !isNumeric:
			text = append(text, c)
		case c.Is(cell.IDTitle) || !c.Is(cell.IsBookkeeping) && !c.Is(cell.RatingTitle):
			numbers = append(numbers, c)
		}
	}
	most := 0
	try := func(columns []*grid.Column, passes func(*Naming) bool) {
		for _, c := range columns {
			if n := t.Naming(c); n.Evidence > 0 && (passes == nil || passes(n)) {
				t.Namings, most = append(t.Namings, n), max(most, n.Images)
			}
		}
	}
	if try(asked, nil); len(t.Namings) < len(asked) {
		t.Namings = nil
		return t.noMatch(asked)
	}
	hasFiles := grid.Holding(files, rows, cell.HasExtension) != nil
	t.Asked, t.numbers = slices.Clone(t.Namings), numbers
	if try(slices.Concat(files, titled), func(n *Naming) bool { return !n.Numbers || !hasFiles }); !hasFiles ||
		2*most <= len(t.Paths) {
		try(text, nil)
	}
	if !hasFiles && titled == nil && most < 2 && numbers != nil {
		// Identifiers come first, or straight after the row numbers. Unlike ages
		// or seconds, they name nearly every image, or nearly each names one.
		if len(numbers) < 3 || !numbers[0].CountsRows(rows) {
			numbers = numbers[:1]
		}
		try(numbers[:min(len(numbers), 2)], func(n *Naming) bool {
			return 20*n.Images >= 19*len(t.Paths) || 20*n.Matched >= 19*len(rows)
		})
	}
	if t.Namings == nil {
		return t.noMatch(slices.Concat(files, titled))
	}
	return nil
}

// describe takes the column beholder_task, which "beholder experiment" saves, for the options that describe its files.
func (t *Table) describe() error {
	for _, c := range t.Called("beholder_task") {
		tasks, o := c.Values(t.Rows(), 2), &t.Options
		if len(tasks) > 1 {
			return t.Errorf("the files are of different tasks, %s; read each task's alone", cell.List(tasks...))
		} else if slices.Contains(tasks, "choice") && len(o.Pair) == 0 && o.ImageColumn == "" {
			o.Pair = []string{"left", "right"}
		}
		o.Rating, o.Rater = cmp.Or(o.Rating, strings.Join(tasks, "")), cmp.Or(o.Rater, "participant")
	}
	return nil
}

// noMatch says why no column names an image, and shows the likeliest.
func (t *Table) noMatch(likely []*grid.Column) error {
	if len(t.Origins) == 0 {
		return t.Errorf("the sheet has a header and no rows below it")
	}
	rows, examples := t.Rows(), t.Row(len(t.Origins)/2)
	if likely != nil {
		examples = likely[0].Values(rows, 3)
	}
	err := t.Errorf("no name in the sheet matches an image: it has cells such as %s, and the images have names "+
		"such as %s%s", cell.List(examples...), t.Example(examples), cell.EncodingHint(examples...))
	// A column that was not trusted is offered only if choosing it would work.
	others := cell.Filter(t.Columns, func(c *grid.Column) bool { return t.MatchAll(c.Levels(rows, 1000)).Images > 1 })
	if others == nil || slices.ContainsFunc(examples, cell.HasExtension) {
		return err
	}
	remedies := []advice.Remedy{option.Choose("if one of these columns names them, choose it", option.ImageColumn,
		t.Table, others, rows)}
	if sides := t.sides(others); sides != nil {
		remedies = slices.Insert(remedies, 0, t.AsPair(sides[0], sides[1]))
	}
	return advice.With(err, remedies...)
}

// sides returns two columns that name about as many images as any, and never the same one in a row, or nil.
func (t *Table) sides(columns []*grid.Column) []*grid.Column {
	rows, images := t.Rows(), map[*grid.Column]int{}
	for _, c := range columns {
		images[c] = t.MatchAll(c.Levels(rows, 1000)).Images
	}
	most := slices.Max(slices.Collect(maps.Values(images)))
	columns = cell.Filter(columns, func(c *grid.Column) bool { return 2*images[c] > most && !c.Is(cell.IsBookkeeping) })
	for i, a := range columns {
		for _, b := range columns[:i] {
			if !slices.ContainsFunc(rows, func(row int) bool {
				return a.Code(row) != 0 && a.Cell(row) == b.Cell(row)
			}) {
				return []*grid.Column{b, a}
			}
		}
	}
	return nil
}

// AsPair is the remedy of reading two columns as the sides of a choice.
func (t *Table) AsPair(a, b *grid.Column) advice.Remedy {
	if slices.Index(t.Columns, a) > slices.Index(t.Columns, b) {
		a, b = b, a
	}
	return option.Remedy("if people chose between them, say so", option.Pair, t.NameOf(a)+","+t.NameOf(b))
}

// Chosen returns the columns that were asked for, or else the one that names the most images in some rows.
func (t *Table) Chosen(rows []int) []*Naming {
	if t.Asked != nil {
		return t.Asked
	} else if len(t.Namings) == 1 {
		return t.Namings
	}
	evidence := map[*Naming]float64{}
	for _, n := range t.Namings {
		images := map[int]bool{names.None: true}
		for _, row := range rows {
			images[n.Image(row)] = true
		}
		if evidence[n] = float64(n.Evidence*(len(images)-1)) / float64(n.Images); n.Is(cell.ImageTitle) {
			evidence[n] += 1e-6 // wins a tie
		}
	}
	return []*Naming{slices.MaxFunc(t.Namings, func(a, b *Naming) int { return cmp.Compare(evidence[a], evidence[b]) })}
}

// Carried gives each image the rows after its own as well, as far as most trials reach.
func (t *Table) Carried(n *Naming) *Naming {
	named, trialsOf, reach := n.Named(t.Rows()), map[int]int{}, 0
	for i := 1; i < len(named); i++ {
		length := named[i] - named[i-1]
		if trialsOf[length]++; length > 1 && trialsOf[length] > trialsOf[reach] {
			reach = length
		}
	}
	from, carried := t.Rows(), *n
	for _, start := range named {
		for row := start + 1; row < min(start+reach, len(from)) && t.Origins[row].Source == t.Origins[start].Source &&
			n.Image(row) == names.None && !cell.HasExtension(n.Cell(row)); row++ {
			from[row] = start
		}
	}
	carried.IsCarried, carried.Of = true, func(row int) names.Found { return n.Of(from[row]) }
	return &carried
}

// Partner returns a column that shows another image than n in nearly all of some rows, and is not excused, or nil.
// Where the names are numbers, any column of numbers that all name images may be one.
func (t *Table) Partner(n *Naming, rows []int, isExcused func(*Naming) bool) *Naming {
	const mostNumbers = 20
	others, rows := slices.Clone(t.Namings), n.Named(rows)
	for i := 0; i < min(len(t.numbers), mostNumbers) && n.Numbers; i++ {
		if other := t.Naming(t.numbers[i]); 2*other.Images > n.Images && len(other.Named(rows)) == len(rows) &&
			!other.CountsRows(t.Rows()) {
			others = append(others, other)
		}
	}
	for _, other := range others {
		both := other.Named(rows)
		differing := cell.Filter(both, func(row int) bool { return n.Image(row) != other.Image(row) })
		if other.Images > 1 && 4*len(differing) > 3*len(both) && 2*len(both) > len(rows) && !isExcused(other) {
			return other
		}
	}
	return nil
}
