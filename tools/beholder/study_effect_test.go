package main

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/testkit"
)

// writeExperiment makes trials.csv, and the stimuli.csv of its pictures, in which blur is called shift. The photos
// differ far more than the versions of one do.
func writeExperiment(t *testing.T, effect float64) {
	t.Helper()
	const photos, raters = 12, 24
	random := rand.New(rand.NewPCG(1, 0))
	trials, stimuli := "participant,image,photo,blur,rating\n", "image,source,layer,shift\n"
	for i := range photos * raters {
		photo, rater := i/raters, i%raters
		blur := (photo+rater)%3 - 1
		image := fmt.Sprintf("p%d_v%d.png", photo, blur+1)
		rating := 2 + float64(photo)/3 + effect*float64(blur) + 0.5*random.NormFloat64()
		trials += fmt.Sprintf("r%d@example.org,%s,p%d,%d,%.1f\n", rater, image, photo, blur, rating)
		if rater < 3 {
			stimuli += fmt.Sprintf("%s,p%d.jpg,conv3_3,%d\n", image, photo, blur)
		}
	}
	for name, text := range map[string]string{"trials.csv": trials, "stimuli.csv": stimuli} {
		if err := atomicfile.WriteFile(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStudyFindsAnExperimentsEffect(t *testing.T) {
	t.Chdir(t.TempDir())
	writeExperiment(t, -0.3)
	for _, row := range testkit.ReadCSV(t, "stimuli.csv") {
		if err := atomicfile.WriteFile(row["image"], nil); err != nil { // no picture is ever opened
			t.Fatal(err)
		}
	}
	for _, flags := range []string{
		"--vary blur --within photo", "--images .", "--join stimuli.csv", "--images . --join stimuli.csv",
		"--table stimuli.csv --vary shift --within source",
	} {
		printed := mustRun(t, strings.Fields("study trials.csv --rating rating --out report "+flags)...)
		first := testkit.ReadCSV(t, "report/effect.csv")[0]
		if math.Abs(first.Float(t, "estimate")+0.3) > 0.08 || first.Float(t, "high") > -0.15 ||
			!strings.Contains(
				printed,
				"Ratings fall with",
			) || strings.Contains(fileText(t, "report/index.html"), "@example") {
			t.Errorf("%s: got %v and\n%s", flags, first, printed)
		}
	}
	got := runBeholder(
		t,
		"study",
		"trials.csv",
		"--rating",
		"rating",
		"--vary",
		"blur",
		"--within",
		"image",
		"--out",
		"report",
	)
	if got.status != 1 || !strings.Contains(got.stderr, `trials.csv: "blur" never differs`) {
		t.Errorf("got %+v", got)
	}
}

// Each participant's file is named after them, one is left out by name, and one gave up.
func TestAReportNamesNoRaterUnlessAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	writeExperiment(t, -0.3)
	sheets, table := map[string]string{}, "image,size\n"
	for i, row := range testkit.ReadCSV(t, "trials.csv") {
		name := row["participant"] + "_2026.csv"
		if sheets[name] == "" {
			sheets[name] = "participant,image,rating\n"
		}
		if i < 48 || row["participant"] != "r5@example.org" {
			sheets[name] += row["participant"] + "," + row["image"] + "," + row["rating"] + "\n"
		}
		if i%24 < 3 {
			table += fmt.Sprintf("%s,%d\n", row["image"], i*i%17)
		}
	}
	names := strings.Join(slices.Sorted(maps.Keys(sheets)), " ")
	sheets["sizes.csv"] = table
	for name, text := range sheets {
		if err := atomicfile.WriteFile(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	for flags, named := range map[string]bool{
		"--join stimuli.csv": false, "--table sizes.csv --predictors size": false,
		"--table sizes.csv --predictors size --name-raters": true,
	} {
		mustRun(t, strings.Fields("study "+names+" --where participant!=r3@example.org --out report "+flags)...)
		files, _ := filepath.Glob("report/*.*")
		for _, file := range files {
			if i := strings.Index(fileText(t, file), "@example"); i >= 0 && !named {
				t.Errorf("%s: %s has %.80q", flags, file, fileText(t, file)[i-20:])
			}
		}
		if named && !strings.Contains(fileText(t, "report/raters.csv"), "r5@example.org,") {
			t.Error("the raters are not named")
		}
	}
}

// The pictures lie in a folder for each condition, under a table made by hand. One rater's age is a code.
func TestAnExperimentOnStimuliMadeElsewhere(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 0))
	files := map[string]string{
		"in/stimuli.csv": "image,source,blur\n", "trials.csv": "beholder_task,participant,age,image,rating\n",
	}
	for i := range 12 * 12 {
		rater, source, blur := i/12, i%12/2, i%2
		image, age := fmt.Sprintf("blur%d/p%d.png", blur, source), 20+rater
		if files["in/"+image] = image; rater == 0 {
			files["in/stimuli.csv"] += fmt.Sprintf("%s,p%d,%d\n", image, source, blur)
			age = -99
		}
		rating := 4 - float64(blur) + float64(rater%3) + 0.01*random.NormFloat64()
		files["trials.csv"] += fmt.Sprintf("rating,r%d,%d,%s,%.3f\n", rater, age, image, rating)
	}
	for name, text := range files {
		if err := atomicfile.WriteFile(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	const study = "study trials.csv --images in --out report "
	for command, want := range map[string]string{
		study:                                  "with --vary COLUMN",
		study + "--vary blur":                  "Ratings fall with blur: −0.99",
		study + "--vary blur --by participant": "names the raters",
		study + "--vary blur --covariates age": "-99 looks like a code",
		study + "--vary blur --covariates age --missing=-99": "12 of 144 answers are left out",
		study + "--vary blur --missing 0":                    "Ratings fall with blur: −0.99",
	} {
		if got := runBeholder(t, strings.Fields(command)...); !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", command, got, want)
		}
	}
	for _, site := range []string{"in", "."} {
		if got := runBeholder(
			t,
			"experiment",
			"in",
			"--out",
			site,
		); !strings.Contains(
			got.stderr,
			"holds the stimuli",
		) {
			t.Errorf("%s: got %+v", site, got)
		}
	}
}

func TestAnExperimentTellsItsConditionsFromAnswersAndCodes(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		levels, flags string
		status        int
		want          string
	}{
		{"0 1", "--vary condition", 0, `(column "rating")`},
		{"0 1", "--vary rating", 1, `"rating" looks like the answers`},
		{"0 1", "--vary rating --rating rt_ms", 0, `(column "rt_ms")`},
		{"0 1 -99", "--vary condition", 1, "--missing"},
		{"0 10 100 -99", "--vary condition", 1, "-99 looks like a code"},
		{"1 5 9 -99", "--vary condition", 1, "-99 looks like a code"},
		{"1 2 3 999", "--vary condition", 1, "999 looks like a code"},
		{"0 1 -99", "--vary condition --missing=0,-99", 0, "20 of 60 answers are left out"},
		{"0 1 -99", "--vary condition --missing none", 0, ""},
		{"art news -99", "--vary condition", 1, `column "condition": -99 looks like a code for no answer;`},
		{"art news 999", "--vary condition", 1, "--missing 999"},
		{"art news -99", "--vary condition --missing=-99", 0, "20 of 60 answers are left out"},
		{"art news refused", "--vary condition --missing refused", 0, "20 of 60 answers are left out"},
		{"art news -99", "--vary condition --missing none", 0, ""},
		{"art news -99", "--vary rt_ms --rating rating --by condition", 1, "-99 looks like a code"},
		{"art news -99", "--vary rt_ms --rating rating --covariates condition", 1, "-99 looks like a code"},
		{"control 50 100", "--vary condition", 0, ""},
		{"0 blurred", "--vary condition --missing 0", 0, ""},
		{"-100 -50 0 50 100", "--vary condition", 0, ""},
		{"-1 0 1", "--vary condition", 0, ""},
		{"0 10 100", "--vary condition", 0, ""},
		{"-8 0 8", "--vary condition", 0, ""},
		{"1 3 9", "--vary condition", 0, ""},
		{"0 33 66 99", "--vary condition", 0, ""},
	} {
		random, levels := rand.New(rand.NewPCG(1, 0)), strings.Fields(c.levels)
		trials := "participant,image,condition,rating,rt_ms\n"
		for i := range 12 * 5 {
			rater, image := i/5, i%5
			trials += fmt.Sprintf("r%d,p%d.png,%s,%d,%d\n", rater, image, levels[(rater+image)%len(levels)],
				1+image+random.IntN(3), 500+100*image+random.IntN(200))
		}
		if err := atomicfile.WriteFile("trials.csv", []byte(trials)); err != nil {
			t.Fatal(err)
		}
		got := runBeholder(t, strings.Fields("study trials.csv --out report "+c.flags)...)
		if got.status != c.status || !strings.Contains(got.stderr, c.want) {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
