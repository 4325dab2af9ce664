package predictors

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/measure/block"
	"beholder/internal/network"
	"beholder/internal/network/zoo"
	"beholder/internal/papers/design"
	"beholder/internal/papers/study"
	"beholder/internal/publish/table"
	"beholder/internal/testkit"
)

// csvOf makes a sheet from its titles, which commas part, and a function for each row.
func csvOf(titles string, count int, row func(i int) []any) string {
	rows := make([][]any, count)
	for i := range rows {
		rows[i] = row(i)
	}
	return string(table.Bytes(strings.Split(titles, ","), rows))
}

func imageName(i int) string { return fmt.Sprintf("p%d.jpg", i) }

// ginis draws each image's sparsity in some layers, with a standard deviation of 0.05.
func ginis(random *rand.Rand, images, layers int) [][]float64 {
	values := make([][]float64, images)
	for i := range values {
		for range layers {
			values[i] = append(values[i], 0.5+0.05*random.NormFloat64())
		}
	}
	return values
}

func z(gini float64) float64 { return (gini - 0.5) / 0.05 }

func TestBadTablesNameTheirFault(t *testing.T) {
	t.Parallel()
	tableWith := func(titles string, last ...any) string {
		return csvOf(titles, 15, func(i int) []any {
			if i == 14 {
				return append([]any{"z.jpg", 1}, last...)
			}
			return []any{imageName(i), 1 + i%5, 0.5, "full"}
		})
	}
	for message, contents := range map[string]string{
		"no column holds the Gini index": tableWith("image,rating,layer1,weights", 0.4, "full"),
		`"z.jpg" has no value`:           tableWith("image,rating,fc1,weights", "NA", "full"),
		`999 in the column "fc1"`:        tableWith("image,rating,fc1,weights", 999, "full"),
		"always between 0 and 1":         tableWith("image,rating,fc1,weights", -0.2, "full"),
		"differ in their weights":        tableWith("image,rating,gini_fc1,weights", 0.4, "quantized"),
		"too few":                        "image,rating,fc1\na.jpg,1,0.5\nb.jpg,2,0.6\n",
	} {
		_, err := ofTable(Request{}, contents)
		if err == nil || !strings.Contains(err.Error(), message) || !strings.Contains(err.Error(), "table.csv") {
			t.Errorf("got %v, want the file's name and %q", err, message)
		}
	}

	// A layer that never varies explains nothing, and stops nothing.
	s := testkit.Must(ofTable(Request{}, tableWith("image,rating,fc1,weights", 0.5, "full")))
	files(t, s)
	hasNote(t, s, "fc1 is the same in every image")
	hasNote(t, s, "With only 15 independent images")
	if layer := s.Metrics[0].Layers[0]; layer.R2 > 0 || layer.P != 1 {
		t.Errorf("a constant layer gave %+v", layer)
	}
}

func TestCopiesStayInOneFoldWhateverTheGroup(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	pictures, ratings := ginis(random, 20, len(zoo.VGG16.Layers)), ginis(random, 20, 1)
	titles := "image,rating,session," + strings.Join(network.Names(zoo.VGG16.Layers), ",")
	sheet := func(session func(i int) int) string {
		return csvOf(
			titles,
			80,
			func(i int) []any { return []any{imageName(i), ratings[i/4], session(i), pictures[i/4]} },
		)
	}
	for _, group := range []string{"", "session"} {
		s := testkit.Must(ofTable(Request{Group: group}, sheet(func(i int) int { return i / 2 })))
		all := s.Metrics[0].Model(study.AllSparsity)
		// With three or four pictures a fold, chance gives a paper-style R² of about 0.45.
		if s.Clusters != 20 || all.R2 > 0.2 || all.R2Paper > 0.7 || all.P < 0.01 {
			t.Errorf("grouped by %q: %d groups, and random ratings gave %+v", group, s.Clusters, all)
		}
		var folds []string
		for line := range strings.Lines(files(t, s)["folds.csv"]) {
			_, ofImage, _ := strings.Cut(line, ",")
			folds = append(folds, ofImage)
		}
		for four := range slices.Chunk(folds[1:], 4) {
			if slices.Min(four) != slices.Max(four) {
				t.Fatalf("grouped by %q: copies were split", group)
			}
		}
		if layer := s.Metrics[0].BestLayer(); layer.HolmP < 0.05 {
			t.Errorf("copies were counted as evidence for %+v", layer)
		}
		hasNote(t, s, "p0.jpg = p1.jpg = p2.jpg = p3.jpg")
	}
	// Each session holds every picture, so none can be held out.
	s := testkit.Must(ofTable(Request{Group: "session"}, sheet(func(i int) int { return i % 4 })))
	if hasNote(
		t,
		s,
		"pictures were held out in place of groups",
	); s.Clusters != 20 ||
		s.GroupedBy != "near-duplicates" {
		t.Errorf("there are %d groups, by %s", s.Clusters, s.GroupedBy)
	}
}

func TestReportsNameNoAbsolutePath(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"/home/someone/", `C:\Users\someone\`} {
		values := ginis(rand.New(rand.NewPCG(1, 1)), 20, 2)
		s := testkit.Must(ofTable(Request{}, csvOf("image,rating,fc1,fc2", 20, func(i int) []any {
			name := fmt.Sprint(folder, "set", i%2, folder[len(folder)-1:], imageName(i))
			if i == 19 {
				return []any{name, "NA", values[i]}
			}
			return []any{name, i % 7, values[i]}
		})))
		written := files(t, s)
		for name, text := range written {
			if strings.Contains(text, "someone") {
				t.Errorf("%s names %s", name, folder)
			}
		}
		if name := strings.Split(written["folds.csv"], "\n")[2]; !strings.HasPrefix(name, "set1") {
			t.Errorf("the second image is called %q", name)
		}
	}
}

// The first layer is the third classic measure renamed, and the second is new.
// Each of them, another classic measure and noise make a quarter of the variance.
func TestSparsityIsSetBesideTheClassicMeasures(t *testing.T) {
	t.Parallel()
	const images = 600
	random := rand.New(rand.NewPCG(2, 2))
	layers, classic := ginis(random, images, 2), ginis(random, images, len(block.ClassicMeasures))
	titles := "image,rating,conv1_1,fc2," + strings.Join(classicBlock.Columns(nil), ",")
	s := testkit.Must(ofTable(Request{}, csvOf(titles, images, func(i int) []any {
		classic[i][0], classic[i][2] = 700, layers[i][0]
		row := []any{
			imageName(i),
			z(layers[i][0]) + z(layers[i][1]) + z(classic[i][5]) + random.NormFloat64(),
			layers[i],
		}
		if row = append(row, classic[i][:46]); i == 7 {
			return append(row, nil)
		}
		return append(row, classic[i][46])
	})))
	m := s.Metrics[0]
	for name, want := range map[string]float64{
		study.AllSparsity: 0.5, study.ClassicAlone: 0.5, study.ClassicAndSparsity: 0.75,
	} {
		row := m.Model(name)
		near(t, name, row.R2, want-0.02, 0.06) // 46 measures cost a little
	}
	for _, over := range []string{study.ClassicAlone, study.AllSparsity} {
		gain := m.Gain(study.ClassicAndSparsity, over)
		near(t, s.Question(gain), gain.Value, 0.25, 0.06)
	}
	near(t, "the renamed layer", s.Classic.Layers[0].Explained.Value, 1, 0.001)
	near(t, "the new layer", s.Classic.Layers[1].Explained.Value, 0, 0.02)
	if layer, measure, r := s.Classic.Closest(); layer != "conv1_1" || measure != "rms_contrast" || r < 0.999 {
		t.Errorf("the closest are %s and %s, at %v", layer, measure, r)
	}
	want := stat.Correlation(design.Matrix(layers).RawRowView(1), design.Matrix(classic).RawRowView(5), nil)
	red := slices.Index(s.Classic.Measures, "mean_rgb_r")
	near(t, "r of fc2 and mean_rgb_r", s.Classic.Layers[1].Correlations[red], want, 1e-6) // the table has seven digits
	hasNote(t, s, "same in every image, and were left out: image_size.")
	hasNote(t, s, "mean of the others for it: 1, such as p7.jpg")
	if written := files(t, s); !strings.Contains(written["table1.csv"], "\nclassic_and_sparsity,") {
		t.Errorf("table1.csv is\n%s", written["table1.csv"])
	}
}

// singleRatings has a slope on fc1 of +1 for experts and -1 for novices, plus 1
// in paintings, and none on fc2. The five sketches are too few to tell.
func singleRatings() (values, ratings string) {
	const images, raters = 85, 12
	random := rand.New(rand.NewPCG(4, 4))
	layers, appeal := ginis(random, images, 2), ginis(random, images, 1)
	values = csvOf("image,fc1,fc2", images, func(i int) []any { return []any{imageName(i), layers[i]} })
	return values, csvOf("rater,age,training,image,kind,rating", images*raters, func(i int) []any {
		image, rater := i%images, i/images
		kind, training := []string{"photo", "painting", "sketch"}[image/40], []string{"expert", "novice"}[rater%2]
		slope := float64(1 - 2*(rater%2) + image/40)
		rating := 10 + slope*z(layers[image][0]) + 0.3*z(appeal[image][0]) + random.NormFloat64()
		return []any{fmt.Sprint("r", rater), 20 + 3*rater, training, imageName(image), kind, rating}
	})
}

func TestGroupsOfImagesAndOfRatersAreCompared(t *testing.T) {
	t.Parallel()
	values, ratings := singleRatings()
	for column, want := range map[string]struct {
		level      string
		difference float64 // the first group's slope less the second's
	}{"kind": {"images", 1}, "training": {"raters", 2}} {
		s := testkit.Must(ofTable(Request{By: column}, values, ratings))
		slopes := s.Comparison.Layers[0].Slopes
		near(t, column+": the difference in slope", slopes[0].Value-slopes[1].Value, want.difference, 0.25)
		if differing, _ := s.Comparison.Differing(); !slices.Equal(differing, []string{"fc1"}) ||
			s.ByLevel != want.level {
			t.Errorf("%s is about the %s, and differs in %v", column, s.ByLevel, differing)
		}
		written := files(t, s)
		if !strings.HasPrefix(written["groups.csv"], "group,") || !strings.HasPrefix(written["raters.csv"], "rater,") {
			t.Errorf("%s: groups.csv or raters.csv is missing", column)
		}
		if last := s.Comparison.Groups[len(slopes)-1]; column == "kind" &&
			(slopes[2] != nil || last.Models != nil || !strings.Contains(last.Note, "at least 12, not 5")) {
			t.Errorf("five sketches gave %+v", last)
		}
		if strings.Contains(written["group-effects.svg"], "sketch") {
			t.Error("the figure names a group that it does not draw")
		}
	}
}

func TestATablesColumnsServeBesideASheetOfRatings(t *testing.T) {
	t.Parallel()
	values := ginis(rand.New(rand.NewPCG(6, 6)), 30, 2)
	measured := csvOf("image,rating,kind,artist,size,fc1,fc2", 30, func(i int) []any {
		return []any{imageName(i), 0, []string{"a", "b"}[i%2], i / 2, i * i, values[i]}
	})
	ratings := csvOf("image,rating", 30, func(i int) []any { return []any{imageName(29 - i), (29 - i) % 7} })
	r := Request{By: "kind", Group: "artist", Covariates: []string{"size"}}
	got := files(t, testkit.Must(ofTable(r, measured, ratings)))
	together := csvOf("image,rating,kind,artist,size,fc1,fc2", 30, func(i int) []any {
		return []any{imageName(i), i % 7, []string{"a", "b"}[i%2], i / 2, i * i, values[i]}
	})
	want := files(t, testkit.Must(ofTable(r, together)))
	for _, name := range []string{"table1.csv", "groups.csv"} {
		if got[name] == "" || got[name] != want[name] {
			t.Errorf("%s is\n%s, and from one table\n%s", name, got[name], want[name])
		}
	}
}

func TestGroupsThatAreAllTooSmallGetANote(t *testing.T) {
	t.Parallel()
	values := ginis(rand.New(rand.NewPCG(5, 5)), 20, 2)
	s := testkit.Must(ofTable(Request{By: "kind"}, csvOf("image,rating,kind,fc1,fc2", 20, func(i int) []any {
		return []any{imageName(i), i % 7, []string{"a", "b", "c"}[i%3], values[i]}
	})))
	if html := files(t, s)["index.html"]; !strings.Contains(html, "are too small to test") {
		t.Errorf("the report is\n%s", html)
	}
}

func TestColumnsThatCannotServeAreRefused(t *testing.T) {
	t.Parallel()
	values, ratings := singleRatings()
	for message, r := range map[string]Request{
		`"age" belongs to the raters`:      {Covariates: []string{"age"}},
		`"training" belongs to the raters`: {Covariates: []string{"training"}},
		`"rater" belongs to the raters`:    {Covariates: []string{"rater"}},
		`"image" has 85`:                   {By: "image"},
	} {
		if _, err := ofTable(r, values, ratings); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func TestAnyColumnsMayBePredictors(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 7))
	table := csvOf("image,stage1,stage2,stage_name,typicality,gini_fc1,rating", 200, func(i int) []any {
		x := ginis(random, 1, 4)[0]
		return []any{imageName(i), 100 * x[0], x[1], "a", -x[2], x[3], 5 + z(x[0]) + z(x[2]) + random.NormFloat64()}
	})
	s := testkit.Must(ofTable(Request{Columns: []string{"STAGE*", "typicality"}}, table))
	for i, want := range map[int]float64{0: 1, 1: 0, 2: -1} {
		near(t, s.Metrics[0].Layers[i].Layer, s.Metrics[0].Layers[i].Points.Value, want, 0.3)
	}
	all := s.Metrics[0].Model(study.AllSparsity)
	near(t, "R²", all.R2, 0.66, 0.1)
	html := files(t, s)["index.html"]
	if !strings.Contains(html, "stage1, stage2 and typicality") ||
		regexp.MustCompile(`VGG|Gini|layer`).MatchString(html) {
		t.Errorf("the report should name the columns, and no network:\n%s", html)
	}
	for message, columns := range map[string][]string{"no column of numbers": {"depth*"}, "rating itself": {"rating"}} {
		if _, err := ofTable(Request{Columns: columns}, table); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%q: got %v", columns, err)
		}
	}
}

func TestAnotherNetworksLayersAreStudiedAndNotCalledVGG16s(t *testing.T) {
	t.Parallel()
	values := ginis(rand.New(rand.NewPCG(8, 8)), 20, 3)
	s := testkit.Must(ofTable(Request{}, csvOf("image,rating,weights,gini_conv3_3,gini_conv3_4,gini_all", 20,
		func(i int) []any { return []any{imageName(i), i % 7, "mine", values[i]} })))
	hasNote(t, s, "were not studied: gini_all")
	if html := files(t, s)["index.html"]; !strings.Contains(html, "2 layers (conv3_3 to conv3_4) came from") {
		t.Errorf("the report is\n%s", html)
	}
}
