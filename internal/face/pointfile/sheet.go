package pointfile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/face/landmark"
	"beholder/internal/sheet"
	"beholder/internal/sheet/grid"
)

// readColumns reads one face from a sheet with a row a point, in columns x and y,
// or with all its points in one row, as OpenFace writes them.
func readColumns(file string, data []byte) (landmark.Shape, error) {
	table, err := sheet.One(file, data).Table(sheet.Options{})
	if err != nil {
		return nil, err
	}
	pairs := pointTitles(grid.Titles(table.Columns))
	if len(pairs) < leastPoints {
		pairs = []pair{{"x", "y"}}
	} else if len(table.Origins) > 1 {
		return nil, fmt.Errorf("%s: it has the points of %d faces or frames; keep one row", file, len(table.Origins))
	}
	var shape landmark.Shape
	for _, titles := range pairs {
		x, errX := table.Column(titles.x)
		y, errY := table.Column(titles.y)
		if errX != nil || errY != nil {
			const text = "%s: the points of one face go in columns titled x and y, or x_0, y_0 and so on"
			return nil, fmt.Errorf(text, file)
		}
		for row := range table.Origins {
			var p landmark.Point
			p.X, errX = table.Number(x, row)
			p.Y, errY = table.Number(y, row)
			if err := cmp.Or(errX, errY); err != nil {
				return nil, err
			}
			shape = append(shape, p)
		}
	}
	if err := check(shape); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return shape, nil
}

// pair is the titles of one point's columns.
type pair struct{ x, y string }

var (
	// xTitle is x1, x_0 or part_0_x, cut before and after its x.
	xTitle = regexp.MustCompile(`^(?:()([xX])([ _.]?\d+)|(\D*\d+[ _.]?)([xX])())$`)
	digits = regexp.MustCompile(`\d+`)
)

func numberIn(text string) int {
	n, _ := strconv.Atoi(digits.FindString(text))
	return n
}

// pointTitles returns the longest run of titles that differ only in their number, in the order of those
// numbers. Of two as long it is the first: OpenFace has x_0 in pixels and then X_0 in millimetres.
func pointTitles(header []string) []pair {
	runs := map[string][]pair{}
	longest := ""
	for _, title := range header {
		parts := xTitle.FindStringSubmatch(title)
		if parts == nil {
			continue
		}
		before, x, after := parts[1]+parts[4], parts[2]+parts[5], parts[3]+parts[6]
		run, y := digits.ReplaceAllString(title, "#"), strings.NewReplacer("x", "y", "X", "Y").Replace(x)
		if runs[run] = append(runs[run], pair{title, before + y + after}); len(runs[run]) > len(runs[longest]) {
			longest = run
		}
	}
	slices.SortStableFunc(runs[longest], func(a, b pair) int { return cmp.Compare(numberIn(a.x), numberIn(b.x)) })
	return runs[longest]
}

// readSheet reads a sheet with a row an image and two columns a point.
func readSheet(file string, data []byte, images []string) (map[string]Points, error) {
	s, err := sheet.One(file, data).Match(images, sheet.Options{})
	if err != nil {
		return nil, err
	}
	shapes := make([]landmark.Shape, len(s.Images))
	for _, titles := range pointTitles(s.Header) {
		// Labels refuses an image with two rows that differ, whose mean would be no face.
		_, errRows := s.Labels(titles.x)
		xs, errX := s.Numbers(titles.x)
		ys, errY := s.Numbers(titles.y)
		if err := cmp.Or(errRows, errX, errY); err != nil {
			return nil, err
		}
		for i := range shapes {
			shapes[i] = append(shapes[i], landmark.Point{X: xs[i], Y: ys[i]})
		}
	}
	byPath := map[string]Points{}
	for i, shape := range shapes {
		if !slices.ContainsFunc(shape, func(p landmark.Point) bool { return !math.IsNaN(p.X) }) {
			continue
		}
		if err := check(shape); err != nil {
			return nil, fmt.Errorf("%s, the row of %s: %w", file, s.Images[i], err)
		}
		byPath[s.Images[i]] = Points{Shape: shape}
	}
	if len(byPath) == 0 {
		const text = "%s: it has no points; give each image a row, with columns x1, y1, x2, y2 and so on"
		return nil, fmt.Errorf(text, file)
	}
	return byPath, nil
}
