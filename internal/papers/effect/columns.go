package effect

import (
	"maps"
	"math"
	"slices"
	"strings"

	"beholder/internal/sheet"
	"beholder/internal/sheet/cell"
	"beholder/internal/trial"
)

// column has a text for each showing: each trial's picture and then, in choices, each trial's other picture.
func (d *design) column(name string) ([]string, error) {
	if name == "" {
		return make([]string, len(d.pictures)), nil
	}
	texts, err := d.table.Labels(name)
	if err != nil || !d.table.IsChoice() {
		return slices.Clone(texts), err
	}
	others, err := d.table.OtherLabels(name)
	return slices.Concat(texts, others), err
}

// picturesOf is the column of the pictures' names.
func picturesOf(table *trial.Table) []string {
	var left, right []string
	for _, t := range table.Trials {
		if left = append(left, table.Pictures[t.Picture]); t.Other != trial.None {
			right = append(right, table.Pictures[t.Other])
		}
	}
	return append(left, right...)
}

func (d *design) has(column string) bool {
	return slices.ContainsFunc(d.columns, func(title string) bool { return strings.EqualFold(title, column) })
}

// optional is empty texts for a column that the pictures lack.
func (d *design) optional(name string) []string {
	texts, err := d.column(name)
	if err != nil || !d.has(name) {
		return make([]string, len(d.pictures))
	}
	return texts
}

// controls are the labels that others are compared with. Failing these, it is the first in the alphabet.
var controls = []string{"control", "original", "baseline", "unchanged", "neutral", "none"}

func isControl(label string) bool { return slices.Contains(controls, strings.ToLower(label)) }

// code reads a column as numbers or, if it holds anything else, as places in a list of labels. A gap is NaN.
func code(texts []string) (values []float64, labels []string) {
	valueOf, numeric := map[string]float64{"": math.NaN()}, true
	for _, text := range texts {
		if _, seen := valueOf[text]; !seen {
			number, isNumber := cell.Number(text)
			valueOf[text], numeric = number, numeric && isNumber
		}
	}
	if !numeric {
		labels = slices.Sorted(maps.Keys(valueOf))[1:]
		if i := slices.IndexFunc(labels, isControl); i > 0 {
			labels = slices.Concat(labels[i:i+1], labels[:i], labels[i+1:])
		}
		for place, label := range labels {
			valueOf[label] = float64(place)
		}
	}
	for _, text := range texts {
		values = append(values, valueOf[text])
	}
	return values, labels
}

// encodeCovariates gives a column of labels a 0/1 column for each but the first.
func (d *design) encodeCovariates(texts map[string][]string) (columns [][]float64) {
	for _, name := range d.Covariates {
		values, labels := code(texts[name])
		if labels == nil {
			columns, d.covariateNames = append(columns, values), append(d.covariateNames, name)
		}
		for place := 1; place < len(labels); place++ {
			columns = append(columns, sheet.Indicator(texts[name], labels[place]))
			d.covariateNames = append(d.covariateNames, name+"="+labels[place])
		}
	}
	return columns
}
