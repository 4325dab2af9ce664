package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beholder/internal/papers/study"
	"beholder/internal/publish/report"
	"beholder/internal/stats"
)

// tableRows are those of the paper's Table 1.
var tableRows = []string{study.LayerSparsity, study.AllSparsity, study.LayerPCs, study.AllPCs, study.PCsAndSparsity}

// publication is what the paper says of a set. Each R² is in percent.
type publication struct {
	r2         []float64 // for each of tableRows
	bestLayers []string  // any of which counts
	bestR2     float64
}

var publications = map[string]publication{
	"CFD":  {[]float64{4.8, 24.7, 1.6, 4.2, 19.8}, []string{"conv1_2"}, 11},
	"SCUT": {[]float64{3.9, 28.3, 0.8, 4.2, 29.1}, []string{"conv1_2"}, 17.5},
	"MART": {[]float64{4.4, 25.7, 17.1, 46.4, 47.6}, []string{"conv1_2"}, 9},
	"JEN":  {[]float64{2.7, 13.9, 0.7, 2.9, 14.2}, []string{"conv5_2", "conv5_3"}, 8},
}

// ratedSet is one study, with what the paper says of it if the paper used that set.
type ratedSet struct {
	name string
	publication
	study.Summary
}

// sparsityStudies are the runs on the authors' tables and those from images, with VGG16 and with SigLIP.
type sparsityStudies struct{ tables, images, siglip ratedSets }

func loadSparsity() (s sparsityStudies, failure error) {
	read := func(name, file string) ratedSet {
		data, _ := summaries.ReadFile("sparsity/" + file + ".json")
		summary, err := study.ReadSummary(data)
		if err != nil {
			failure = errors.Join(failure, fmt.Errorf("results/sparsity/%s.json: %w; run make results", file, err))
		}
		return ratedSet{name, publications[name], summary}
	}
	s.tables = ratedSets{
		read("CFD", "table-cfd"), read("SCUT", "table-scut-fbp5500"),
		read("MART", "table-mart"), read("JEN", "table-jen"),
	}
	for _, name := range []string{"SCUT", "London", "OASIS", "Abstract", "Representational"} {
		file := strings.ToLower(name)
		s.images, s.siglip = append(s.images, read(name, file)), append(s.siglip, read(name, "siglip-"+file))
	}
	return s, failure
}

func (s sparsityStudies) scut() ratedSet { return s.images[0] }

// facesAndFigures are our sets of the kinds in which the paper finds sparsity ahead of features.
func (s sparsityStudies) facesAndFigures() ratedSets {
	return s.images.named("SCUT", "London", "Representational")
}

func (s ratedSet) published(model string) float64 { return s.r2[slices.Index(tableRows, model)] }

func (s ratedSet) gini() study.MetricSummary { return s.Metrics[0] }

func (s ratedSet) model(name string) study.Model { return s.gini().Model(name) }

// bySecondMetric is the model of all layers by Treves-Rolls or, in SigLIP, by Hoyer.
func (s ratedSet) bySecondMetric() study.Model { return s.Metrics[1].Model(study.AllSparsity) }

// bestLayer is the paper's choice: the layer with the highest paper-style R².
func (s ratedSet) bestLayer() study.LayerSlope {
	return slices.MaxFunc(s.gini().Layers, func(a, b study.LayerSlope) int { return cmp.Compare(a.R2Paper, b.R2Paper) })
}

// measure is an R² of a set, or a difference between two.
type measure func(ratedSet) stats.Estimate

func gain(model, over string) measure {
	return func(set ratedSet) stats.Estimate { return set.gini().Gain(model, over).Estimate() }
}

var (
	allSparsity    = measure(func(set ratedSet) stats.Estimate { return set.model(study.AllSparsity).Estimate() })
	secondMetric   = measure(func(set ratedSet) stats.Estimate { return set.bySecondMetric().Estimate() })
	bestLayersPCs  = measure(func(set ratedSet) stats.Estimate { return set.BestComponents().Estimate() })
	leadOverPCs    = gain(study.AllSparsity, study.AllPCs)
	addedToPCs     = gain(study.PCsAndSparsity, study.AllPCs)
	addedToClassic = gain(study.ClassicAndSparsity, study.ClassicAlone)
	addedByClassic = gain(study.ClassicAndSparsity, study.AllSparsity)
)

func (m measure) text(set ratedSet) string     { return report.PercentInterval(m(set)) }
func (m measure) isPositive(set ratedSet) bool { return m(set).Low > 0 }
func (m measure) isNegative(set ratedSet) bool { return m(set).High < 0 }

type ratedSets []ratedSet

func each[T any](sets ratedSets, of func(ratedSet) T) (values []T) {
	for _, set := range sets {
		values = append(values, of(set))
	}
	return values
}

func (sets ratedSets) where(test func(ratedSet) bool) ratedSets {
	return slices.DeleteFunc(slices.Clone(sets), func(set ratedSet) bool { return !test(set) })
}

func (sets ratedSets) named(names ...string) ratedSets {
	return sets.where(func(set ratedSet) bool { return slices.Contains(names, set.name) })
}

// namesWhere lists the sets that pass a test, in words.
func (sets ratedSets) namesWhere(test func(ratedSet) bool) string {
	names := each(sets.where(test), func(set ratedSet) string { return set.name })
	if len(names) == len(sets) {
		return fmt.Sprintf("all %d sets", len(sets))
	}
	return cmp.Or(report.And(names), "none")
}

// figures writes a measure of each set, as in "31.2 (29.0 to 33.1) on SCUT and ...".
func (sets ratedSets) figures(m measure) string {
	return report.And(each(sets, func(set ratedSet) string { return m.text(set) + " on " + set.name }))
}

// clearSlopes counts the layers whose slope survives Holm's correction, by sign.
func (sets ratedSets) clearSlopes() (positive, negative int) {
	for _, set := range sets {
		for _, layer := range set.gini().Layers {
			if layer.HolmP < stats.Significance && layer.Slope > 0 {
				positive++
			} else if layer.HolmP < stats.Significance {
				negative++
			}
		}
	}
	return positive, negative
}

// tabulate gives each set a row, under a title for their names.
func (sets ratedSets) tabulate(title string, fill func(*report.Tidy, ratedSet)) report.Table {
	var t report.Tidy
	for _, set := range sets {
		fill(t.Row().Show(title, set.name), set)
	}
	return t.Table("")
}
