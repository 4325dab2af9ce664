package classic

import (
	"bytes"
	"math"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/photo"
)

// rediesSlope fits power from 10 to 256 cycles, in bins of equal ratio, and gives the scatter about that line.
func rediesSlope(p *picture) ([]float64, error) {
	const lowest, highest, bins = 10, 256, 123
	square, err := paddedSquare(p)
	if err != nil {
		return nil, err
	}
	s := newSpectrum(square, highest-1)
	if err := s.check(lowest - 1); err != nil {
		return nil, err
	}
	power := append([]float64{0}, s.power...) // the Toolbox pairs each frequency with the ring below

	edge := func(i int) int { return int(lowest * math.Pow(float64(highest)/lowest, float64(i)/bins)) }
	var fit logLog
	for i := range bins {
		from, to := edge(i), edge(i+1)
		fit.add(float64(from+to)/2, stat.Mean(power[from:to+1], nil))
	}
	slope := fit.slope()
	var residuals []float64
	for f := lowest; f <= highest; f++ {
		residuals = append(residuals, math.Log10(power[f])-float64(slope*math.Log10(float64(f))))
	}
	return []float64{slope, stat.PopVariance(residuals, nil)}, nil
}

// paddedSquare scales the long side to 1024 and fills the rest with the mean
// grey. As in the Toolbox, rounding makes that 1023 for one size in nine.
func paddedSquare(p *picture) (plane, error) {
	scale := 1024 / float64(max(p.w, p.h))
	w, h := int(float64(p.w)*scale), int(float64(p.h)*scale)
	if min(w, h) == 0 {
		return plane{}, errThin
	}
	n, scaled := max(w, h), p.grey.resized(w, h, photo.Lanczos)
	square := plane{n, n, bytes.Repeat([]uint8{uint8(round(p.levels.mean()))}, n*n)}
	for y := range h {
		copy(square.row(n/2 - h/2 + y)[n/2-w/2:], scaled.row(y))
	}
	return square, nil
}

// speharSlope fits amplitude over all rings but those that sway a straight line through the raw amplitudes.
func speharSlope(p *picture) ([]float64, error) {
	w, h := p.w&^1, p.h&^1
	side := w
	if w != h {
		side = powerOfTwoIn(min(w, h))
	}
	s := newSpectrum(p.grey.square((w-side)/2, (h-side)/2, side), side/2)
	if err := s.check(1); err != nil {
		return nil, err
	}
	amplitudes := s.amplitude[1:]
	var fit logLog
	for i, distance := range cooksDistances(amplitudes) {
		if distance <= 4/float64(len(amplitudes)) {
			fit.add(float64(i+1), amplitudes[i])
		}
	}
	return []float64{fit.slope()}, nil
}

// cooksDistances says how far each of a series of evenly spaced values moves the line fitted through them.
func cooksDistances(values []float64) []float64 {
	n, places := float64(len(values)), make([]float64, len(values))
	for i := range places {
		places[i] = float64(i) - (n-1)/2
	}
	intercept, slope := stat.LinearRegression(places, values, nil, false)
	distances, squares := make([]float64, len(values)), 0.0
	for i, place := range places {
		residual := values[i] - intercept - slope*place
		leverage := 1/n + place*place/(n*(n*n-1)/12)
		distances[i] = residual * residual * leverage / (2 * (1 - leverage) * (1 - leverage))
		squares += residual * residual
	}
	for i := range distances {
		distances[i] /= squares / (n - 2)
	}
	return distances
}

// matherSlope fits the amplitude of lightness, over the middle frequencies of a central square.
func matherSlope(p *picture) ([]float64, error) {
	side := powerOfTwoIn(min(p.w, p.h))
	square, corner := newPlane(side, side), (p.h/2-side/2)*p.w+p.w/2-side/2
	for y := range side {
		row := square.row(y)
		for x, colour := range p.palette.pixels[corner+y*p.w:][:side] {
			row[x] = p.palette.lightness[colour]
		}
	}
	// The Toolbox's range lies one ring lower than it means to.
	first, last := round(float64(side)/50)-1, side/4-1
	s := newSpectrum(square, last)
	if err := s.check(first); err != nil {
		return nil, err
	}
	var fit logLog
	for ring := first; ring <= last; ring++ {
		fit.add(float64(ring), s.power[ring])
	}
	return []float64{fit.slope() / 2}, nil
}
