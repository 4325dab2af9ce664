package main

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kovidgoyal/imaging"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/network/checkpoint/checkpointtest"
	"beholder/internal/photo"
	"beholder/internal/rating"
	"beholder/internal/testkit"
	"beholder/weights/models"
)

// ratingsOf returns each image's predicted rating, or NaN for "cannot tell".
func ratingsOf(t testing.TB, args ...string) []float64 {
	t.Helper()
	_, rows := analyzeRows(t, args...)
	ratings := slices.Repeat([]float64{math.NaN()}, len(rows))
	for i, row := range rows {
		if row["cannot_tell"] == "" {
			ratings[i] = row.Float(t, "rating")
		}
	}
	return ratings
}

func bothRated(a, b []float64) (keptA, keptB []float64) {
	for i := range a {
		if !math.IsNaN(a[i] + b[i]) {
			keptA, keptB = append(keptA, a[i]), append(keptB, b[i])
		}
	}
	return keptA, keptB
}

// useOwnCache lets a benchmark share the measurements in BEHOLDER_MEASUREMENTS, if that is set.
func useOwnCache(b *testing.B) {
	if dir := os.Getenv("BEHOLDER_MEASUREMENTS"); dir != "" {
		measurementDirs.Store(b, dir)
	}
}

func imagesIn(t testing.TB, folder string) []string {
	images, err := batch.Find(testkit.Shared(t, "data/"+folder))
	if err != nil {
		t.Fatal(err)
	}
	return images
}

func TestAutoChoosesAModelAndStopsTextAndBlanks(t *testing.T) {
	root := testkit.Root(t)
	_, rows := analyzeRows(t, "--model", "auto", root+"/web/samples", root+"/web/test/pictures")
	refused := map[string]string{"blank.png": "a blank", "text.png": "a page of text"}
	for _, row := range rows {
		name := filepath.Base(row["image"])
		reason, isRefused := refused[name]
		if delete(refused, name); (row["rating"] == "") != isRefused || !strings.Contains(row["cannot_tell"], reason) ||
			!strings.HasPrefix(row["model"], "everyday-siglip@") {
			t.Errorf("%s: %s gives %q, or cannot tell as %q", name, row["model"], row["rating"], row["cannot_tell"])
		}
	}
	if len(refused) > 0 {
		t.Errorf("no row for %v", refused)
	}
}

func TestAutoTellsPaintingsFromLandscapes(t *testing.T) {
	args := []string{"--model", "auto"}
	for _, path := range []string{
		"oasis/images/Lake 2.jpg", "oasis/images/Sunset 2.jpg", "london/images/001_03.jpg",
		"sidhu2018/abstract/01.jpg", "sidhu2018/representational/01.jpg",
	} {
		args = append(args, testkit.Shared(t, "data/"+path))
	}
	_, rows := analyzeRows(t, args...)
	// A face is rated only on request.
	for i, want := range []string{"everyday", "everyday", "everyday", "abstract", "representational"} {
		isTrained := !strings.Contains(rows[i]["image"], "london")
		if row := rows[i]; row["rating"] == "" || (row["in_training"] == "true") != isTrained ||
			!strings.HasPrefix(row["model"], want+"-siglip@") {
			t.Errorf("%s: %s gives %q", row["image"], row["model"], row["rating"])
		}
	}
}

func TestAutoRatesAPortraitAlikeInEveryFormat(t *testing.T) {
	args := []string{"--model", "auto", imagesIn(t, "london/images")[0]}
	_, rows := analyzeRows(t, args...)
	model, rating := rows[0]["model"], rows[0]["rating"]
	in := func(format string) string {
		return mustRun(t, append([]string{"analyze", "--format", format}, args...)...)
	}
	mustContain(t, in("json"), fmt.Sprintf(`"model":%q,"rating":%s,`, model, rating), `"guessed_kind":"portraits"`)
	number := testkit.Must(strconv.ParseFloat(rating, 64))
	mustContain(t, in("table"), "Model "+model, fmt.Sprintf("about %.1f ", number))
}

func TestAModelOfAFewPaintingsTurnsAwayAPortrait(t *testing.T) {
	paintings, portrait := imagesIn(t, "sidhu2018/abstract")[:13], imagesIn(t, "london/images")[0]
	t.Chdir(t.TempDir())
	sheet := "image,rating\n"
	for i, path := range paintings {
		sheet += fmt.Sprintf("%s,%d\n", filepath.Base(path), i%5)
	}
	putFile(t, "r.csv", sheet)
	mustRun(t, "fit", "r.csv", "--images", filepath.Dir(paintings[0]), "--out", "m.json")
	_, rows := analyzeRows(t, "--model", "m.json", paintings[0], portrait)
	if rows[0]["rating"] == "" || !strings.Contains(rows[1]["cannot_tell"], "looks like") {
		t.Errorf("the painting gets %q, and the portrait %q", rows[0]["rating"], rows[1]["rating"])
	}
}

func TestTheSavedMapSumsToTheRating(t *testing.T) {
	t.Parallel()
	for _, model := range []string{"everyday-features", "abstract-siglip"} { // which reads both networks
		dir, cat := t.TempDir(), testkit.Root(t)+"/web/samples/cat.jpg"
		got := ratingsOf(t, cat, "--model", model, "--maps", dir, "--layers", "conv5_3")[0]
		want := testkit.Must(rating.Read(testkit.Must(models.File(model)))).Ratings.Mean
		for _, cell := range readNpy(t, testkit.Must(filepath.Glob(dir + "/*/all-rating.npy"))[0], "14, 14") {
			want += float64(cell)
		}
		if !(math.Abs(got-want) < 1e-5) {
			t.Errorf("%s: the rating is %g, and the mean and the map make %g", model, got, want)
		}
	}
}

func TestSigLIPsSparsityTakesItsFullWeights(t *testing.T) {
	t.Parallel()
	checkpointtest.SigLIP(t)
	dir, cat := t.TempDir(), testkit.Root(t)+"/web/samples/cat.jpg"
	_, rows := analyzeRows(t, cat, "--network", "siglip", "--model", "everyday-siglip", "--maps", dir)
	local := readNpy(t, testkit.Must(filepath.Glob(dir + "/*/block12-local.npy"))[0], "14, 14")
	// PyTorch gives these for Hugging Face's network, on Pillow's pixels.
	for what, pair := range map[string][2]float64{
		"gini_block1":                   {rows[0].Float(t, "gini_block1"), 0.94689},
		"hoyer_block12":                 {rows[0].Float(t, "hoyer_block12"), 0.86302},
		"the middle patch's Gini index": {float64(local[7*14+7]), 0.98209},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 3e-4) {
			t.Errorf("%s is %v, want %v", what, pair[0], pair[1])
		}
	}
	if !strings.HasPrefix(rows[0]["weights"], "siglip-full@") || rows[0]["rating"] == "" {
		t.Errorf("%s gave the rating %q", rows[0]["weights"], rows[0]["rating"])
	}
	mustFail(t, "--network vgg16", "analyze", cat, "--network", "siglip", "--model", "everyday-features")
	mustFail(t, "none of the layers", "analyze", cat, "--network", "siglip", "--measures", "features")
}

func TestAPortraitModelNeedsAFace(t *testing.T) {
	_, rows := analyzeRows(t, "--model", "portraits-features", testkit.Root(t)+"/web/samples/rocket.jpg")
	if rows[0]["rating"] != "" || !strings.Contains(rows[0]["cannot_tell"], "no face") {
		t.Errorf("a rocket as a portrait: %q, %q", rows[0]["rating"], rows[0]["cannot_tell"])
	}
}

var framings = []string{"square", "3:4", "9:16", "mirrored"}

// reframe saves a square portrait in each of the framings.
func reframe(t testing.TB, path string) (paths []string) {
	dir := t.TempDir()
	err := batch.Use(path, func(picture *photo.Picture) error {
		const side = 720
		square := picture.Scaled(side, side)
		narrow := func(width int) image.Image {
			return square.SubImage(image.Rect((side-width)/2, 0, (side+width)/2, side))
		}
		for i, img := range []image.Image{square, narrow(side * 3 / 4), narrow(side * 9 / 16), imaging.FlipH(square)} {
			paths = append(paths, filepath.Join(dir, fmt.Sprint(i, ".png")))
			if err := writePNG(paths[i], img); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestAFaceIsRatedAlikeInAnyFraming(t *testing.T) {
	paths := reframe(t, imagesIn(t, "london/images")[0])
	for _, model := range []string{"portraits-features", "portraits-sparsity"} {
		// A fifth of the width of the better model's interval, on a scale of 1 to 5.
		got := ratingsOf(t, append(paths, "--model", model)...)
		if floats.HasNaN(got) || floats.Max(got)-floats.Min(got) > 0.17 {
			t.Errorf("%s: %v for %v", model, got, framings)
		}
	}
}

// BenchmarkFraming measures how far reframing moves the ratings of every fifth London face.
func BenchmarkFraming(b *testing.B) {
	useOwnCache(b)
	var paths []string
	for five := range slices.Chunk(imagesIn(b, "london/images"), 5) {
		paths = append(paths, reframe(b, five[0])...)
	}
	for _, model := range []string{"portraits-siglip", "portraits-features", "portraits-sparsity"} {
		by := make([][]float64, len(framings))
		for i, rating := range ratingsOf(b, append(paths, "--model", model)...) {
			by[i%len(by)] = append(by[i%len(by)], rating)
		}
		for i, framing := range framings[1:] {
			square, other := bothRated(by[0], by[i+1])
			rms := floats.Distance(square, other, 2) / math.Sqrt(float64(len(other)))
			b.Logf("%s, %s: %d of %d rated, rms change %.3f, largest %.3f",
				model, framing, len(other), len(by[0]), rms, floats.Distance(square, other, math.Inf(1)))
		}
	}
}

// BenchmarkPackAgainstFull compares each shipped model's predictions from the
// two weights, on some 60 images that the pack was not calibrated on.
func BenchmarkPackAgainstFull(b *testing.B) {
	useOwnCache(b)
	folders := map[string]string{
		"everyday": "oasis/images", "portraits": "scut-fbp5500/images",
		"abstract": "sidhu2018/abstract", "representational": "sidhu2018/representational",
	}
	for _, model := range models.Names() {
		kind, _, _ := strings.Cut(model, "-")
		m, path := testkit.Must(rating.Read(testkit.Must(models.File(model)))), filepath.Join(b.TempDir(), "m.json")
		m.HeldOut = nil // or its training pictures would get the same ratings from any weights
		if err := os.WriteFile(path, testkit.Must(m.Bytes()), 0o600); err != nil {
			b.Fatal(err)
		}
		images, args := imagesIn(b, folders[kind]), []string{"--model", path}
		// `make pack` takes odd places only.
		for chunk := range slices.Chunk(images, (len(images)+60)/120*2) {
			args = append(args, chunk[0])
		}
		full, pack := bothRated(ratingsOf(b, append(args, "--weights", "full")...), ratingsOf(b, args...))
		r := stat.Correlation(full, pack, nil)
		shift := (stat.Mean(pack, nil) - stat.Mean(full, nil)) / stat.StdDev(full, nil)
		b.Logf("%s: %d of %d rated, r = %.4f, mean shift %+.3f standard deviations of the predictions",
			model, len(full), len(args)-2, r, shift)
		leastR := 0.999
		if m.Predictors.Has(block.SigLIP) {
			leastR = 0.995
		}
		if !(r >= leastR && math.Abs(shift) < 0.05) {
			b.Fail()
		}
	}
}
