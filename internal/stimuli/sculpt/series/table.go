package series

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/network/vgg"
	"beholder/internal/publish/report"
	"beholder/internal/publish/table"
	"beholder/internal/stats"
)

// mainClassics are the classic measures that a reviewer is likeliest to offer in place of sparsity.
var mainClassics = []string{
	"rms_contrast", "lightness_entropy", "mean_hsv_s", "complexity", "edge_density", "edge_entropy_2",
	"anisotropy", "self_similarity_phog", "fourier_slope_redies", "fractal_dimension_2d", "cnn_symmetry_lr",
}

// table has a row for each of this run's stimuli.
func (j Job) table(stimuli []*stimulus) []byte {
	var t report.Tidy
	putChange := func(column string, is, was float64) { t.Put(column, is, column+"_change", is-was) }
	for _, s := range stimuli {
		source, layer := s.source, j.layer()
		t.Row().Put("image", s.name(), "source", source.Path, "layer", j.Layer)
		t.Put("shift", s.shift, "reached", s.Reached, "shift_reached", s.moved(layer))
		t.Put("gini", s.Layers[layer].Gini, "gini_target", s.target, "gini_source", source.Layers[layer].Gini)
		t.Put("sham", s.isSham, "free", j.Free, "converted", report.And(source.converted), "ssim", s.Similarity)
		for i, view := range views {
			t.Put(view.column, s.Views[i])
		}
		for i := range s.Layers {
			t.Put("shift_"+vgg.Shapes[i].Name, s.moved(i))
		}
		putChange("mean", s.mean, source.mean)
		putChange("contrast", s.contrast, source.contrast)
		for _, name := range mainClassics {
			i := slices.IndexFunc(block.ClassicMeasures[:], func(m block.ClassicMeasure) bool { return m.Name == name })
			putChange(name, s.Classic[i].Float(), source.Classic[i].Float())
		}
		for i, column := range provenance.OriginHeader() {
			t.Put(column, j.Engine.Origin.Cells()[i])
		}
		t.Put("source_key", source.Key(), provenance.KeyColumn, s.Key())
	}
	return t.File(TableName, "").Data
}

// A record is a row of the folder's table, which earlier runs may have written.
type record map[string]string

// number is NaN where there is none.
func (r record) number(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

type records []record

// recordsOf reads the table, by layer and from the densest to the sparsest. Each record gains
// a condition: the end of its picture's name, as in "conv3_3 sparser0.5 sham".
func recordsOf(list []byte) (all records) {
	rows, _ := csv.NewReader(bytes.NewReader(list)).ReadAll() // it has just been written
	for _, cells := range rows[1:] {
		r := record{}
		for i, column := range rows[0] {
			r[column] = table.Unescape(cells[i])
		}
		name := strings.TrimSuffix(strings.TrimSuffix(r["image"], ".png"), unreached)
		if _, label, found := strings.CutLast(name, r["layer"]); found && convolution(r["layer"]) >= 0 {
			r["condition"] = r["layer"] + strings.ReplaceAll(label, "_", " ")
			all = append(all, r) // any other row is a user's own
		}
	}
	slices.SortStableFunc(all, func(a, b record) int {
		return cmp.Or(cmp.Compare(a["layer"], b["layer"]), cmp.Compare(a.number("shift"), b.number("shift")))
	})
	return all
}

// groups gathers the records that agree in some columns, in the order of their first.
func (all records) groups(columns ...string) (groups []records) {
	keys := make([]string, len(all))
	for i, r := range all {
		for _, column := range columns {
			keys[i] += r[column] + "\n"
		}
	}
	for _, places := range stats.Partition(keys) {
		groups = append(groups, stats.Pick(all, places))
	}
	return groups
}

// marked returns the records that are true in a column.
func (all records) marked(column string) records {
	return slices.DeleteFunc(slices.Clone(all), func(r record) bool { return r[column] != "true" })
}

// shifted leaves out shams, and pictures that were to stay unchanged.
func (all records) shifted() records {
	isStill := func(r record) bool { return r["sham"] == "true" || r.number("shift") == 0 }
	return slices.DeleteFunc(slices.Clone(all), isStill)
}
