package tabulate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/sparsity"
	"beholder/internal/publish/table"
)

// startTable shows a single image in detail, and many one to a line. There the name
// comes last, so that a long one pushes nothing aside.
func (s Job) startTable(text *bytes.Buffer) printer {
	// More may be measured, for an annotation or a map.
	depth, classic := s.Blocks.Depth(s.Engine.Layers), s.Blocks.Has(block.Classic)
	titled := false
	row := func(image batch.Result, annotation Annotation) error {
		name, layers, values := table.Printable(image.Path), image.Layers[:depth], image.Classic
		if !classic {
			values = nil
		}
		if len(s.Paths) == 1 {
			fmt.Fprintf(text, "%s\n%s%s%s", name, layerLines(layers), classicLines(values), annotation.Paragraph())
			return nil
		}
		header, line := overview(layers, values)
		if !titled {
			titled = true
			fmt.Fprintf(text, "%s (a CSV has every measure)\n\n%s image\n", title(depth > 0, classic), header)
		}
		fmt.Fprintf(text, "%s %s%s\n", line, name, annotation.Remark())
		return nil
	}
	return printer{row, func() {
		if s.Blocks.NeedsNetwork() {
			fmt.Fprintf(text, "\n%s\n", table.Printable(s.Engine.Origin.String()))
		}
	}}
}

func layerLines(layers []analysis.Layer) []byte {
	if len(layers) == 0 {
		return nil
	}
	text := fmt.Appendf(nil, "\n%-7s", "layer")
	for _, name := range sparsity.MetricNames {
		text = fmt.Appendf(text, "  %*s", max(len(name), 9), name)
	}
	for _, layer := range layers {
		text = fmt.Appendf(text, "\n%-7s", layer.Name)
		for i, value := range layer.Values() {
			text = fmt.Appendf(text, "  %*.4f", max(len(sparsity.MetricNames[i]), 9), value)
		}
	}
	return append(text, '\n')
}

func classicLines(values []block.Value) []byte {
	if values == nil {
		return nil
	}
	text := []byte("\n")
	for i, measure := range block.ClassicMeasures {
		remark := measure.Meaning
		if values[i].Missing != "" {
			remark = "no value: " + values[i].Missing
		}
		text = fmt.Appendf(text, "%-20s  %10s  %s\n", measure.Name, shortNumber(values[i]), remark)
	}
	return text
}

func shortNumber(value block.Value) string {
	if value.Missing != "" {
		return "-"
	}
	return fmt.Sprintf("%.4g", value.Number)
}

// overviewMeasures are the classic measures that papers report most.
var overviewMeasures = []string{"rms_contrast", "mirror_symmetry", "fourier_slope_redies", "complexity"}

func overview(layers []analysis.Layer, classic []block.Value) (header, line []byte) {
	for _, layer := range layers {
		header = fmt.Appendf(header, "%5s ", strings.NewReplacer("conv", "", "block", "").Replace(layer.Name))
		line = fmt.Appendf(line, "%.3f ", layer.Gini)
	}
	for i, value := range classic {
		if name := block.ClassicMeasures[i].Name; slices.Contains(overviewMeasures, name) {
			header = fmt.Appendf(header, " %s ", name)
			line = fmt.Appendf(line, " %*s ", len(name), shortNumber(value))
		}
	}
	return header, line
}

func title(layers, classic bool) string {
	switch {
	case layers && classic:
		return "Gini index by layer, and some classic measures"
	case layers:
		return "Gini index by layer"
	case classic:
		return "Some classic measures"
	}
	return "Images"
}
