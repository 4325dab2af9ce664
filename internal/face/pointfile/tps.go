package pointfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/face/landmark"
)

// readTPS reads tpsDig's format: for each specimen "LM=" and a count, the points in
// pixels from the bottom left, and then lines such as "IMAGE=a.jpg". SCALE only says how
// long a pixel is, and the points of curves and outlines are not landmarks.
func readTPS(text string) ([]specimen, error) {
	var specimens []specimen
	for rest := lines(text); len(rest) > 0; {
		key, value, _ := strings.Cut(rest[0], "=")
		key, value, rest = strings.ToUpper(strings.TrimSpace(key)), strings.TrimSpace(value), rest[1:]
		switch {
		case key == "LM3":
			return nil, errors.New("its points are in three dimensions, and a picture's are in two")
		case key == "LM":
			listed := slices.IndexFunc(rest, func(line string) bool { return strings.Contains(line, "=") })
			if listed < 0 {
				listed = len(rest)
			}
			count, _ := strconv.Atoi(value)
			shape, err := parsePoints(rest[:listed], count)
			if err != nil {
				return nil, fmt.Errorf("specimen %d: %w", len(specimens)+1, err)
			}
			specimens, rest = append(specimens, specimen{Points: tpsPoints(shape)}), rest[listed:]
		case specimens == nil:
			return nil, errors.New(`a tpsDig file starts with "LM=" and its number of points`)
		case key == "IMAGE":
			specimens[len(specimens)-1].image = value
		// tpsDig numbers its specimens from 0, but other programs, webmorphR always, put the image's name here.
		case key == "ID" && (!isWhole(value) || !specimens[len(specimens)-1].upwards):
			specimens[len(specimens)-1].image = cmp.Or(specimens[len(specimens)-1].image, value)
		}
	}
	if unnamed := slices.IndexFunc(specimens, func(s specimen) bool { return s.image == "" }); unnamed >= 0 {
		return nil, fmt.Errorf(`specimen %d has no "IMAGE=" line to name its picture`, unnamed+1)
	}
	return specimens, nil
}

// tpsPoints knows webmorphR's points by their lying below the picture: it negates y, to measure upwards from the top.
func tpsPoints(shape landmark.Shape) Points {
	if shape.Centre().Y < -1 { // -1 marks a point that was never placed
		return Points{shape.Flipped(0), false}
	}
	return Points{shape, true}
}
