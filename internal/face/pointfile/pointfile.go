// Package pointfile reads landmarks that other programs have placed, and writes them for WebMorph.
package pointfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"beholder/internal/face/landmark"
)

// Extensions lists the kinds of file that hold one face's points, in the order
// in which they are looked for beside an image.
var Extensions = []string{".tem", ".pts", ".csv"}

const (
	leastPoints    = 3
	mostCoordinate = 1e6
)

// Read returns the points in a file of one face, whose name gives its kind.
// Errors name the file.
func Read(file string, data []byte) (shape landmark.Shape, err error) {
	switch extension := strings.ToLower(filepath.Ext(file)); {
	case extension == ".csv":
		return readColumns(file, data)
	case extension != ".pts":
		shape, _, err = readTem(lines(decode(data)))
	case len(data) > 4 && len(data) == 4+8*int(binary.LittleEndian.Uint32(data)):
		shape, err = readBinaryPTS(data[4:])
	default:
		shape, err = readPTS(lines(decode(data)))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return shape, nil
}

// decode reads UTF-8, or UTF-16 that is marked as such. Other bytes become U+FFFD, so it cannot fail.
func decode(data []byte) string {
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	return text
}

func lines(text string) []string {
	var kept []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

// readTem reads WebMorph's and Psychomorph's format: a count, the points, and then how to join them.
func readTem(lines []string) (shape landmark.Shape, joins []string, err error) {
	lines = slices.DeleteFunc(lines, func(line string) bool { return line[0] == '#' })
	if len(lines) == 0 {
		return nil, nil, errors.New("the file is empty")
	}
	count, err := strconv.Atoi(lines[0])
	if err != nil {
		return nil, nil, fmt.Errorf("a .tem file starts with its number of points, not %.40q", lines[0])
	}
	// The lists that follow start with a number alone on its line.
	end := 1
	for end < len(lines) && !isWhole(lines[end]) {
		end++
	}
	shape, err = parsePoints(lines[1:end], count)
	return shape, lines[end:], cmp.Or(err, check(shape))
}

// Tem returns a WebMorph .tem file. Its points are joined as in the template, a .tem file of the same
// scheme. Without one, they are joined if their scheme is known.
func Tem(shape landmark.Shape, template []byte) []byte {
	text := fmt.Appendln(nil, len(shape))
	for _, p := range shape {
		text = fmt.Appendf(text, "%.3f\t%.3f\n", p.X, p.Y)
	}
	if like, joins, _ := readTem(lines(decode(template))); len(like) == len(shape) && len(joins) > 1 {
		return fmt.Appendln(text, strings.Join(joins, "\n"))
	}
	outlines := shape.Outlines()
	text = fmt.Appendln(text, len(outlines))
	for _, points := range outlines { // 0 is an open line; a loop repeats its first point, as in WebMorph's own
		text = fmt.Appendf(text, "0\n%d\n%s\n", len(points), strings.Trim(fmt.Sprint(points), "[]"))
	}
	return text
}

func isWhole(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// readPTS reads the iBUG format: "n_points: 68", then the points within
// braces. It comes from MATLAB, so the first pixel is at (1, 1).
func readPTS(lines []string) (landmark.Shape, error) {
	count := -1
	for i, line := range lines {
		if value, found := strings.CutPrefix(line, "n_points:"); found {
			count, _ = strconv.Atoi(strings.TrimSpace(value))
		}
		if line == "{" && count >= 0 {
			if lines[len(lines)-1] != "}" {
				return nil, errors.New("the file is cut short: it does not end in }")
			}
			shape, err := parsePoints(lines[i+1:len(lines)-1], count)
			return landmark.Shift(landmark.Point{X: -1, Y: -1}).Shape(shape), cmp.Or(err, check(shape))
		}
	}
	return nil, errors.New(`a .pts file is either text, with an "n_points:" line and then its points within braces, ` +
		"or binary, as SCUT-FBP5500's are; this one is neither, or is cut short")
}

// readBinaryPTS reads what follows the count in SCUT-FBP5500's files: each x and y as a float32.
func readBinaryPTS(data []byte) (shape landmark.Shape, err error) {
	number := func(bytes []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(bytes))) }
	for point := range slices.Chunk(data, 8) {
		shape = append(shape, landmark.Point{X: number(point), Y: number(point[4:])})
	}
	return shape, check(shape)
}

func parsePoints(lines []string, count int) (landmark.Shape, error) {
	shape := make(landmark.Shape, len(lines))
	for i, line := range lines {
		fields := strings.Fields(line)
		if len(fields) != 2 {
			return nil, fmt.Errorf("point %d is missing: %.40q is not an x and a y", i+1, line)
		}
		shape[i] = landmark.Point{X: coordinate(fields[0]), Y: coordinate(fields[1])}
	}
	if len(shape) != count {
		return nil, fmt.Errorf("it announces %d points and lists %d", count, len(shape))
	}
	return shape, nil
}

// coordinate returns NaN for what is not a number. Spaces separate x from y, so
// a comma can only be a decimal mark.
func coordinate(text string) float64 {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func check(shape landmark.Shape) error {
	if len(shape) < leastPoints || len(shape) > landmark.MostPoints {
		return fmt.Errorf("it has %d points; a face needs %d to %d", len(shape), leastPoints, landmark.MostPoints)
	}
	for i, p := range shape {
		// Landmark tools mark a point that was never placed as (0, 0) or (-1, -1).
		placeholder := p.X == p.Y && (p.X == 0 || p.X == -1)
		if placeholder || !(math.Abs(p.X) < mostCoordinate && math.Abs(p.Y) < mostCoordinate) {
			return fmt.Errorf("point %d is missing", i+1)
		}
	}
	if shape.Radius() < 2 {
		return errors.New("its points all lie within a few pixels; give them in pixels, " +
			"not as fractions of the picture")
	}
	return nil
}
