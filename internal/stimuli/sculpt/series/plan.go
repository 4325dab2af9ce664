package series

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/network/vgg"
	"beholder/internal/publish/advice"
	"beholder/internal/publish/output"
	"beholder/internal/stimuli/sculpt"
)

// Mean is the To that stands for the mean Gini index of the images.
const Mean = "mean"

// A Plan says what to make of each image. It has either Shifts or To.
type Plan struct {
	Layer  string    // a convolution's name
	Shifts []float64 // in units of sculpt.Spread
	To     string    // a Gini index, or Mean
	Sham   bool      // adds a control for each shift
	Free   bool      // lets sharpness move
}

// largestShift is far beyond what any picture allows, so a larger one is a mistake.
const largestShift = 10

// Check reports what is wrong with a plan, before any image is read.
func (p Plan) Check() error {
	switch {
	case p.layer() < 0:
		return advice.With(fmt.Errorf("%q is not one of VGG16's convolutions, conv1_1 to conv5_3", p.Layer),
			advice.Remedy{Action: "choose one", Setting: "layer", Value: "conv3_3"})
	case (len(p.Shifts) == 0) == (p.To == ""):
		return advice.With(errors.New("sculpting needs one kind of target"),
			advice.Remedy{Action: "move each picture", Setting: "shift", Value: "-0.5,0.5"},
			advice.Remedy{Action: "bring all to one value", Setting: "to", Value: Mean})
	case p.To != "" && p.To != Mean:
		if gini, err := strconv.ParseFloat(p.To, 64); err != nil || !(gini > 0 && gini < 1) {
			return advice.With(fmt.Errorf("%q is not a Gini index, which lies between 0 and 1", p.To),
				advice.Remedy{Action: "take the set's own", Setting: "to", Value: Mean})
		}
	}
	for i, shift := range p.Shifts {
		if !(math.Abs(shift) <= largestShift) {
			return fmt.Errorf("a shift of %g is out of reach: give standard deviations, such as -1 or 0.5", shift)
		}
		if slices.Contains(p.Shifts[:i], shift) {
			return fmt.Errorf("the shift %g is listed twice; a decimal takes a point, as in 0.5", shift)
		}
	}
	return nil
}

func (p Plan) layer() int { return convolution(p.Layer) }

// convolution is the index of the layer of that name, or -1.
func convolution(name string) int {
	return slices.IndexFunc(vgg.Shapes[:vgg.NumConv], func(s vgg.Shape) bool { return s.Name == name })
}

// assign gives each source its stimuli, from the densest to the sparsest, each followed by its sham.
func (p Plan) assign(sources []*source) (all []*stimulus) {
	layer := p.layer()
	unit, stems := sculpt.Spread[layer], make([]string, len(sources))
	common, _ := strconv.ParseFloat(p.To, 64) // Check has seen to that
	for i, s := range sources {
		stems[i] = strings.TrimSuffix(filepath.Base(s.Path), filepath.Ext(s.Path))
		if p.To == Mean {
			common += s.Layers[layer].Gini / float64(len(sources))
		}
	}
	for i, stem := range output.SafeNames(stems) {
		s, gini := sources[i], sources[i].Layers[layer].Gini
		add := func(label string, shift float64) {
			name := stem + "_" + p.Layer + "_" + label
			s.stimuli = append(s.stimuli, &stimulus{source: s, stem: name, target: gini + shift*unit, shift: shift})
			if p.Sham && shift != 0 {
				sham := &stimulus{source: s, stem: name + "_sham", target: gini, shift: shift, isSham: true}
				s.stimuli = append(s.stimuli, sham)
			}
		}
		if p.To != "" {
			add(fmt.Sprintf("gini%.4f", common), (common-gini)/unit)
		}
		for _, shift := range slices.Sorted(slices.Values(p.Shifts)) {
			add(shiftLabel(shift), shift)
		}
		all = append(all, s.stimuli...)
	}
	return all
}

// shiftLabel spells the sign, as a plus does not survive in every address of an online experiment.
func shiftLabel(shift float64) string {
	switch {
	case shift < 0:
		return fmt.Sprintf("denser%g", -shift)
	case shift > 0:
		return fmt.Sprintf("sparser%g", shift)
	}
	return "unchanged"
}
