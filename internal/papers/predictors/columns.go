package predictors

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/network"
	"beholder/internal/network/zoo"
	"beholder/internal/papers/study"
	"beholder/internal/publish/advice"
	"beholder/internal/sheet"
	"beholder/internal/sheet/option"
	"beholder/internal/stats"
)

var (
	punctuation = regexp.MustCompile(`[^\pL\pN]+`)
	// bareLayer is a title that holds the Gini index without saying so, as in the paper's tables.
	bareLayer = regexp.MustCompile(`^(conv|fc|block)_?\d+(_\d+)?$`)
)

// layerColumns finds the titles METRIC_LAYER, as analyze writes them, of any network's layers.
// A layer has a number in its name, which tells mean_conv1_1 from mean_rating.
func layerColumns(header []string, metric string) (layers, titles []string) {
	for _, title := range header {
		plain := strings.Trim(punctuation.ReplaceAllString(strings.ToLower(title), "_"), "_")
		layer, named := strings.CutPrefix(plain, metric+"_")
		if (named && strings.ContainsAny(layer, "0123456789") || metric == "gini" && bareLayer.MatchString(layer)) &&
			!slices.Contains(layers, layer) {
			layers, titles = append(layers, layer), append(titles, title)
		}
	}
	return layers, titles
}

// networkOf returns the known network that has all these layers, or nil.
func networkOf(layers []string) *network.Architecture {
	for _, known := range zoo.All {
		names := network.Names(known.Layers)
		if !slices.ContainsFunc(layers, func(layer string) bool { return !slices.Contains(names, layer) }) {
			return known
		}
	}
	return nil
}

// findTitle returns a table's own spelling of the first name that it has, or "".
func findTitle(header []string, names ...string) string {
	for _, name := range names {
		for _, title := range header {
			if name != "" && sheet.SameTitle(title, name) {
				return title
			}
		}
	}
	return ""
}

// classicTitles returns nil unless a table has a column for every classic measure.
func classicTitles(header []string) (titles []string) {
	for _, name := range classicBlock.Columns(nil) {
		titles = append(titles, findTitle(header, name))
	}
	if slices.Contains(titles, "") {
		return nil
	}
	return titles
}

// matching lists the titles that a name or a pattern such as stage* stands for.
func matching(header []string, pattern string) []string {
	if title := findTitle(header, pattern); title != "" && !strings.ContainsAny(pattern, "*?") {
		return []string{title}
	}
	return slices.DeleteFunc(slices.Clone(header), func(title string) bool {
		matches, _ := path.Match(strings.ToLower(pattern), strings.ReplaceAll(strings.ToLower(title), "/", " "))
		return !matches
	})
}

// Table is a sheet of ready values, read in the order of a study's images.
type Table struct {
	*sheet.Sheet
	Places []int // of each of the study's images, among the sheet's
}

// Sparsity reads one metric of every layer that the table has.
func (t Table) Sparsity(metric string) (layers []string, m study.Metric, err error) {
	layers, titles := layerColumns(t.Header, metric)
	if layers == nil {
		const cause = "%s: no column holds the %s of a layer, as %s_conv1_1 would"
		return nil, m, fmt.Errorf(cause, t.File, study.MetricLabel(metric), metric)
	}
	values, err := t.complete(titles, t.Numbers)
	if err != nil {
		return nil, m, err
	}
	least, most, allowed := boundsOf(metric)
	for i, place := range t.Places {
		for layer, column := range values {
			if value := column[i]; value < least || value > most {
				return nil, m, fmt.Errorf("%s: %q has %v in the column %q, but the %s is always %s",
					t.File, t.Images[place], value, titles[layer], study.MetricLabel(metric), allowed)
			}
		}
	}
	return layers, metricOf(metric, layers, values), nil
}

// boundsOf gives the values that a metric can take by its definition.
func boundsOf(metric string) (least, most float64, inWords string) {
	switch metric {
	case "mean":
		return 0, math.MaxFloat64, "0 or more"
	case "kurtosis":
		return -2, math.MaxFloat64, "−2 or more"
	}
	return 0, 1, "between 0 and 1"
}

func (t Table) numbers(titles []string, read func(title string) ([]float64, error)) ([][]float64, error) {
	var columns [][]float64
	for _, title := range titles {
		column, err := read(title)
		if err != nil {
			return nil, err
		}
		columns = append(columns, stats.Pick(column, t.Places))
	}
	return columns, nil
}

// complete is numbers for columns in which every image needs a value.
func (t Table) complete(titles []string, read func(title string) ([]float64, error)) ([][]float64, error) {
	values, err := t.numbers(titles, read)
	for j, column := range values {
		if i := slices.IndexFunc(column, math.IsNaN); i >= 0 {
			cause := fmt.Errorf("%s: %q has no value in the column %q", t.File, t.Images[t.Places[i]], titles[j])
			return nil, advice.With(cause, remedy("leave out such images", option.Where, Method(titles[j]+"!=")))
		}
	}
	return values, err
}

// labels returns nil if there is no such column.
func (t Table) labels(column string) ([]string, error) {
	if !slices.Contains(t.Header, column) {
		return nil, nil
	}
	labels, err := t.Labels(column)
	return stats.Pick(labels, t.Places), err
}

// Origin returns the weights and the resize that every row names, if the table has such columns.
func (t Table) Origin() (weights, resize string, err error) {
	shared := func(column string) (string, error) {
		labels, err := t.labels(column)
		if labels = slices.Compact(labels); len(labels) > 1 {
			const cause = "%s: the rows differ in their %s (%q and %q), so their values cannot be compared"
			return "", fmt.Errorf(cause, t.File, column, labels[0], labels[1])
		}
		return strings.Join(labels, ""), err
	}
	weights, weightsErr := shared("weights")
	resize, err = shared("resize")
	return weights, resize, cmp.Or(weightsErr, err)
}
