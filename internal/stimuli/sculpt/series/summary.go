package series

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/publish/report"
	"beholder/internal/stimuli/sculpt"
)

// A measure is a number that each stimulus has.
type measure func(record) float64

func column(name string) measure { return func(r record) float64 { return r.number(name) } }

// percentChange is a column's change from the source's value.
func percentChange(name string) measure {
	return func(r record) float64 {
		return 100 * r.number(name+"_change") / (r.number(name) - r.number(name+"_change"))
	}
}

func (m measure) size(r record) float64 { return math.Abs(m(r)) }

// towardTarget is positive where the measure has the sign of the shift.
func (m measure) towardTarget(r record) float64 { return m(r) * math.Copysign(1, r.number("shift")) }

var (
	shiftReached, similarity = column("shift_reached"), column("ssim")
	complexity, fourierSlope = percentChange("complexity"), column("fourier_slope_redies_change")
)

// confounds are the changes that a reviewer may offer in place of sparsity.
var confounds = []struct {
	title    string
	change   measure
	decimals int
}{
	{"Complexity, %", complexity, 1},
	{"Fourier slope", fourierSlope, 3},
	{"Edge density, %", percentChange("edge_density"), 1},
	{"Saturation", column("mean_hsv_s_change"), 3},
	{"Mean", column("mean_change"), 1},
	{"Contrast", column("contrast_change"), 1},
}

// mean averages the values that there are.
func (all records) mean(m measure) float64 {
	var values []float64
	for _, r := range all {
		values = append(values, m(r))
	}
	return stat.Mean(slices.DeleteFunc(values, math.IsNaN), nil)
}

// surviving is the percentage of their shifts that some stimuli still have in a view.
func (all records) surviving(view string) string {
	return number(100*all.mean(column(view).towardTarget)/all.mean(shiftReached.towardTarget), 0)
}

// number is a dash where nothing was measured.
func number(value float64, decimals int) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return "–"
	}
	return report.Number(value, decimals)
}

func signed(value float64, decimals int) string {
	if value >= 0.5*math.Pow10(-decimals) {
		return "+" + number(value, decimals)
	}
	return number(value, decimals)
}

func confoundsOf(all records) report.Table {
	var t report.Tidy
	for _, group := range all.groups("condition") {
		t.Row().Show("Condition", group[0]["condition"])
		t.Show("Reached", fmt.Sprintf("%d of %d", len(group.marked("reached")), len(group)))
		t.Show("Shift, SD", signed(group.mean(shiftReached), 2)).Show("SSIM", number(group.mean(similarity), 3))
		for _, c := range confounds {
			change, size := group.mean(c.change), group.mean(c.change.size)
			t.Show(c.title, signed(change, c.decimals)+" ("+number(size, c.decimals)+")")
		}
	}
	return t.Table("The mean change from the originals, and in brackets its mean size. An SSIM of 1 is no change.")
}

func survivalOf(shifted records) []report.Block {
	if len(shifted) == 0 {
		return nil
	}
	var t report.Tidy
	for _, group := range shifted.groups("condition") {
		t.Row().Show("Condition", group[0]["condition"])
		for _, view := range views {
			t.Show("% "+view.phrase, group.surviving(view.column))
		}
	}
	const caption = "What remains of the shift when a stimulus and its original are both shown another way."
	return []report.Block{t.Table(caption)}
}

const (
	methods = "We edited %s with %s, to shift the Gini index of the activations in layer %s of VGG16 (weights: %s). " +
		"Shifts are in standard deviations (SD) of that index among the OASIS photographs (Kurdi, Lozano & Banaji, " +
		"2017), and one SD is %g. Smooth maps of gains on the picture's own detail, shading and saturation followed " +
		"the index's gradient, averaged over mirrored, cropped and reduced views, while %s were kept constant. " +
		"Flat regions were left alone. Of %d stimuli, %d reached their target, and the mean SSIM with the original " +
		"was %.3f. On average, complexity moved by %s%% and the Fourier slope by %s."
	shamMethods = " As controls, sham edits of the same kind (mean SSIM %.3f) moved the index by %.2f SD on average."
)

// methodsOf has a paragraph for each layer and way of sculpting.
func methodsOf(all records, software string) (paragraphs []string) {
	for _, group := range all.groups("layer", "free", "weights") {
		made, first := group.shifted(), group[0]
		if len(made) == 0 || first["free"] == "" { // which an earlier release made, by another method
			continue
		}
		constant := "mean lightness, contrast and mean saturation"
		if first["free"] != "true" {
			constant = "mean gradient, Fourier slope, amplitude in each octave, " + constant
		}
		text := fmt.Sprintf(methods, report.Counted(len(made.groups("source_key")), "picture"), software,
			first["layer"], first["weights"], sculpt.Spread[convolution(first["layer"])], constant,
			len(made), len(made.marked("reached")), made.mean(similarity),
			number(made.mean(complexity.size), 1), number(made.mean(fourierSlope.size), 3))
		var shares []string
		for _, view := range views {
			shares = append(shares, made.surviving(view.column)+"% "+view.phrase)
		}
		text += " Of the shift there remained " + report.And(shares) + "."
		if shams := group.marked("sham"); len(shams) > 0 {
			text += fmt.Sprintf(shamMethods, shams.mean(similarity), shams.mean(shiftReached.size))
		}
		paragraphs = append(paragraphs, text)
	}
	return paragraphs
}
