package sheet

import (
	"fmt"
	"strings"
	"testing"

	"beholder/internal/testkit"
)

// Four raters rate six images. Image i gets i+1 from the women and i+2 from the men.
func ratersAndImages(t *testing.T, where ...string) (*Ratings, error) {
	t.Helper()
	ratings, about := "rater,rater_sex,age,image,y,seconds\n", "image,sex,size\n"
	var images []string
	for image := range 6 {
		images = append(images, fmt.Sprintf("i%d.jpg", image))
		about += fmt.Sprintf("i%d,%s,%d\n", image, []string{"F", "m", "f"}[image%3], 10*(image+1))
		for rater := range 4 {
			ratings += fmt.Sprintf("%d,%c,%d,i%d.jpg,%d,%d\n",
				rater+1, "wm"[rater%2], 20+rater, image, image+1+rater%2, 2+(image+rater)%4)
		}
	}
	o := Options{Rating: "y", Where: where, Join: One("about.csv", []byte(about))}
	return One("s.csv", []byte(ratings)).Ratings(images, o)
}

func TestWhereKeepsRowsOfEitherSheet(t *testing.T) {
	for where, want := range map[string]string{
		"":                     "[1.5 2.5 3.5 4.5 5.5 6.5]",
		"rater_sex=W":          "[1 2 3 4 5 6]",
		"rater!=1,3.0 sex=m":   "[3 6]",
		"size=10,60 rater=1,2": "[1.5 6.5]",
		"sex=x":                `about.csv: no row has "x" in column "sex", only "F", "m", "f"`,
		"colour=red":           `there is no column "colour"`,
		"rater=1 rater=2":      "no row meets rater=1 and rater=2",
		"age>20":               "a condition is written",
		"age>=20":              "a condition is written",
	} {
		r, err := ratersAndImages(t, strings.Fields(where)...)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(r.Values)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", where, got, want)
		}
	}
}

func TestAConditionGivesNoImageToAnotherFoldersRows(t *testing.T) {
	text := "image,kind,rating\nsharp/a.jpg,s,1\nsharp/b.jpg,s,2\nblurred/a.jpg,b,6\nblurred/b.jpg,b,7\n"
	o := Options{Folder: "sharp", Where: []string{"kind=b"}}
	r, err := One("s.csv", []byte(text)).Ratings([]string{"sharp/a.jpg", "sharp/b.jpg"}, o)
	if err == nil || !strings.Contains(err.Error(), "no image is left") {
		t.Errorf("the sharp images were given %v, %v", r, err)
	}
}

func TestSheetsAboutOtherFilesOfTheSameNamesAreNotJoined(t *testing.T) {
	table := One("t.csv", []byte("image,x,image_key\na.jpg,1,a.jpg@11111111\nb.jpg,2,b.jpg@22222222\n"))
	for key, want := range map[string]string{
		"b.jpg@22222222": "<nil>",
		"":               "<nil>",
		"b.jpg@33333333": "j.csv: its b.jpg@33333333 is not the same file as b.jpg@22222222 in t.csv",
	} {
		joined := One("j.csv", []byte("image,y,image_key\nold/a.jpg,5,a.jpg@11111111\nold/b.jpg,6,"+key+"\n"))
		if _, err := table.Alone(Options{Join: joined}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", key, err, want)
		}
	}
	onDisk := Options{KeysOf: func([]string) []string { return []string{"a.jpg@11111111", "b.jpg@44444444"} }}
	_, err := table.Match([]string{"new/a.jpg", "new/b.jpg"}, onDisk)
	if !strings.Contains(fmt.Sprint(err), "b.jpg@22222222 is not the same file as b.jpg@44444444 in the images") {
		t.Errorf("other files on disk: %v", err)
	}
}

func TestCovariatesMustBeOfTheImages(t *testing.T) {
	r := testkit.Must(ratersAndImages(t))
	for name, want := range map[string]string{
		"SIZE":      "[{SIZE [10 20 30 40 50 60]}]",
		"sex":       "[{sex: m (against F) [0 1 0 0 1 0]}]",
		"rater":     `"rater" belongs to the raters`,
		"age":       `"age" belongs to the raters`,
		"rater_sex": `"rater_sex" belongs to the raters`,
		"seconds":   `"seconds" varies as much within an image as between`,
	} {
		if got := fmt.Sprint(r.Regressors([]string{name})); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestCovariatesThatCannotBeHeld(t *testing.T) {
	for data, want := range map[string]string{
		"image,rating,z\na,1,20\nb,2,999\nc,3,30\nd,4,41":                "row 3: 999 looks like a code",
		"image,rating,z\na,1,20\nb,2,\nc,3,30\nd,4,41":                   `row 3: the covariate "z" is missing`,
		"image,rating,z\na,1,x\na,2,y\nb,3,x":                            `both "x" and "y"`,
		"z,a.jpg,b.jpg\n20,1,2\n30,2,4":                                  "belongs to the raters",
		"image,rating,z\na,1,20\na,2,45\nb,3,20\nb,4,45\nc,5,21\nc,6,45": "belongs to the raters or the trials",
	} {
		s := testkit.Must(One("s.csv", []byte(data)).Match([]string{"a.jpg", "b.jpg", "c.jpg", "d.jpg"}, Options{}))
		if got := fmt.Sprint(s.Regressors([]string{"z"})); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", data, got, want)
		}
	}
}

func TestSplitByAColumnOfRatersOrOfImages(t *testing.T) {
	r := testkit.Must(ratersAndImages(t))
	for name, want := range map[string]string{
		"rater_sex": "m[2 3 4 5 6 7] w[1 2 3 4 5 6] ", "sex": "F[1.5 3.5 4.5 6.5] m[2.5 5.5] ",
	} {
		got := ""
		for _, group := range testkit.Must(r.Trials().Split(name)) {
			got += fmt.Sprintf("%s%v ", group.Label, group.Scores())
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestACodeIsNoCategory(t *testing.T) {
	const data = "image,y,style\na,1,old\nb,2,new\nc,3,-99\nd,4,old\ne,5,None"
	images := strings.Split("a.jpg,b.jpg,c.jpg,d.jpg,e.jpg", ",")
	for missing, want := range map[string]string{
		"": "-99 looks like a code", "-99": `["old" "new" "" "old" "None"]`, "none": `["old" "new" "-99" "old" "None"]`,
	} {
		r := testkit.Must(One("s.csv", []byte(data)).Ratings(images, Options{Missing: strings.Fields(missing)}))
		r.SkipCodes([]string{"style"}, nil)
		for _, read := range []func(string) ([]string, error){r.Categories, r.Trials().Labels} {
			labels, err := read("style")
			if got := fmt.Sprintf("%q %v", labels, err); !strings.Contains(got, want) {
				t.Errorf("%q: got %s, want %s", missing, got, want)
			}
		}
	}
}
