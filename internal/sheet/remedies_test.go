package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet/option"
	"beholder/internal/testkit"
)

func remedies(t *testing.T, err error, cause string) []advice.Remedy {
	t.Helper()
	if len(advice.Remedies(err)) == 0 || !strings.Contains(err.Error(), cause) {
		t.Fatalf("got %v, want %s and a remedy", err, cause)
	}
	return advice.Remedies(err)
}

// Each remedy in turn must give the means, and the number of raters, that it promises. They were worked out by hand.
func TestEveryRemedyLeadsToTheRightTable(t *testing.T) {
	const right, long = "[1.5 6] 2", "rater,image,y\na,f1,1\na,f2,5\nb,f1,2\nb,f2,7\n"
	for cause, c := range map[string]struct {
		export
		choice string
		want   []string
	}{
		`"Survey Preview" in column "Response Type"`: {
			qualtrics("f1.jpg - Rate,f2.jpg - Rate",
				"\nSurvey Preview,R_0,6,3\nIP Address,R_a,1,5\nIP Address,R_b,2,7"),
			"", []string{right, "[3 5] 3"},
		},
		`"Rejected" in column "AssignmentStatus"`: {
			"WorkerId,AssignmentStatus,image,y\nA,Approved,f1,1\nA,Approved,f2,5\n" +
				"B,Approved,f1,2\nB,Approved,f2,7\nC,Rejected,f1,6",
			"", []string{right, "[3 6] 3"},
		},
		`column "trait" tells`: {
			"rater,trait,screen,image,y\na,p,one,f1,1\na,p,one,f2,5\nb,p,one,f1,2\n" +
				"b,p,one,f2,7\na,q,two,f1,3\na,q,two,f2,3",
			"", []string{right, "[2 5.5] 2"},
		},
		`column "asked" tells`: {
			"rater,asked,image,y\na,Beauty,f1,1\na,Beauty,f2,5\nb,Beauty,f1,2\n" +
				"b,Beauty,f2,7\nc,Trust,f1,3\nc,Trust,f2,3",
			"", []string{right, "[2 5] 3"},
		},
		`column "Response Type" tells`: {
			"Participant Public ID,Response Type,Response,image\n" +
				"a,action,3,f1\na,response,1,f1\na,response,5,f2\nb,response,2,f1\nb,action,3,f2\nb,response,7,f2",
			"", []string{right, "[2 5] 2"},
		},
		`column "trial_type" tells`: {
			"subject,trial_type,image,response\na,show,f1,q\na,rate,f1,1\na,rate,f2,5\nb,rate,f1,2\nb,rate,f2,7",
			"", []string{right},
		},
		`column "Wer" tells`: {
			"Wer,image,y\nAnna,f1,1\nAnna,f2,5\nBen,f1,2\nBen,f2,7", "", []string{"[1 5] 0", right, "[1.5 6] 0"},
		},
		`column "sheet" tells`: {
			"rater,image,y\n1,f1,1\n1,f2,5\n2,f2,5\n---\nrater,image,y\n1,f1,2\n1,f2,7\n2,f2,7",
			"", []string{"[1 5] 2", right, right},
		},
		`the loop "warmup"`: {
			"participant,image,warmup.thisN,trials.thisN,slider.response\na,f1,0,,7\n" +
				"a,f1,,0,1\na,f2,,1,5\nb,f1,,0,2\nb,f2,,1,7",
			"", []string{right, "[7] 1", "[3 6] 2"},
		},
		`several questions: "nice", "kind"`: {"rater,f1_nice,f1_kind,f2_nice,f2_kind\na,1,3,5,3\nb,2,4,7,4", "nice",
			[]string{right}},
		`"response.kind", "response.nice"`: {`
[{'subject':'a','image':'f1.jpg','response':{'nice':1,'kind':3}},
{'subject':'a','image':'f2.jpg','response':{'nice':5,'kind':4}},
{'subject':'b','image':'f1.jpg','response':{'nice':2,'kind':3}},
{'subject':'b','image':'f2.jpg','response':{'nice':7,'kind':3}}]`, "response.nice", []string{right}},
		`columns "slider.response", "other.response"`: {
			"participant,image,slider.response,trials.slider.response,other.response\n" +
				"a,f1,1,1,3\na,f2,5,5,4\nb,f1,2,2,3\nb,f2,7,7,3",
			"slider.response", []string{right},
		},
		`columns "Anna", "Ben", "Mean"`: {"Picture,Anna,Ben,Mean\nf1,1,2,9\nf2,5,7,8\nAverage,3,4.5,8.5", "Ben",
			[]string{"[2 7] 0", right}},
		"could count the votes": {
			"image,1,2,3,4,5,6,7\nf1,3,3,0,0,0,1,0\nf2,0,0,0,0,7,0,7", "", []string{"[2.14 6] 0", "[1 2] 7"},
		},
		`columns "button", "response"`: {
			"subject,stimulus,button,response\na,f1.jpg,0,\na,,,1\na,f2.jpg,1,\na,,,5\n" +
				"b,f1.jpg,1,\nb,,,2\nb,f2.jpg,0,\nb,,,7",
			"response", []string{right},
		},
		`columns "Nice", "Kind"`: {
			"ID,Nice,Kind\nS001,R002,R003\nf1,1,4\nf2,5,2", "Nice", []string{"[1 5] 0", "[2.5 3.5] 2"},
		},
		`"Ctrl+Q" is not a number`: {long + "c,f1,Ctrl+Q", "Ctrl+Q=3", []string{right, "[2 6] 3"}},
		`"bad" is not a number`: {
			"rater,image,y\na,f1,bad\na,f2,bad\nb,f1,bad\nb,f2,7\nc,f1,3", "bad=1", []string{"[1.67 4] 3", "[3 7] 2"},
		},
		"-999 looks like a code": {long + "c,f1,-999", "", []string{right, "[-332 6] 3"}},
		"the files have several rows": {
			"f1,f2\n0,4\n2,6\n---\nf1,f2\n2,7", "", []string{right, "[1.33 5.67] 3"},
		},
		`has "z" and no "rating"`: {"image,rating\nf1,1\nf2,5\n---\nimage,z\nf1,2\nf2,7", "",
			[]string{right, "[1 5] 0"}},
		"none for an image that is here": {
			"image,y\nf1,1\nf2,5\n---\nimage,y\nf1,2\nf2,7\n---\nimage,y\ng1.jpg,2\ng2.jpg,7", "", []string{right},
		},
		`and 2 in "second"`: {
			"rater,first,second,y\na,f1,,1\na,f2,,5\nb,,f1,2\nb,,f2,7", "second", []string{"[2 7] 1", right},
		},
		"written unlike the other names": {
			"rater,image,y\na,f1.jpg,1\na,f2.jpg,5\nb,f1.jpg,2\nb,f2.jpg,7\nc,1,3", "", []string{right},
		},
		`columns "rep1", "rep2"`: {
			"rater,image,rep1,rep2\na,f1,0,2\na,f2,4,6\nb,f1,2,2\nb,f2,7,7", "rep1", []string{"[1 5.5] 2", right},
		},
		`columns "year2", "1", "2", "3"`: {
			"image,year2,1,2,3\nf1,9,1,2,1.5\nf2,3,5,7,6", "1", []string{"[1 5] 0", "[1.5 6] 3"},
		},
		"as if cells had been merged": {"image,y\nf1,1\n,2\nf2,5\n,7", "", []string{"[1 5] 0"}},
	} {
		images := strings.Split(twoImages, ",")
		_, err := c.files().Ratings(images, Options{})
		var got []string
		for _, remedy := range remedies(t, err, cause) {
			choice := c.choice
			if remedy.Setting == option.Missing {
				choice, _, _ = strings.Cut(choice, "=")
			}
			isChoice := func(one advice.Candidate) bool { return one.Value == c.choice && one.Examples != nil }
			if remedy.Candidates != nil && !slices.ContainsFunc(remedy.Candidates, isChoice) {
				t.Errorf("%s: %q is not among %v", cause, c.choice, remedy.Candidates)
			}
			if r, err := c.files().Ratings(images,
				Options{}.With(remedy.Setting, cmp.Or(remedy.Value, choice))); err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, fmt.Sprintf("%.3g %d", r.Values, len(r.Trials().Raters)))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", explained(err), got, c.want)
		}
	}
}

func TestOneMessageGivesTheColumnAndTheRows(t *testing.T) {
	const data = "rater,trait,image,z,slider.response\na,p,f1,3,1\na,p,f2,4,5\na,q,f1,5,2\na,q,f2,6,7"
	got := outcome(data, twoImages, Options{})
	if !strings.Contains(got, "[rating ]") || !strings.Contains(got, "[where trait=p]") {
		t.Error(got)
	}
}

func TestOptionsAreObeyed(t *testing.T) {
	for why, c := range map[string]struct {
		export
		Options
	}{
		"titles that are numbers": {"Bild,7,8\nf1,1,2\nf2,5,7",
			Options{TitlesRow: "1", RaterColumns: []string{"7", "8"}}},
		"a row of words that is data": {
			"f1,one,1\nf1,two,2\nf2,one,5\nf2,two,7", Options{TitlesRow: "0", Rater: "2", Rating: "column 3"},
		},
		"two images a row, each with its answer": {
			"worker,a,b,x,y\nA,f1,f2,1,5\nB,f2,f1,7,2", Options{ImageColumn: "a,b", Rating: "x,y"},
		},
		"a prime": {"rater,prime,target,y\na,f2,f1,1\na,f1,f2,5\nb,f2,f1,2\nb,f1,f2,7", Options{ImageColumn: "target"}},
		"a condition within raters": {
			"rater,task,text,image,y\na,x,Look,f1,0\na,z,Think,f1,2\na,x,Look,f2,5\n" +
				"a,z,Think,f2,5\nb,x,Look,f1,2\nb,z,Think,f2,7",
			Options{NotRatings: []string{"task"}},
		},
		"a condition between raters": {
			"rater,task,image,y\na,x,f1,1\na,x,f2,5\nb,z,f1,2\nb,z,f2,7", Options{NotRatings: []string{"Task"}},
		},
		"identifiers that are equal as numbers": {
			"rater,image,y\n01,f1,1\n01,f2,5\n1.0,f1,2\n1,f2,7\n001,f1,7", Options{Where: []string{"rater!=001"}},
		},
	} {
		if got := outcomeOf(c.files(), twoImages, c.Options); got != theirMeans {
			t.Errorf("%s: got %s", why, got)
		}
	}
}

func TestWarningsStandApart(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"image", "y"}, {"f1", 1}, {"f2", 5}} {
		_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row)
	}
	_ = book.SetRowVisible("Sheet1", 3, false)
	for want, files := range map[string]Files{
		"hidden":            One("s.xlsx", testkit.Must(book.WriteToBuffer()).Bytes()),
		"in several files":  export("rater,image,y\na,f1,1\nb,f1,2\nb,f2,7\n---\nrater,image,y\na,f2,5").files(),
		"fewer than":        export("rater,f1,f2\na,1,5\nb,2,7\nc,3,").files(),
		"which are skipped": export("image,y\nf1,1\nf2,5\n---\nThanks to all").files(),
	} {
		r := testkit.Must(files.Ratings(strings.Split(twoImages, ","), Options{}))
		if notes := r.Notes(); len(r.Warnings()) != 1 || notes[len(notes)-1] != "Check: "+r.Warnings()[0] ||
			!strings.Contains(r.Warnings()[0], want) {
			t.Errorf("got %q, want %s", notes, want)
		}
	}
}

func TestJoinedSheetsWithTheSameTitlesAreOne(t *testing.T) {
	o := Options{Join: export("image,age\nf1,20\n---\nimage,age\nf2,30").files()}
	r := testkit.Must(export("image,y\nf1,1\nf2,5").files().Ratings(strings.Split(twoImages, ","), o))
	if got := fmt.Sprint(r.Measure("age")); got != "[20 30] <nil>" {
		t.Error(got)
	}
	o.Join = export("image,age\nf1,20\nf2,30\n---\nimage,age\nf1,21\nf2,30").files()
	r = testkit.Must(export("image,y\nf1,1\nf2,5").files().Ratings(strings.Split(twoImages, ","), o))
	if got := fmt.Sprint(r.Measure("age")); !strings.Contains(got, `both "20" and "21"`) {
		t.Error(got)
	}
}

func TestATitleInTwoSheetsMustBeTold(t *testing.T) {
	const ratings = "rater,sex,size,image,y\na,f,1,f1,1\na,f,2,f2,5\nb,m,1,f1,2\nb,m,2,f2,7"
	for where, want := range map[string]string{
		"sex=f": "s.csv:sex or j.csv:sex", "s.csv:sex=f": "f1.jpg=1 " +
			"f2.jpg=5", "j.csv:sex=f": "f1.jpg=1.5", "size=2": "f2.jpg=6",
	} {
		o := Options{Where: []string{where}, Rating: "y",
			Join: One("j.csv", []byte("image,sex,size\nf1,f,1\nf2,m,2.0"))}
		if got := outcome(ratings, twoImages, o); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %s, want %s", where, got, want)
		}
	}
}

func TestOneMessageGivesTheNamesAndWhatFollows(t *testing.T) {
	const images = "1.jpg,2.jpg,3.jpg,4.jpg,5.jpg,6.jpg"
	for data, want := range map[string]string{
		"shape,calm,bold\n1,20,70\n2,30,60\n3,40,90\n9,50,80": `"shape", there is more: the ratings could be in any`,
		"1,2\n2,3\n3,1\n9,2\n1,3":                             `"column 1,column 2", there is more: it is not clear`,
	} {
		if got := outcome(data, images, Options{}); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestGroupsOutliveTheirTraining(t *testing.T) {
	const data = "participant,phase,image,hint,pressed\n" +
		"p1,learn,a,1,1\np1,learn,b,2,2\np1,red,a,1,3\np1,red,b,1,7\n" +
		"p2,learn,a,1,1\np2,learn,b,2,1\np2,red,a,1,4\np2,red,b,1,8\n" +
		"p3,learn,a,1,2\np3,learn,b,2,2\np3,blue,a,1,5\np3,blue,b,1,9"
	got := outcome(data, "a.jpg,b.jpg", Options{})
	if !strings.Contains(got, `if it is "pressed"`) || !strings.Contains(got, "[where phase!=learn]") {
		t.Errorf("got %s", got)
	}
	o := Options{Rating: "pressed", Where: []string{"phase!=learn"}}
	if got := outcome(data, "a.jpg,b.jpg", o); got != "a.jpg=4 b.jpg=8" {
		t.Errorf("got %s", got)
	}
}

func TestNumbersDoNotChooseTheSeparator(t *testing.T) {
	const data = "who,order,q\nx,3|1|2|4,5\ny,1|2|3|4,6\nz,2|3|1|4,7"
	if got := outcome(data, "1.jpg,2.jpg,3.jpg", Options{}); !strings.Contains(got, "no name in the sheet matches") {
		t.Errorf("got %s", got)
	}
}

func TestLevelsGiveWordsAndKeysTheirNumbers(t *testing.T) {
	for want, c := range map[string]struct{ data, levels, missing string }{
		"f1.jpg=1 f2.jpg=2":    {"image,y\nf1,Dislike\nf2,like\nf1,skip", "dislike,like", "skip"},
		"f1.jpg=-1 f2.jpg=4.5": {"image,y\nf1,Not at all\nf2,Very\nf2,2", "Not at all=-1,Very=7", ""},
		"f1.jpg=2 f2.jpg=1": {"stimulus,key_press\nf1.jpg,70\nf2.jpg,74\nf2.jpg,32", "key 74,key 70",
			"key 32"},
		"f1.jpg=3 f2.jpg=1":                {"image,rating\nf1,1\nf2,3", "3,2,1", ""},
		`"2" (column "y") is not among`:    {"image,y\nf1,Not at all\nf2,Very\nf2,2", "Not at all,Very", ""},
		"f1.jpg=1.5 f2.jpg=3":              {"image,y\nf1,--\nf1,-\nf2,+", "--,-,+", ""},
		"f1.jpg=1.5 f2.jpg=2":              {"image,y\nf1,None\nf1,Some\nf2,Some\nf2,NA", "None,Some", "none"},
		"f1.jpg=1 f2.jpg=2 ":               {"image,y\nf1,None\nf1,Some\nf2,Much\nf3,Much", "Some,Much", "None"},
		`"None" (column "y") is not among`: {"image,y\nf1,None\nf1,Some\nf2,Much", "Some,Much", ""},
		`the answers are "None", "Some"`:   {"image,y\nf1,None\nf1,Some\nf2,Some", "", ""},
		`"meh" is not a number`:            {"image,y\nf1,no\nf2,yes\nf2,meh", "no,yes", ""},
	} {
		o := Options{}.With(option.Levels, c.levels).With(option.Missing, c.missing)
		if got := outcome(c.data, twoImages, o); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOneMessageFollowsSeveralQuestions(t *testing.T) {
	const data = "rater,trait,image,z,slider.response\na,p,f1,3,1\na,p,f2,4,5\na,p,f2,4,quit\na,q,f1,5,2\na,q,f2,6,7"
	got := outcome(data, twoImages, Options{})
	if !strings.Contains(got, "[where trait=p]") || !strings.Contains(got, "[missing quit]") {
		t.Error(got)
	}
}

func TestTheCandidatesIncludeWhatHoldsTheAnswers(t *testing.T) {
	for want, data := range map[string]string{
		"column 3  yes, no":   "7,f1.jpg,yes,2.5\n7,f2.jpg,no,1.5\n8,f1.jpg,no,0.5\n8,f2.jpg,yes,3.5",
		`if it is "response"`: "rater,image,rating,response\na,f1,calm,1\na,f1,bold,2\na,f2,calm,5\na,f2,bold,7",
		`the loop "demos"`:    "image,demos.thisN,trials.thisN,slider.response\nf1,0,,7\nf2,,0,1",
	} {
		if got := outcome(data, twoImages, Options{}); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Whatever the layout, words that are given their levels are read as the digits would be.
func TestWordsAreReadAsTheirDigitsAre(t *testing.T) {
	words := []string{"None", "--", "Not really", "Agree", "Strongly agree"}
	rapid.Check(t, func(t *rapid.T) {
		rater := rapid.SliceOfN(rapid.IntRange(0, len(words)-1), 2, 2)
		answers := rapid.SliceOfN(rater, 2, 9).Draw(t, "answers")
		layouts := func(spell func(int) string) []string {
			long, wide, columns := "rater,image,y", "f1,f2", [3]string{"image", "f1", "f2"}
			survey := "Q1,Q2,age\nRate f1.jpg,Rate f2.jpg,Your age\nResponse,Response,Years"
			for i, own := range answers {
				a, b := spell(own[0]), spell(own[1])
				long += fmt.Sprintf("\nr%d,f1,%s\nr%[1]d,f2,%[3]s", i, a, b)
				wide, survey = wide+"\n"+a+","+b, fmt.Sprintf("%s\n%s,%s,%d", survey, a, b, 20+i)
				columns = [3]string{fmt.Sprint(columns[0], ",rater", i), columns[1] + "," + a, columns[2] + "," + b}
			}
			return []string{long, wide, survey, strings.Join(columns[:], "\n")}
		}
		want := outcome(layouts(func(i int) string { return fmt.Sprint(i + 1) })[0], twoImages, Options{})
		for _, data := range layouts(func(i int) string { return words[i] }) {
			if got := outcome(data, twoImages, Options{Levels: words}); got != want {
				t.Fatalf("%s\ngave %s, want %s", data, got, want)
			}
		}
	})
}
