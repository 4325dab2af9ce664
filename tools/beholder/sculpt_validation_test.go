package main

import (
	"flag"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/testkit"
)

var sculptedDir = flag.String("validate-sculpt", "", "sculpt 40 pictures at length, and leave them in this folder")

// A sculptTrial is one layer's part of the table in docs/sculpt.md.
type sculptTrial struct {
	layer  string
	shifts []float64 // each is made in both directions, and the first, which the manual says to plan on, with shams
	block  string    // SigLIP's, at about the same depth
}

var sculptTrials = []sculptTrial{
	{"conv1_2", []float64{0.25, 0.5}, "block1"},
	{"conv3_3", []float64{0.5}, "block6"},
	{"conv5_2", []float64{0.5}, "block11"},
}

// validationPictures spreads over the sets. The method was tuned on none of them.
func validationPictures(t *testing.T) (paths []string) {
	for i, set := range []string{"oasis/images", "sidhu2018/abstract", "sidhu2018/representational"} {
		all, count := testkit.Must(filepath.Glob(testkit.Shared(t, "data/"+set+"/*.jpg"))), []int{24, 8, 8}[i]
		for n := range count {
			paths = append(paths, all[(8*n+6)*len(all)/(8*count)])
		}
	}
	return paths
}

// TestSculptValidation prints the table in docs/sculpt.md, and holds the manual to its claims.
func TestSculptValidation(t *testing.T) {
	if *sculptedDir == "" {
		t.Skip("takes minutes; run make validate-sculpt")
	}
	for _, trial := range sculptTrials {
		dir := filepath.Join(*sculptedDir, trial.layer)
		t.Run("make/"+trial.layer, func(t *testing.T) {
			for i, size := range trial.shifts {
				flags := []string{
					"sculpt", "--layer", trial.layer, "--out", dir,
					fmt.Sprintf("--shift=%g,%g", -size, size), fmt.Sprint("--sham=", i == 0),
				}
				t.Log(runBeholder(t, append(flags, validationPictures(t)...)...).stdout)
			}
		})
		t.Run("judge/"+trial.layer, func(t *testing.T) {
			rows := testkit.ReadCSV(t, filepath.Join(dir, "stimuli.csv"))
			for _, size := range trial.shifts {
				trial.judge(t, stimuliAt(t, rows, -size, "false"), stimuliAt(t, rows, size, "false"))
			}
			size := trial.shifts[0]
			denser, sparser := stimuliAt(t, rows, -size, "false"), stimuliAt(t, rows, size, "false")
			shams := slices.Concat(stimuliAt(t, rows, -size, "true").rows, stimuliAt(t, rows, size, "true").rows)
			judgeShams(t, sculpted{t, shams}, sculpted{t, slices.Concat(denser.rows, sparser.rows)})
		})
		t.Run("compare/"+trial.layer, func(t *testing.T) {
			rows := testkit.ReadCSV(t, filepath.Join(dir, "stimuli.csv"))
			denser, sparser := stimuliAt(
				t,
				rows,
				-trial.shifts[0],
				"false",
			), stimuliAt(
				t,
				rows,
				trial.shifts[0],
				"false",
			)
			printAgreement(t, dir, denser, sparser, trial.block, "--network", "siglip")
			if trial.layer <= "conv3_3" { // where the Caffe weights end
				head := testkit.Shared(t, "data/vgg16-caffe-head/conv1_1-conv3_3.safetensors")
				printAgreement(t, dir, denser, sparser, trial.layer, "--weights", head, "--preprocess", "caffe")
			}
		})
	}
}

// sculpted is some rows of stimuli.csv.
type sculpted struct {
	t    *testing.T
	rows []testkit.Row
}

func stimuliAt(t *testing.T, rows []testkit.Row, shift float64, sham string) sculpted {
	return sculpted{t, slices.DeleteFunc(slices.Clone(rows), func(r testkit.Row) bool {
		return r.Float(t, "shift") != shift || r["sham"] != sham
	})}
}

func (s sculpted) column(name string) (values []float64) {
	for _, r := range s.rows {
		values = append(values, r.Float(s.t, name))
	}
	return values
}

func (s sculpted) mean(name string) float64 { return stat.Mean(s.column(name), nil) }

// moved is the mean size of a measure's change, which may be as a share of the source's value.
func (s sculpted) moved(measure string, isShare bool) (mean float64) {
	for _, r := range s.rows {
		change := r.Float(s.t, measure+"_change")
		if isShare {
			change /= r.Float(s.t, measure) - change
		}
		mean += math.Abs(change) / float64(len(s.rows))
	}
	return mean
}

func (s sculpted) reached() int {
	return len(slices.DeleteFunc(slices.Clone(s.rows), func(r testkit.Row) bool { return r["reached"] != "true" }))
}

func (trial sculptTrial) judge(t *testing.T, denser, sparser sculpted) {
	both, size := sculpted{t, slices.Concat(denser.rows, sparser.rows)}, sparser.mean("shift")
	apart := func(column string) float64 { return sparser.mean(column) - denser.mean(column) }
	kept := func(view string) float64 { return 100 * apart(view) / apart("shift_reached") }
	complexity, slope := 100*both.moved("complexity", true), both.moved("fourier_slope_redies", false)
	mirror, half, zoom, jpeg := kept("mirror_shift"), kept("half_size_shift"), kept("zoom_shift"), kept("jpeg_shift")
	fmt.Printf("| `%s` | ±%g | %d, %d | %.3f, %.3f | %.1f%% | %.3f | %.0f%% | %.0f%% | %.0f%% | %.0f%% |\n",
		trial.layer, size, denser.reached(), sparser.reached(), denser.mean("ssim"), sparser.mean("ssim"),
		complexity, slope, mirror, half, zoom, jpeg)
	for claim, holds := range map[string]bool{
		"9 in 10 are reached":          size != trial.shifts[0] || 10*both.reached() >= 9*len(both.rows),
		"no SSIM is under 0.93":        slices.Min(both.column("ssim")) >= 0.93,
		"both directions go as far":    math.Abs(denser.mean("ssim")-sparser.mean("ssim")) <= 0.02,
		"sharpness is constant":        complexity < 1 && slope < 0.02,
		"saturation is constant":       both.moved("mean_hsv_s", false) < 0.002,
		"the levels are constant":      both.moved("mean", false) < 0.5 && both.moved("contrast", false) < 0.5,
		"the shift survives each view": mirror >= 90 && half >= 90 && zoom >= 70 && jpeg >= 80,
	} {
		if !holds {
			t.Errorf("at ±%g it is false that %s", size, claim)
		}
	}
}

func judgeShams(t *testing.T, shams, edits sculpted) {
	shifts := shams.column("shift_reached")
	furthest := max(slices.Max(shifts), -slices.Min(shifts))
	fmt.Printf("Shams: %d of %d reached, none beyond %.2f SD, at an SSIM of %.3f for %.3f\n",
		shams.reached(), len(shifts), furthest, shams.mean("ssim"), edits.mean("ssim"))
	if 10*shams.reached() < 9*len(shifts) || math.Abs(shams.mean("ssim")-edits.mean("ssim")) > 0.002 {
		t.Error("the shams fall short")
	}
}

// printAgreement counts the pairs that another network puts in the same order, and says how far apart it has them.
func printAgreement(t *testing.T, dir string, denser, sparser sculpted, layer string, flags ...string) {
	giniOf := func(s sculpted) []float64 {
		args := append([]string{"analyze", "--out", filepath.Join(t.TempDir(), "other.csv")}, flags...)
		for _, r := range s.rows {
			args = append(args, filepath.Join(dir, r["image"]))
		}
		mustRun(t, args...)
		return sculpted{t, testkit.ReadCSV(t, args[2])}.column("gini_" + layer)
	}
	low, high, agreed := giniOf(denser), giniOf(sparser), 0
	for i := range low {
		if high[i] > low[i] {
			agreed++
		}
	}
	fmt.Printf("%s, %s: %d of %d pairs agree, %.2f of the pictures' SD apart\n", filepath.Base(flags[1]), layer,
		agreed, len(low), (stat.Mean(high, nil)-stat.Mean(low, nil))/stat.StdDev(low, nil))
}
