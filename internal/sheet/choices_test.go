package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/testkit"
)

// chosen writes ten choices, in which a beats b and b beats c by four to one, in one form of answer.
func chosen(answer func(left, right string, isLeft bool) string) string {
	text := "participant,first,second,rt,answer\n"
	for i, row := range strings.Fields("aba baa aba baa abb bcb cbb bcb cbb cbc") {
		left, right := row[:1]+".jpg", row[1:2]+".jpg"
		text += fmt.Sprintf("p%d,%s,%s,%d,%s\n", i%5, left, right, 500+i, answer(left, right, row[2] == row[0]))
	}
	return text
}

func either(left, right string) func(_, _ string, isLeft bool) string {
	return func(_, _ string, isLeft bool) string { return map[bool]string{true: left, false: right}[isLeft] }
}

var abc = []string{"a.jpg", "b.jpg", "c.jpg"}

func TestEveryFormOfChoiceGivesTheSameScores(t *testing.T) {
	byName := func(left, right string, isLeft bool) string { return either(left, right)("", "", isLeft) }
	byStem := func(left, right string, isLeft bool) string { return byName(left, right, isLeft)[:1] }
	for _, answer := range []func(string, string, bool) string{
		byName, byStem, either("First", "second"), either("0", "1"), either("1.0", "2.0"), either("left", "right"),
	} {
		files := One("s.csv", []byte(chosen(answer)))
		_, err := files.Ratings(abc, Options{})
		remedy := remedies(t, err, "shows a pair")[0]
		o := Options{}.With(remedy.Setting, remedy.Value)
		r, err := files.Ratings(abc, o)
		if err != nil || !floats.EqualApprox(r.Values, []float64{math.Log(4), 0, -math.Log(4)}, 1e-9) {
			t.Errorf("%s: got %v, %v", files[0].Data, r, err)
		}
		if _, err := files.Ratings(abc, Options{ImageColumn: "first", Rating: "answer"}); err == nil {
			t.Errorf("%s: the side was averaged", files[0].Data)
		}
	}
}

func TestATitleMaySayWhichSideWasChosen(t *testing.T) {
	for titles, answer := range map[string]func(string, string, bool) string{
		"first,second,rt,chose_left": either("1", "0"), "imgA,imgB,rt,choseA": either("True", "False"),
		"l,r,rt,right_chosen": either("0", "1"), "l,r,rt,left0_right1": either("0", "1"),
		"img_right,img_left,rt,answer": either("right", "left"), "img1,img2,rt,answer1": either("0", "1"),
		"url_img1,url_img2,rt,best": either("img_1", "img_2"),
	} {
		data := strings.Replace(chosen(answer), "first,second,rt,answer", titles, 1)
		r, err := One("s.csv", []byte(data)).Ratings(abc, Options{Pair: strings.Split(titles, ",")[:2]})
		if err != nil || !floats.EqualApprox(r.Values, []float64{math.Log(4), 0, -math.Log(4)}, 1e-9) {
			t.Errorf("%s: got %v, %v", titles, r, err)
		}
	}
}

func TestNumberedPairsAreRefusedToo(t *testing.T) {
	const data = "l,r,y\n1,2,0\n2,3,1\n3,4,0\n4,1,1\n2,4,0\n1,3,0"
	for _, o := range []Options{{Rating: "y"}, {ImageColumn: "r", Rating: "y"}} {
		if got := outcome(data, "1.jpg,2.jpg,3.jpg,4.jpg", o); !strings.Contains(got, "[pair l,r]") {
			t.Errorf("%+v: got %s", o, got)
		}
	}
}

func TestChoicesThatCannotBeScored(t *testing.T) {
	pair := Options{Pair: []string{"first", "second"}}
	for want, data := range map[string]string{
		`"f" (column "answer") is neither`: chosen(either("f", "j")),
		"is 1, which could be either":      chosen(either("1", "1")),
		"[missing timeout]":                chosen(either("0", "1")) + "p1,a.jpg,c.jpg,9,timeout",
		"2 sets that no choice connects":   "first,second,answer\na,b,0\na,b,1\nc,d,0\nd,c,0",
	} {
		if got := outcome(data, "a.jpg,b.jpg,c.jpg,d.jpg", pair); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnExperimentsFilesDescribeThemselves(t *testing.T) {
	const title = "beholder_task,participant,list,trial,left,right,choice,rt_ms\n"
	keys := []string{"a.png@0000000a", "a_sparse.png@0000000b", "copy.png@0000000b", "c.png@0000000c",
		"c_sparse.png@0000000d"}
	stimuli, images := "image,source,shift,image_key\n", []string(nil)
	for i, key := range keys {
		images = append(images, key[:len(key)-9])
		stimuli += fmt.Sprintf("%s,%c.png,%d,%s\n", images[i], "aaacc"[i], []int{0, 1, 1, 0, 1}[i], key)
	}
	var packed bytes.Buffer
	archive, joined := zip.NewWriter(&packed), ""
	for rater, winners := range []string{"bd", "bc", "bd", "ad"} {
		text := fmt.Sprintf(title+"choice,%[1]d,1,1,0000000a.png,0000000b.png,0000000%[2]c.png,800\n"+
			"choice,%[1]d,1,2,0000000d.png,0000000c.png,0000000%[3]c.png,700\n", rater, winners[0], winners[1])
		_, _ = testkit.Must(archive.Create(fmt.Sprintf("study_result_%d/comp-result_1/data.txt",
			rater))).Write([]byte(text))
		joined += text
	}
	path := filepath.Join(t.TempDir(), "jatos.zip")
	if err := errors.Join(archive.Close(), os.WriteFile(path, packed.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, files := range []Files{One("jatos.txt", []byte(joined)), testkit.Must(Open(path))} {
		byImages := testkit.Must(files.Ratings(images, Options{WithinSets: true, KeysOf: func([]string) []string {
			return keys
		}}))
		byTable := testkit.Must(files.Ratings(nil,
			Options{WithinSets: true, Join: One("stimuli.csv", []byte(stimuli))}))
		for _, r := range []*Ratings{byImages, byTable} {
			const want = "[a.png a_sparse.png c.png c_sparse.png] [-0.549 0.549 -0.549 0.549] 4"
			if got := fmt.Sprintf("%v %.3f %d", r.Images, r.Values, len(r.Trials().Raters)); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
		trials := byTable.Trials()
		left, right := testkit.Must(trials.Labels("shift")), testkit.Must(trials.OtherLabels("shift"))
		if got := fmt.Sprint(left[:2], right[:2]); got != "[0 1] [1 0]" {
			t.Errorf("the shifts are %s", got)
		}
	}
}

func TestLevelsSayWhichKeyIsWhichSide(t *testing.T) {
	files, o := One("s.csv", []byte(chosen(either("f", "j")))), Options{Pair: []string{"first", "second"}}
	_, err := files.Ratings(abc, o)
	remedy := remedies(t, err, `the answers are "f", "j"`)[0]
	for _, levels := range []string{"f,j", "f=0,j=1", "j=2,f=1"} {
		r, err := files.Ratings(abc, o.With(remedy.Setting, levels))
		if err != nil || !floats.EqualApprox(r.Values, []float64{math.Log(4), 0, -math.Log(4)}, 1e-9) {
			t.Errorf("%s: got %v, %v", levels, r, err)
		}
	}
}

func TestARowMayHoldSeveralTrials(t *testing.T) {
	const ratings = "WorkerId,Input.img1,Input.img2,Input.img10,Answer.img10,Answer.img01,Answer.img02\n" +
		"A,a.jpg,b.jpg,c.jpg,9,1,5\nB,c.jpg,a.jpg,b.jpg,7,8,2"
	_, err := One("s.csv", []byte(ratings)).Ratings(abc, Options{})
	remedy := remedies(t, err, "shows a pair or more")[0]
	got := outcome(ratings, "a.jpg,b.jpg,c.jpg", Options{}.With(remedy.Setting, remedy.Value))
	if got != "a.jpg=1.5 b.jpg=6 c.jpg=8.5" {
		t.Errorf("%s gave %s", remedy.Value, got)
	}

	choices := "worker,p1_l,p1_r,p2_l,p2_r,answer1,answer2\n"
	for i, rows := 0, strings.Fields("aba baa aba baa abb bcb cbb bcb cbb cbc"); i < len(rows); i += 2 {
		x, y := rows[i], rows[i+1]
		choices += fmt.Sprintf("w%d,%c,%c,%c,%c,%c,%c\n", i, x[0], x[1], y[0], y[1], x[2], y[2])
	}
	r, err := One("s.csv", []byte(choices)).Ratings(abc, Options{Pair: []string{"p#_l", "p#_r"}})
	if err != nil || !floats.EqualApprox(r.Values, []float64{math.Log(4), 0, -math.Log(4)}, 1e-9) {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestTheSidesAreToldFromTheChosenNumber(t *testing.T) {
	const data = "won,l,r\n1,1,2\n3,2,3\n3,3,4\n4,4,1\n2,2,4\n9,9,1"
	got := outcome(data, "1.jpg,2.jpg,3.jpg,4.jpg,5.jpg", Options{})
	if !strings.Contains(got, "[pair l,r], or") {
		t.Error(got)
	}
}
