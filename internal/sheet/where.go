package sheet

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
	"beholder/internal/sheet/grid"
)

// listed returns the cells that a list of values means. Identifiers are text, so 1 means 01 only if no cell
// is 1 and no other could be meant. A value that no cell has is taken to be mistyped.
func listed(values string, c *grid.Column, cells []string) (map[string]bool, error) {
	isListed, byKey := map[string]bool{}, map[string][]string{}
	for _, text := range cells {
		byKey[cell.Key(text)] = append(byKey[cell.Key(text)], text)
	}
	for items := strings.Split(values, ","); len(items) > 0; {
		// A value may itself hold commas.
		n := len(items)
		for n > 1 && byKey[cell.Key(strings.TrimSpace(strings.Join(items[:n], ",")))] == nil {
			n = min(n-1, 20)
		}
		value := strings.TrimSpace(strings.Join(items[:n], ","))
		meant := byKey[cell.Key(value)]
		if meant == nil || value == "" {
			meant = cell.Filter(cells, func(text string) bool { return cell.SameValue(text, value) })
		}
		if value != "" && (meant == nil || cell.Key(meant[0]) != cell.Key(meant[len(meant)-1])) {
			return nil, fmt.Errorf("no row has %q in column %q, only %s%s", value, c.Title, cell.List(cells...),
				cell.EncodingHint(cells...))
		}
		for _, text := range meant {
			isListed[text] = true
		}
		items = items[n:]
	}
	return isListed, nil
}

// keepWhere applies each condition to the sheet that has its column. An image
// that a joined sheet loses by it, or never had, is not kept.
func (s *Sheet) keepWhere(conditions []string) (isKept func(id int) bool, err error) {
	met := map[*part][]string{}
	for _, condition := range conditions {
		name, values, found := strings.Cut(condition, "=")
		name, negated := strings.CutSuffix(name, "!")
		if !found || strings.TrimSpace(name) == "" || strings.ContainsAny(name[len(name)-1:], "<>") ||
			strings.HasPrefix(values, "=") {
			return nil, fmt.Errorf("a condition is written COLUMN=A, COLUMN=A,B or COLUMN!=A, and not %q", condition)
		}
		p, c, err := s.column(name)
		if err == nil && p != s.parts[0] {
			err = p.checkNoContradiction(c)
		}
		if err != nil {
			return nil, err
		}
		isListed, err := listed(values, c, c.All(p.Rows()))
		if err != nil {
			return nil, p.Errorf("%w", err)
		}
		p.rows = c.Where(p.rows, func(text string) bool { return isListed[text] != negated })
		if met[p] = append(met[p], condition); p.rows == nil {
			return nil, p.Errorf("no row meets %s", strings.Join(met[p], " and "))
		}
		if p.settled.Filtered = append(p.settled.Filtered, c); !negated {
			p.settled.Accepted = append(p.settled.Accepted, c)
		}
	}
	for p, own := range met {
		p.Note("Rows that meet %s: %d of %d.", strings.Join(own, " and "), len(p.rows), len(p.Origins))
		p.assign(p.Chosen(p.rows))
	}
	return func(id int) bool {
		return !slices.ContainsFunc(s.parts[1:], func(p *part) bool { return met[p] != nil && p.rowsOf[id] == nil })
	}, nil
}
