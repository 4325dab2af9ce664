package classic

import (
	"errors"
	"math"
	"slices"
)

var errNoMass = errors.New("the picture is all black or all white")

// massMask makes the rarer of dark and light heavy: a pixel's mass is its grey
// XOR the mask. Light starts at level 127 for two of the Toolbox's measures,
// which so count that level twice, and at 128 for the third.
func (p *picture) massMask(firstLight int) uint8 {
	if sum(p.levels[:128]) <= sum(p.levels[firstLight:]) {
		return 255
	}
	return 0
}

// marginals sums the mass in each column and each row.
func (p *picture) marginals(mask uint8) (columns, rows []int) {
	columns, rows = make([]int, p.w), make([]int, p.h)
	for y := range rows {
		total := 0
		for x, level := range p.grey.row(y) {
			columns[x] += int(level ^ mask)
			total += int(level ^ mask)
		}
		rows[y] = total
	}
	return columns, rows
}

// balance compares, for four axes, one side with the other and the outer parts with the inner.
func balance(p *picture) ([]float64, error) {
	mask := p.massMask(127)
	columns, rows := p.marginals(mask)
	total := sum(rows)
	if total == 0 {
		return nil, errNoMass
	}
	imbalance := 0
	compare := func(lines []int, before, after, outerBefore, outerAfter int) {
		n := len(lines)
		imbalance += abs(sum(lines[:before]) - sum(lines[n-after:]))
		imbalance += abs(total - 2*(sum(lines[:outerBefore])+sum(lines[n-outerAfter:])))
	}
	compare(columns, p.w/2, p.w/2, p.w/4, p.w/4)
	compare(rows, p.h/2, p.h/2, p.h/4, p.h/4)

	// The Toolbox's diagonals run at 45° from a top corner, whatever the picture's shape.
	falling, rising := make([]int, p.w+p.h-1), make([]int, p.w+p.h-1)
	for y := range p.h {
		fall, rise := falling[p.h-1-y:][:p.w], rising[y:][:p.w]
		for x, level := range p.grey.row(y) {
			fall[x] += int(level ^ mask)
			rise[x] += int(level ^ mask)
		}
	}
	slices.Reverse(rising)
	for _, lines := range [][]int{falling, rising} {
		compare(lines, p.h-1, p.w-1, int(float64(p.h)/math.Sqrt2), int(float64(p.w)/math.Sqrt2))
	}
	return []float64{100 * float64(imbalance) / 8 / float64(total)}, nil
}

// centreOfMass is the deviation of the centre of mass, or DCM. Left and up are positive.
func centreOfMass(p *picture) ([]float64, error) {
	columns, rows := p.marginals(p.massMask(128))
	total := sum(rows)
	if total == 0 {
		return nil, errNoMass
	}
	offset := func(lines []int) float64 {
		moment := 0
		for i, mass := range lines {
			moment += i * mass
		}
		centre := round(float64(moment)/float64(total)) + 1 // the Toolbox counts from 1
		return 0.5 - float64(centre)/float64(len(lines))
	}
	x, y := offset(columns), offset(rows)
	return []float64{200 * math.Hypot(x, y), x, y}, nil
}

const homogeneityStrips = 10

// homogeneity is the entropy of the heavy pixels over strips of columns, and of rows.
func homogeneity(p *picture) ([]float64, error) {
	mask := p.massMask(127)
	var masses histogram
	for level, count := range p.levels {
		masses[uint8(level)^mask] = count
	}
	threshold := int32(masses.otsu())
	columns, rows := make([]int, p.w), make([]int, p.h)
	for y := range rows {
		count := 0
		for x, level := range p.grey.row(y) {
			heavy := int(uint32(threshold-int32(level^mask)) >> 31)
			columns[x] += heavy
			count += heavy
		}
		rows[y] = count
	}
	return []float64{100 * (stripEntropy(columns) + stripEntropy(rows)) / 2 / math.Log2(homogeneityStrips)}, nil
}

// stripEntropy gives the last strip the lines that are left over.
func stripEntropy(lines []int) float64 {
	var strips [homogeneityStrips]float64
	for i, count := range lines {
		strips[min(i/(len(lines)/homogeneityStrips), homogeneityStrips-1)] += float64(count)
	}
	return entropy(strips[:])
}
