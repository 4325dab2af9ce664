package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/papers/design"
	"beholder/internal/publish/report"
	"beholder/internal/stats/ridge"
)

// AddClassic adds the classic measures as a rival, and notes what that took. measured has NaN
// where there is no value, and reasons may say, for each image, why it lacks one.
func (d *Data) AddClassic(names []string, measured [][]float64, reasons []string) {
	var usable [][]float64
	var constant, scarce []string
	filled := make([]bool, len(d.Images))
	for j, column := range measured {
		name, known := names[j], slices.DeleteFunc(slices.Clone(column), math.IsNaN)
		switch {
		case 2*len(known) < len(column):
			scarce = append(scarce, name)
		case !design.Varies(known):
			constant = append(constant, name)
		default:
			mean, column := stat.Mean(known, nil), slices.Clone(column)
			for image, value := range column {
				if math.IsNaN(value) {
					column[image], filled[image] = mean, true
				}
			}
			usable, d.classicNames = append(usable, column), append(d.classicNames, name)
		}
	}
	d.Rivals = append(d.Rivals, Rival{classicMeasures, Metric{Columns: names, Values: measured}, usable})
	if constant != nil {
		d.Note("Classic measures that are the same in every image, and were left out: %s.", report.And(constant))
	}
	if scarce != nil {
		d.Note("Classic measures that most images lack, and that were left out: %s.", report.And(scarce))
	}
	d.noteFilled(filled, reasons)
}

func (d *Data) noteFilled(filled []bool, reasons []string) {
	const named = 3
	var images []string
	for image, name := range d.Images {
		if filled[image] && reasons[image] != "" {
			name += " (" + reasons[image] + ")"
		}
		if filled[image] {
			images = append(images, name)
		}
	}
	if images != nil {
		const text = "Images that lack a classic measure, and were given the mean of the others for it: %d, such as %s."
		d.Note(text, len(images), report.And(images[:min(named, len(images))]))
	}
}

// overlapRepeats is enough where R² is high, as it mostly is between measures of one picture.
const overlapRepeats = 5

// relateToClassic asks how far each layer's sparsity is an old measure under a new name.
func (s *Study) relateToClassic(layers [][]float64) error {
	c := find(s.data.Rivals, func(r Rival) bool { return r.Kind == classicMeasures })
	if c.usable == nil {
		return nil
	}
	s.Classic = &ClassicSummary{Measures: s.data.classicNames}
	x, scale := clipped(design.Matrix(c.usable))
	for layer, sparsity := range layers {
		if !design.Varies(sparsity) {
			continue
		}
		v, err := ridge.HeldOut(ridge.Problem{X: x, Y: sparsity, Scale: scale}, s.folds.First(overlapRepeats), 0)
		if err != nil {
			return err
		}
		overlap := Overlap{s.data.Layers[layer], v.Interval(s.Seed), correlations(sparsity, c.usable)}
		s.Classic.Layers = append(s.Classic.Layers, overlap)
	}
	return nil
}

// correlations has Pearson's r with each column, and NaN for a constant.
func correlations(x []float64, columns [][]float64) (rs []float64) {
	for j, column := range columns {
		if rs = append(rs, math.NaN()); design.Varies(x) && design.Varies(column) {
			rs[j] = stat.Correlation(x, column, nil)
		}
	}
	return rs
}

// Closest returns the layer and the measure that correlate most strongly. There must be a layer.
func (c ClassicSummary) Closest() (layer, measure string, r float64) {
	for _, overlap := range c.Layers {
		for j, value := range overlap.Correlations {
			if math.Abs(value) >= math.Abs(r) {
				layer, measure, r = overlap.Layer, c.Measures[j], value
			}
		}
	}
	return layer, measure, r
}
