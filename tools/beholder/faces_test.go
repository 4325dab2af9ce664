package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"beholder/internal/face/shipped"
	"beholder/internal/face/typicality"
	"beholder/internal/stimuli/morph"
	"beholder/internal/testkit"
)

// paintedPortraits saves faces painted by the shipped space as 0.png, 1.png and
// so on, with a .pts file each if asked, and labels.csv.
func paintedPortraits(t *testing.T, count int, withPoints bool) string {
	t.Helper()
	space := shipped.London()
	dir, painter, labels := t.TempDir(), space.NewPainter(), "image,half,age\n"
	for i := range count {
		picture := painter.Paint(space.Members[i].Coordinates)
		testkit.Must(0, writePNG(filepath.Join(dir, fmt.Sprint(i, ".png")), picture))
		labels += fmt.Sprintf("%d.png,%s,%d\n", i, []string{"even", "odd"}[i%2], 20+i%2)
		if withPoints {
			points := fmt.Sprintf("n_points: 4\n{\n%d 150\n190 %d\n200 270\n90 270\n}\n", 95+i, 145+i*7%10)
			saveBeside(t, dir, fmt.Sprint(i, ".pts"), points)
		}
	}
	saveBeside(t, dir, "labels.csv", labels)
	return dir
}

func saveBeside(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// faceScores returns the rows of a faces score that has to succeed.
func faceScores(t *testing.T, args ...string) []testkit.Row {
	t.Helper()
	out := filepath.Join(t.TempDir(), "scores.csv")
	mustRun(t, append([]string{"faces", "score", "--out", out}, args...)...)
	return testkit.ReadCSV(t, out)
}

func TestFacesBuildThenScore(t *testing.T) {
	dir := paintedPortraits(t, 12, false)
	blank, out := filepath.Join(dir, "blank.png"), filepath.Join(t.TempDir(), "people.space")
	testkit.Must(0, writePNG(blank, image.NewGray(image.Rect(0, 0, 90, 90))))
	labels := filepath.Join(dir, "labels.csv")
	got := runBeholder(t, "faces", "build", dir, "--dimensions", "5", "--labels", labels, "--out", out)
	if got.status != 0 || !strings.Contains(got.stdout, "12 of 13 faces, 86 automatic points") ||
		!strings.Contains(got.stderr, blank+": no face") {
		t.Fatalf("%+v", got)
	}

	got = runBeholder(t, "faces", "score", dir, "--space", out, "--positions", "--coordinates")
	const header = "image,typicality,percentile,typicality_half,percentile_half,explained,member,space,reason," +
		"distinctiveness,asymmetry,note,position_half_even_to_odd," +
		"coordinate_1,coordinate_2,coordinate_3,coordinate_4,coordinate_5,image_key\n"
	rows := testkit.ReadCSV(t, saveBeside(t, t.TempDir(), "scores.csv", got.stdout))
	if got.status != 1 || len(rows) != 13 || !strings.HasPrefix(got.stdout, header) {
		t.Fatalf("%+v", got)
	}
	if last := rows[12]; last["typicality"] != "" || !strings.HasPrefix(last["reason"], "no face") ||
		!strings.HasPrefix(last["image_key"], "blank.png@") {
		t.Errorf("the blank picture's row is %q", last)
	}
	for i, member := range testkit.Must(shipped.Space(out)).Members {
		row, want := rows[i], typicality.Standard(5).LogProb(member.HeldOut)
		if row["member"] != member.Name || row["image_key"] != member.Key || row["note"] != "" ||
			math.Abs(row.Float(t, "typicality")-want) > 0.01 ||
			math.Abs(row.Float(t, "coordinate_2")-member.HeldOut[1]) > 0.01 {
			t.Errorf("%+v, held out at %v, has the row %q", member, want, row)
		}
	}
}

func TestFacesScoreSaysWhenAPhotoIsUnlikeTheSpaces(t *testing.T) {
	got := runBeholder(t, "faces", "score", "../../web/samples/astronaut.jpg", "--format", "table")
	if got.status != 0 || !strings.Contains(got.stderr, "unlike the faces of the space: 1 of 1") ||
		!strings.Contains(strings.Join(strings.Fields(got.stdout), " "), "note unlike the space's") {
		t.Errorf("%+v", got)
	}
}

func TestFacesBuildNamesWhatIsWrong(t *testing.T) {
	dir := paintedPortraits(t, 7, true)
	out, labels := filepath.Join(t.TempDir(), "people.space"), filepath.Join(dir, "labels.csv")
	build := []string{"faces", "build", dir, "--dimensions", "3", "--out", out}
	mustFail(t, "7 faces are too few", "faces", "build", dir, "--out", out)
	mustFail(t, "labels.csv: it exists and is not known as an earlier result", "faces", "build", dir, "--out", labels)
	mustFail(t, `there is no column "sex"`, append(build, "--labels", labels, "--task", "sex")...)
	others := saveBeside(t, t.TempDir(), "others.csv", "image,sex\nann.jpg,female\nbob.jpg,male\n")
	mustFail(t, others, append(build, "--labels", others)...)
	mustFail(t, "apply to the sheet that --labels gives", append(build, "--where", "half=odd")...)
	odd := saveBeside(t, dir, "0.pts", "n_points: 3\n{\n95 150\n190 150\n200 270\n}\n")
	mustFail(t, odd+": it has 3 points, and the other faces have 4", build...)
	if _, err := os.Stat(out); err == nil {
		t.Error("a failed build left a file")
	}

	testkit.Must(0, os.Remove(odd))
	if got := runBeholder(t, build...); got.status != 0 || !strings.Contains(got.stdout, "6 of 7 faces, 4 given") ||
		!strings.Contains(got.stderr, "0.png: its points are missing") {
		t.Errorf("%+v", got)
	}
	mustFail(t, "another scheme", "faces", "score", filepath.Join(dir, "0.png"), "--space", out)
}

func TestFacesBuildKeepsTheRowsAskedForAndTheFilesMode(t *testing.T) {
	dir, out := paintedPortraits(t, 8, false), filepath.Join(t.TempDir(), "people.space")
	sites := saveBeside(t, t.TempDir(), "sites.csv", "image,site\n1.png,a\n3.png,a\n5.png,b\n7.png,b\n")
	build := []string{
		"faces", "build", dir, "--dimensions", "2", "--out", out,
		"--labels", filepath.Join(dir, "labels.csv"), "--join", sites, "--where", "half=odd",
	}
	mustRun(t, build...)
	testkit.Must(0, os.Chmod(out, 0o600))
	mustRun(t, build...)
	if got := testkit.Must(shipped.Space(out)).Labels("site"); !slices.Equal(got, []string{"a", "a", "b", "b"}) {
		t.Errorf("the members' sites are %q", got)
	}
	if mode := testkit.Must(os.Stat(out)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("a private space became %v", mode)
	}
}

func TestFacesScoreChecksATransform(t *testing.T) {
	dir, space := t.TempDir(), shipped.London()
	paint := func(name string, coordinates []float64) string {
		path := filepath.Join(dir, name+".png")
		testkit.Must(0, writePNG(path, space.NewPainter().Paint(coordinates)))
		return path
	}
	bySex := map[string][][]float64{}
	for _, member := range space.Members {
		bySex[member.Labels["sex"]] = append(bySex[member.Labels["sex"]], member.Coordinates)
	}
	woman, man := paint("woman", typicality.Average(bySex["female"])), paint("man", typicality.Average(bySex["male"]))
	subject := paint("subject", space.Members[0].Coordinates)
	check := func(column string, args ...string) (values []float64) {
		out := t.TempDir()
		mustRun(t, append([]string{"faces", "transform", subject, "--width", "288", "--out", out}, args...)...)
		for _, row := range faceScores(t, out, "--positions") {
			values = append(values, row.Float(t, column))
			for _, listed := range testkit.ReadCSV(t, filepath.Join(out, "transforms.csv")) {
				for _, measure := range []string{"typicality", "asymmetry", "position_sex_female_to_male"} {
					gap := math.Abs(listed.Float(t, measure) - row.Float(t, measure))
					if listed["image_key"] == row["image_key"] && gap > 0.02 {
						t.Errorf("%s is listed with a %s that is %g off", row["image"], measure, gap)
					}
				}
			}
		}
		return values
	}

	// The sexes' means are 2 apart. A transform falls a little short, as its colours fade out towards the outline.
	got := check("position_sex_female_to_male", "--from", woman, "--to", man, "--by=-50,50")
	if moved := got[1] - got[0]; moved < 1.5 || moved > 2 {
		t.Errorf("the whole difference between the sexes moves a face from %v to %v", got[0], got[1])
	}
	got = check("asymmetry", "--symmetrical", "--by=0,100,50")
	if got[1] > 1e-4 || math.Abs(got[2]/got[0]-0.5) > 0.01 {
		t.Errorf("asymmetry at 0, 100 and 50%%: %v", got)
	}
	// An average's saved points do not stop the photo's from being placed.
	average := t.TempDir()
	mustRun(t, "faces", "blend", woman, man, "--average", "2", "--width", "288", "--out", average)
	if got := check("distinctiveness", "--to", average, "--by=-50,50"); math.Abs(got[0]/got[1]-3) > 0.3 {
		t.Errorf("distinctiveness at 150 and 50%% of the face's own: %v", got)
	}
}

func TestFacesMorphIsMostTypicalInTheMiddle(t *testing.T) {
	dir := paintedPortraits(t, 2, false)
	out := filepath.Join(dir, "morphs")
	for _, steps := range []string{"4", "3"} { // the second run finds the first's pictures among the portraits
		mustRun(t, "faces", "blend", dir, "--steps", steps, "--width", "288", "--out", out)
	}
	var values []float64
	for _, row := range faceScores(t, out) {
		values = append(values, row.Float(t, "typicality"))
	}
	if len(values) != 3 || values[1] <= max(values[0], values[2]) {
		t.Errorf("typicality along the series: %v", values)
	}
}

func TestFacesAverages(t *testing.T) {
	dir, out := paintedPortraits(t, 5, true), t.TempDir()
	blend, list := []string{"faces", "blend", dir, "--width", "90", "--out", out}, filepath.Join(out, morph.BlendList)
	mustRun(t, append(blend, "--average", "2,5", "--draws", "2")...)
	first := fileText(t, list)
	if mustRun(t, append(blend, "--average", "2,5", "--draws", "2")...); fileText(t, list) != first {
		t.Error("the same seed made other averages")
	}
	weights := map[string]string{}
	for _, row := range testkit.ReadCSV(t, list) {
		weights[row["blend"]] += row["weight"] + " "
	}
	const want = "map[average-of-2-001.png:0.5 0.5  average-of-2-002.png:0.5 0.5  " +
		"average-of-5-001.png:0.2 0.2 0.2 0.2 0.2 ]"
	if got := fmt.Sprint(weights); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	picture := testkit.Must(os.ReadFile(filepath.Join(out, "average-of-5-001.png")))
	if size, err := png.DecodeConfig(bytes.NewReader(picture)); err != nil || size.Width != 90 || size.Height != 110 {
		t.Errorf("%+v, %v", size, err)
	}

	mine := saveBeside(t, out, "average-of-3-001.png", "mine")
	mustFail(t, mine+": it exists and is not known as an earlier result", append(blend, "--average", "3")...)
	mustFail(t, "there are 5 usable portraits", append(blend, "--average", "6")...)
	mustFail(t, "between two portraits, not 5", append(blend, "--steps", "5")...)
}
