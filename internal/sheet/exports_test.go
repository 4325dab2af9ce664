package sheet

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"beholder/internal/testkit"
)

// In every export, one rater gives f1.jpg a 1 and f2.jpg a 5, and another gives them 2 and 7.
const twoImages, theirMeans = "f1.jpg,f2.jpg", "f1.jpg=1.5 f2.jpg=6"

// export is text with ' for ", and a line of --- between files.
type export string

func (e export) files() (files Files) {
	for i, text := range strings.Split(strings.NewReplacer("''", "'", "'", `"`).Replace(string(e)), "\n---") {
		files = append(files, File{Name: fmt.Sprintf("p%d.csv", i+1), Data: []byte(text)})
	}
	return files
}

const qualtricsCodes = `
'{\ImportId\:\status\}','{\ImportId\:\_recordId\}','{\ImportId\:\1_QID3\}','{\ImportId\:\2_QID3\}'`

func qualtrics(questions, answers string) export {
	return export("Status,ResponseId,1_Q3,2_Q3\nResponse Type,Response ID," + questions +
		strings.ReplaceAll(qualtricsCodes, `\`, `""`) + answers)
}

func TestExportsAreReadAsTheyAre(t *testing.T) {
	for kind, e := range map[string]export{
		"Qualtrics's loop": qualtrics("How nice is it? - f1.jpg,How nice is it? - f2.jpg", `
IP Address,R_a,1 - Not at all,5
IP Address,R_b,2,Very (7)`),
		"Qualtrics with timing": `
ResponseId,1_Q3,1_Q4_Page Submit,2_Q3,2_Q4_Page Submit
Response ID,f1.jpg - Rate,f1.jpg - Timing - Page Submit,f2.jpg - Rate,f2.jpg - Timing - Page Submit
R_a,1,3.25,5,1.5
R_b,2,2.75,7,4.1`,
		"Google Forms's grid": `
Timestamp,Age,Rate each from 1 to 7 [f1],Rate each from 1 to 7 [f2],Any comments?
3/2/2026 10:00:00,20,1,5,'nice, thanks'
3/2/2026 10:05:00,31,2,7,`,
		"Google Forms's quiz": `
Timestamp,f1.jpg,f1.jpg [Score],f1.jpg [Feedback],f2.jpg,f2.jpg [Score],f2.jpg [Feedback]
3/2/2026 10:00:00,1,-- / 0,,5,-- / 0,
3/2/2026 10:05:00,2,-- / 0,,7,-- / 0,`,
		"jsPsych's CSV": `
rt,stimulus,response,trial_type,trial_index,subject
900,'<p>Welcome.</p>
<p>Press a key.</p>',' ',html-keyboard-response,0,a
812,<img src=''img/f1.jpg'' height=''350''>,1,html-slider-response,1,a
null,+,null,html-keyboard-response,2,a
733,<img src=''img/f2.jpg'' height=''350''>,5,html-slider-response,3,a
640,<img src=''img/f2.jpg'' height=''350''>,7,html-slider-response,1,b
955,<img src=''img/f1.jpg'' height=''350''>,2,html-slider-response,3,b`,
		"jsPsych's JSON": `
{'subject':'a','trials':[{'image':'f1.jpg','response':{'Q0':1}},{'image':'f2.jpg','response':{'Q0':5}}]}
---
[{'subject':'b','image':'f1.jpg','response':{'Q0':2}},{'subject':'b','image':'f2.jpg','response':{'Q0':7}}]`,
		"lists side by side": `
{'WorkerId':'a','answers':{'order':['f1','f2'],'rating':[1,5],'screen':[800,600,24]}}
{'WorkerId':'b','answers':{'order':['f2','f1'],'rating':[7,2],'screen':[640,480,24]}}`,
		"all of a participant's trials in one cell": `
worker,log
a,'[{""image"":""f1.jpg"",""rating"":1},{""image"":""f2.jpg"",""rating"":5}]'
b,'[{""image"":""f1.jpg"",""rating"":2}]'
b,'[{""image"":""f2.jpg"",""rating"":7}]'`,
		"jsPsych 6's keys": "rt,stimulus,key_press\n5,f1.jpg,49\n6,f2.jpg,53\n" +
			"---\nrt,stimulus,key_press\n7,f1.jpg,98\n8,f2.jpg,55",
		"PsychoPy, with one who gave up and the list of conditions": `
image,trials.thisN,trials.thisIndex,key.keys,slider.response,slider.rt,participant,frameRate,
,,,space,,,001,59.9,
stim\f1.jpg,0,0,,1.0,2.27,001,59.9,
stim\f2.jpg,1,1,,5.0,0.88,001,59.9,
---
participant,slider.rt,slider.response,image,trials.thisN,trials.thisIndex
002,1.2,7.0,stim/f2.jpg,0,1
002,1.9,2.0,stim/f1.jpg,1,0
---
key.keys,participant
escape,003
---
image
stim/f1.jpg
stim/f2.jpg`,
		"Gorilla": `
Event Index,Participant Private ID,Spreadsheet Row,Zone Type,Reaction Time,Response,Attempt,Image
1,551,2,fixation,250.1,,,f1.jpg
2,551,2,response_slider_endValue,1804.5,1,1,f1.jpg
3,551,3,response_slider_endValue,990.2,5,1,f2.jpg
1,552,3,response_slider_endValue,730.9,7,1,f2.jpg
2,552,2,response_slider_endValue,1502.3,2,2,f1.jpg
END OF FILE`,
		"MTurk": `
HITId,WorkerId,WorkTimeInSeconds,Input.url,Answer.taskAnswers
1,A,2,https://x.org/f1.jpg?raw=true,'[{""rating"":1}]'
1,B,1,https://x.org/f1.jpg?raw=true,'[{""rating"":2}]'
2,A,9,https://x.org/f2.jpg?raw=true,'[{""rating"":5}]'
2,B,4,https://x.org/f2.jpg?raw=true,'[{""rating"":7}]'`,
		"the answer in a trial of its own": "stimulus,response\nf1.jpg,null\nHow nice?,1\nf2.jpg,null\nHow nice?,5\n" +
			"---\nstimulus,response\nReady?,0\nf2.jpg,null\nHow nice?,7\nf1.jpg,null\nHow nice?,2\nThanks,0",
		"JSON under its participants' keys": `{'version':2,'data':{
'u1':{'age':20,'answers':[{'image':'f1.jpg','y':1},{'image':'f2.jpg','y':5}],'subject':'a'},
'u2':{'age':31,'answers':[{'image':'f1.jpg','y':2},{'image':'f2.jpg','y':7}],'subject':'b'}}}`,
		"files pasted together": "image,rater,y,rt\nf1,a,1,9\nf2,a,5,8\nrt,y,image,rater\n3,2,f1,b\n4,7,f2,b",
	} {
		if got := outcomeOf(e.files(), twoImages, Options{}); got != theirMeans {
			t.Errorf("%s: got %s", kind, got)
		} else if r := testkit.Must(e.files().Ratings(strings.Split(twoImages, ","),
			Options{})); len(r.Trials().Raters) != 2 {
			t.Errorf("%s: the raters are %q", kind, r.Trials().Raters)
		}
	}
}

func TestExportsThatCannotBeReadSayWhy(t *testing.T) {
	for want, e := range map[string]export{
		`not a number (column "rate"); the answers are "Ugly", "Nice"`: qualtrics("f1.jpg - Rate,f2.jpg - Rate",
			"\nIP Address,R_a,Ugly,Nice"),
		"\"key 70\" is not a number":  "stimulus,key_press\nf1.jpg,70\nf2.jpg,74",
		"p2.csv is a copy of p1.csv":  "\nimage,y\nf1,1\nf2,2\n---\nimage,y\nf1,1\nf2,2",
		`has "z" and no "rating"`:     "image,rating\nf1,1\nf2,2\n---\nimage,z\nf1,1\nf2,3",
		"as if cells had been merged": "image,y\nf1,1\n,2\nf2,5\n,7",
		"the JSON is cut short":       "[{'image':'f1.jpg','response':1},{'ima",
	} {
		if got := outcomeOf(e.files(), twoImages, Options{}); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFolderIsOneSheet(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"a.csv": "image,y\nf1,1\nf2,5", "late/b.TSV": "image\ty\nf1\t2\nf2\t7", "readme.txt": "Ratings of March",
		"a.log": "image,y\nf1,9", "~$a.xlsx": "image,y\nf1,9", ".old/a.csv": "image,y\nf1,9",
	} {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	r := testkit.Must(testkit.Must(Open(dir)).Ratings(strings.Split(twoImages, ","), Options{}))
	if got := fmt.Sprint(r.Values, r.Trials().Raters); got != "[1.5 6] [a.csv late/b.TSV]" {
		t.Error(got)
	}
}

// layOut writes scores, which have a row a rater, in one of the layouts.
func layOut(layout string, names []string, scores [][]string) (rows [][]string) {
	switch layout {
	case "a row a rater":
		rows = append(rows, append([]string{"participant"}, names...))
		for rater, own := range scores {
			rows = append(rows, append([]string{fmt.Sprint("p", rater)}, own...))
		}
	case "a column a rater":
		rows = append(rows, []string{"image"})
		for _, name := range names {
			rows = append(rows, []string{name})
		}
		for rater, own := range scores {
			for i, cell := range append([]string{fmt.Sprint("rater ", rater+1)}, own...) {
				rows[i] = append(rows[i], cell)
			}
		}
	default:
		rows = append(rows, []string{"subject", "trial", "stimulus", "liking"})
		for rater, own := range scores {
			for i, score := range own {
				rows = append(rows, []string{fmt.Sprint(rater + 1), fmt.Sprint(i + 1), names[i], score})
			}
		}
	}
	return rows
}

func save(format string, rows [][]string) []byte {
	if format == "workbook" {
		book := excelize.NewFile()
		for i, row := range rows {
			_ = book.SetSheetRow("Sheet1", fmt.Sprint("B", i+2), &row)
		}
		return testkit.Must(book.WriteToBuffer()).Bytes()
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma, writer.UseCRLF = rune(format[0]), len(format) > 1
	_ = writer.WriteAll(rows)
	if strings.HasSuffix(format, "UTF-16") {
		return testkit.Must(
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text.String())),
		)
	}
	return []byte(text.String())
}

func TestEveryLayoutAndFormatGivesTheSameMeans(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "choice") }
		stem, spelling := pick("face_0%d", "%d", "Café noir %d"), pick("%s.jpg", "%s.JPG", `C:\stimuli\%s.jpg`, "%s")
		mark, gap := pick(".", ","), pick("", "NA", "#N/A")
		var images, names []string
		for i := range rapid.IntRange(4, 8).Draw(t, "images") {
			name := fmt.Sprintf(stem, i+1)
			images, names = append(images, name+".jpg"), append(names, fmt.Sprintf(spelling, name))
		}
		scores := make([][]string, rapid.IntRange(2, 4).Draw(t, "raters"))
		sums, counts := make([]float64, len(images)), make([]float64, len(images))
		for rater := range scores {
			for image := range images {
				score := float64(image) + 1.25 + 0.5*float64(rapid.IntRange(0, 1).Draw(t, "noise"))
				cell := strings.Replace(fmt.Sprint(score), ".", mark, 1)
				if rater > 0 && rapid.IntRange(0, 5).Draw(t, "skips") == 5 {
					cell = gap
				} else {
					sums[image], counts[image] = sums[image]+score, counts[image]+1
				}
				scores[rater] = append(scores[rater], cell)
			}
		}
		rows := layOut(pick("a row a rating", "a row a rater", "a column a rater"), names, scores)
		if rapid.Bool().Draw(t, "has a title") {
			rows = slices.Insert(rows, 0, []string{"Ratings, March 2026"}, nil)
		}
		data := save(pick(",", "; CRLF", "\t UTF-16", "|", "workbook"), rows)
		r, err := One("s", data).Ratings(images, Options{})
		if err != nil || !slices.Equal(r.Images, images) {
			t.Fatalf("%q: %v", rows, err)
		}
		for image, mean := range r.Values {
			if mean != sums[image]/counts[image] {
				t.Errorf("%q: got %v", rows, r.Values)
			}
		}
	})
}

// A spreadsheet cuts a long cell short, which must not lose that participant in silence.
func TestAListOfTrialsThatIsCutShortIsRefused(t *testing.T) {
	const trials = `[{""image"":""f1.jpg"",""rating"":1},{""image"":""f2.jpg"",""rating"":5}]`
	got := outcome(fmt.Sprintf("worker,log\na,\"%s\"\nb,\"%s\"", trials, trials[:len(trials)-3]), twoImages, Options{})
	if !strings.Contains(got, `row 3: the list of trials in column "log" is cut short`) {
		t.Error(got)
	}
}
