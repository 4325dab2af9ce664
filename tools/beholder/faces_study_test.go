package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"beholder/internal/papers/typicality/facestudy"
	"beholder/internal/testkit"
)

func studyFaces(t *testing.T, args ...string) (dir, said string, study facestudy.Study) {
	t.Helper()
	dir = t.TempDir()
	said = mustRun(t, append([]string{"faces", "study", "--out", dir, "--task", "Sex"}, args...)...)
	data, err := os.ReadFile(filepath.Join(dir, "summary.json"))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &study); err != nil {
		t.Fatal(err)
	}
	return dir, said, study
}

func saveLines(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sheet.csv")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFacesStudyOnLondon(t *testing.T) {
	dir, said, study := studyFaces(t, "--simulate-blends")
	sex := study.Tasks[0]
	if sex.Labelled.Accuracy.Value < 0.9 || sex.Shuffled.Accuracy.Value > 0.65 {
		t.Errorf("accuracy is %v, and %v with shuffled labels", sex.Labelled.Accuracy, sex.Shuffled.Accuracy)
	}
	if sex.Whole.Gain.Low <= 0 || sex.Random.Gain.Low <= 0 || sex.Labelled.Curve.Bend.High >= 0 ||
		sex.Shuffled.Curve.Bend.Low <= 0 {
		t.Errorf(
			"gains are %v and %v, and bends %v and %v",
			sex.Whole.Gain,
			sex.Random.Gain,
			sex.Labelled.Curve.Bend,
			sex.Shuffled.Curve.Bend,
		)
	}
	figure, err := os.ReadFile(filepath.Join(dir, "fig4-simulated.svg"))
	if err != nil || !strings.Contains(string(figure), "Simulated rating") ||
		!strings.Contains(said, "ratings are simulated") {
		t.Errorf("Fig 4 is not marked as simulated (%v):\n%s", err, said)
	}

	t.Run("with the user's own sheets", func(t *testing.T) {
		// Ratings that fall with typicality, in reverse order, and a Gini value that equals them.
		faces := reportTable(t, dir, "faces.csv")[1:]
		ratings, gini := []string{"image,score"}, []string{"image,gini_fc1,mean_fc1"}
		blends := []string{"first,second,weight,no_task,task"}
		for i := range faces {
			face := faces[len(faces)-1-i]
			value, _ := strconv.ParseFloat(face[1], 64)
			ratings = append(ratings, fmt.Sprintf("%s,%g", face[0], -value))
			gini = append(gini, fmt.Sprintf("stimuli/%s,%g,1", face[0], value/1000+0.5+0.001*math.Sin(float64(i))))
			if i < 8 {
				blends = append(
					blends,
					fmt.Sprintf("%s,%s,0.5,4,%d", faces[i][0], strings.TrimSuffix(face[0], ".jpg"), i%3),
				)
			}
		}
		blends = append(blends, faces[0][0]+","+faces[1][0]+",0.5,4,NA")
		_, _, study := studyFaces(
			t,
			saveLines(t, ratings...),
			"--sparsity",
			saveLines(t, gini...),
			"--blends",
			saveLines(t, blends...),
		)
		sparsity := study.Ratings.Metrics[0].Model("sparsity")
		if r := study.Ratings.Correlation; r.Value > -0.9999 || sparsity.R2 < 0.9 {
			t.Errorf("r = %v and sparsity's R² = %v, want -1 and nearly 1", r, sparsity.R2)
		}
		if b := study.Blends; b.Simulated || b.Blends != 8 || b.Steps[0].AfterTask.Value != 7.0/8 {
			t.Errorf("blends = %+v, want 8 real ones with a mean rating of 7/8", b)
		}
	})
}

func TestFacesStudyNamesWhatIsWrong(t *testing.T) {
	const header = "first,second,weight,no_task,task"
	blends := func(row string) []string { return []string{"--task", "sex", "--blends", saveLines(t, header, row)} }
	sparsity := func(lines ...string) []string { return []string{"--sparsity", saveLines(t, lines...)} }
	coded := saveLines(t, "image,y", "001_03,1", "002_03,-99", "003_03,2", "004_03,3")
	for message, args := range map[string][]string{
		`no column "hair"`:                    {"--task", "hair"},
		`"female" is not a number`:            {"--rating", "sex"},
		"age boundary must lie between":       {"--age-boundary", "90"},
		"always between 0 and 1":              sparsity("image,gini_fc1", "001_03.jpg,0.5", "002_03.jpg,999"),
		"no column holds the Gini index":      sparsity("image,x", "001_03.jpg,1", "002_03.jpg,2"),
		"row 3: -99 looks like a code":        {coded},
		"--task sex":                          {"--blends", saveLines(t, header)},
		`row 2: "nobody.jpg" names no face`:   blends("001_03.jpg,nobody.jpg,0.5,3,4"),
		"row 2: the weight must be from 0 to": blends("001_03.jpg,002_03.jpg,50,3,4"),
	} {
		mustFail(t, message, append([]string{"faces", "study", "--out", t.TempDir()}, args...)...)
	}
}

func TestFacesStudyRatesNewFacesAndMakesUpNoAges(t *testing.T) {
	lines, dir := []string{"image,liking"}, t.TempDir()
	for i, row := range testkit.Table(t, "data/london/ratings.csv")[:13] {
		lines = append(lines, fmt.Sprintf("%s,%d", row["image"], 1+i%5))
	}
	images := testkit.Shared(t, "data/london/images")
	mustRun(t, "faces", "study", saveLines(t, lines...), "--images", images, "--out", dir)
	faces := reportTable(t, dir, "faces.csv")[1:]
	scored := mustRun(t, "faces", "score", filepath.Join(images, faces[1][0]), "--format", "csv")
	if len(faces) != 13 || faces[1][2] != "2" || !strings.Contains(scored, ","+faces[1][1]+",") {
		t.Errorf("the faces are %q, and the second's score is %s", faces, scored)
	}
	if others, _ := filepath.Glob(filepath.Join(dir, "fig[35]*")); others != nil {
		t.Errorf("nobody asked for %q", others)
	}
}
