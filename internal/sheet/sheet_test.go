package sheet

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"beholder/internal/publish/advice"
	"beholder/internal/publish/table"
	"beholder/internal/testkit"
)

func TestLondonsOwnSheetGivesItsPublishedMeans(t *testing.T) {
	images := testkit.Must(filepath.Glob(testkit.Shared(t, "data/london/images/*.jpg")))[1:]
	r := testkit.Must(One("sheet", testkit.Read(t, "data/london/london_faces_ratings.csv")).Ratings(images, Options{}))
	for i, row := range testkit.Table(t, "data/london/ratings.csv")[1:] {
		if filepath.Base(r.Images[i]) != row["image"] ||
			!(math.Abs(r.Values[i]-row.Float(t, "attractiveness")) <= 1e-6) {
			t.Errorf("got %s %v, want %v", r.Images[i], r.Values[i], row)
		}
	}
	if !slices.Equal(r.Unmatched, []string{"X001"}) || r.Reliability.Raters != 2513 || r.Reliability.Ceiling < 0.99 {
		t.Errorf("unmatched %q, reliability %+v", r.Unmatched, r.Reliability)
	}
}

func TestReliabilityIsTheShareOfTrueVariance(t *testing.T) {
	// Ten raters with noise of variance 4 on a truth of variance 1 leave 1/(1 + 4/10) true.
	random, text, images := rand.New(rand.NewPCG(1, 2)), &strings.Builder{}, []string(nil)
	text.WriteString("participant,image,liking\n")
	for image := range 2000 {
		images = append(images, fmt.Sprintf("i%d.jpg", image))
		truth := random.NormFloat64()
		for rater := range 10 {
			fmt.Fprintf(text, "p%d,i%d,%f\n", rater, image, truth+2*random.NormFloat64())
		}
	}
	r, err := One("sheet", []byte(text.String())).Ratings(images, Options{})
	if err != nil || r.Reliability.Raters != 10 || math.Abs(r.Reliability.Ceiling-1/1.4) > 0.025 {
		t.Fatalf("%+v, %v", r.Reliability, err)
	}
}

// explained spells remedies as "ACTION [SETTING VALUE]".
func explained(err error) string {
	return advice.Explain(
		err,
		func(r advice.Remedy) string { return fmt.Sprintf("%s [%s %s]", r.Action, r.Setting, r.Value) },
	)
}

// outcome is a sheet's ratings as "a.jpg=1 b.jpg=2 ?unmatched", or its error.
func outcome(data, images string, o Options) string {
	return outcomeOf(One("s.csv", []byte(data)), images, o)
}

func outcomeOf(files Files, images string, o Options) string {
	r, err := files.Ratings(strings.Split(images, ","), o)
	if err != nil {
		return explained(err)
	}
	var parts []string
	for i, image := range r.Images {
		parts = append(parts, fmt.Sprintf("%s=%v", image, r.Values[i]))
	}
	for _, name := range r.Unmatched {
		parts = append(parts, "?"+name)
	}
	return strings.Join(parts, " ")
}

func TestReadings(t *testing.T) {
	for why, c := range map[string]struct{ data, images, want string }{
		"absent images come first": {
			"x.jpg 9\na.jpg 1\nb.jpg 2", "a.jpg,b.jpg", "a.jpg=1 b.jpg=2 ?x.jpg",
		},
		"spaces and decimal commas": {
			"a.jpg  1,5\nb.jpg 2,5", "a.jpg,b.jpg", "a.jpg=1.5 b.jpg=2.5",
		},
		"numbers and decimal commas": {
			"image;r1;r2\n1;1,5;1,5\n2;2,5;2,25", "1.jpg,2.jpg", "1.jpg=1.5 2.jpg=2.375",
		},
		"names with a decimal point": {
			"stimulus,liking\n2352.2,2\n1050,1", "1050.jpg,2352.2.jpg", "1050.jpg=1 2352.2.jpg=2",
		},
		"a spreadsheet dropped zeros": {
			"stimulus,liking\n1,2\n2,1", "01.jpg,02.jpg", "01.jpg=2 02.jpg=1",
		},
		"row numbers look like names": {
			",image,liking\n1,2,5\n2,1,6", "1.jpg,2.jpg", "1.jpg=6 2.jpg=5",
		},
		"raters look like names": {
			"rater,id,liking\n1,2,5\n2,1,6", "1.jpg,2.jpg", "1.jpg=6 2.jpg=5",
		},
		"write.table": {
			"\"image\" \"liking\"\n\"1\" \"a b.jpg\" 5\n\"2\" \"c.jpg\" 6", "a b.jpg,c.jpg", "a b.jpg=5 c.jpg=6",
		},
		"one column a rater": {
			"image,r1,r2\na,1,2\nb,4,NA", "a.jpg,b.jpg", "a.jpg=1.5 b.jpg=4",
		},
		"numbered raters": {
			"image,1,2\na,1,2\nb,4,5", "a.jpg,b.jpg", "a.jpg=1.5 b.jpg=4.5",
		},
		"R's names, and a row of means": {
			"id,Acorns.1.jpg,X2b\n1,1,4\n2,2,5\nMean,9,9", "Acorns 1.jpg,2b.png", "Acorns 1.jpg=1.5 2b.png=4.5",
		},
		"Windows paths": {
			"file,score\nC:\\s\\m\\1.jpg,1\nC:\\s\\f\\1.jpg,2", "d/f/1.jpg,d/m/1.jpg", "d/f/1.jpg=2 d/m/1.jpg=1",
		},
		"only one folder is given": {
			"file,score\nm/1.jpg,1\nf/1.jpg,2\nf/2.jpg,3", "f/1.jpg,f/2.jpg", "f/1.jpg=2 f/2.jpg=3 ?m/1.jpg",
		},
		"the same name elsewhere": {
			"file,score\nm/1.jpg,1\nm/2.jpg,2\nf/3.jpg,3", "f/1.jpg,m/2.jpg,f/3.jpg", "m/2.jpg=2 f/3.jpg=3 ?m/1.jpg",
		},
		"two formats, one on disk": {
			"file,score\na.png,1\na.jpg,2\nb.png,3", "a.jpg,b.jpg", "a.jpg=2 b.jpg=3 ?a.png",
		},
		"macOS's accents": {
			"image,score\n\u00e9.jpg,1\nb.jpg,−2", "e\u0301.jpg,b.jpg", "e\u0301.jpg=1 b.jpg=-2",
		},
		"other numbers about an image": {
			"image,age,beauty,beauty_sd,n\na,30,1,0.5,9\nb,40,2,0.4,9", "a.jpg,b.jpg", "a.jpg=1 b.jpg=2",
		},
		"a favourite beside the images' columns": {
			"id,favourite,a,b\np,a,1,2\nq,b,2,4", "a.jpg,b.jpg", "a.jpg=1.5 b.jpg=3",
		},
		"JSON under the images' names": {
			`{"a.jpg":{"rating":1,"rt":5},"b.jpg":{"rating":2,"rt":4}}`, "a.jpg,b.jpg", "a.jpg=1 b.jpg=2",
		},
		"units, and a second header": {
			"image,beauty\n,points\na,1\nimage,beauty\nb,2", "a.jpg,b.jpg", "a.jpg=1 b.jpg=2",
		},
	} {
		if got := outcome(c.data, c.images, Options{}); got != c.want {
			t.Errorf("%s: got %s, want %s", why, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]struct{ data, images string }{
		"empty":                              {" \n,,\n", "a.jpg"},
		`row 3: "inf" is not a number`:       {"image,y\na,1\nb,inf", "a.jpg,b.jpg"},
		`row 2: "good" is not a number`:      {"image,y\na,good\nb,bad", "a.jpg,b.jpg"},
		`row 2: "1,234" could be 1.234 or`:   {"image,y\na,\"1,234\"\nb,900", "a.jpg,b.jpg"},
		`row 2: "1.234" could be 1.234 or`:   {"image;y\na;1.234\nb;900,5", "a.jpg,b.jpg"},
		`"[3,4]" is not a number`:            {`{"a.jpg":[3,4],"b.jpg":[1,2]}`, "a.jpg,b.jpg"},
		"looks like ratings":                 {"rater,iq,image\np,1,a\np,1,b\np,1,a\nq,2,a\nq,2,a", "a.jpg,b.jpg"},
		"row 2: 3 cells under 2 titles":      {"image,y\na,1,5\nb,2,5", "a.jpg,b.jpg"},
		"row 2: a quotation mark is never":   {"image,y,note\na,1,\"oh\nb,2,\nc,3,", "a.jpg,b.jpg,c.jpg"},
		`"a" could be a.jpg or a.png`:        {"image,y\na,1\nb,2", "a.jpg,a.png,b.jpg"},
		`"m/1.jpg" and "f/1.jpg" both match`: {"image,y\nm/1.jpg,1\nf/1.jpg,2", "1.jpg"},
		"both name images":                   {"left,right,y\na.jpg,b.jpg,1\nb.jpg,a.jpg,2", "a.jpg,b.jpg"},
		"no name in the sheet matches":       {"id,image,y\n1,x.jpg,1\n2,y.jpg,2", "1.jpg,2.jpg"},
		"not in UTF-8":                       {"image,y\ncaf\xe9.jpg,1\nb.jpg,2", "café.jpg,b.jpg"},
		"every rating is missing":            {"image,rating\na,NA\nb,", "a.jpg,b.jpg"},
		"a header and no rows":               {"rater,a,b", "a.jpg,b.jpg"},
		"old .xls":                           {"\xd0\xcf\x11\xe0", "a.jpg"},
		"cannot read the workbook":           {"PK\x03\x04 cut short", "a.jpg"},
	} {
		got := outcome(c.data, c.images, Options{})
		if !strings.Contains(got, want) || !strings.HasPrefix(got, "s.csv") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// rated is a sheet of one rating an image, and those images.
func rated(ratings string) (data, images string) {
	var names []string
	data = "image,y\n"
	for i, rating := range strings.Fields(ratings) {
		names = append(names, fmt.Sprintf("i%d.jpg", i))
		data += names[i] + "," + rating + "\n"
	}
	return data, strings.Join(names, ",")
}

func TestCodesForNoAnswerAreRefused(t *testing.T) {
	likert := strings.Repeat("1 2 3 4 5 6 7 ", 5)
	for ratings, want := range map[string]string{
		"3.5 -99 2.1 4":            "row 3: -99 looks like a code for no answer, as the other values run from 2.1 to 4",
		"999 1 5 998 7 999.0":      "from 1 to 7; skip it [missing 999,998]",
		"0 100 99 50 -99":          "[missing -99]",
		"-3 0 3 -1 -99":            "[missing -99]",
		likert + "9":               "[missing 9]",
		likert + "-1":              "[missing -1]",
		likert + "8 9":             "i36.jpg=9",
		"0 100 99 50 88 77 9":      "i2.jpg=99",
		"12 250 40 999 5000":       "i3.jpg=999",
		"-100 100 -99 0":           "i2.jpg=-99",
		"1 0 -1 1 0 1 1 0 1 1 1 0": "i2.jpg=-1",
	} {
		data, images := rated(ratings)
		if got := outcome(data, images, Options{}); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", ratings, got, want)
		}
	}
}

func TestMissingSkipsCodesInEveryLayout(t *testing.T) {
	for data, want := range map[string]string{
		"image,y\na,2\nb,-99\nc,3\nc,4":                 "a.jpg=2 c.jpg=3.5",
		"image,r1,r2\na,1,2\nb,-99.0,5\nc,999,3":        "a.jpg=1.5 b.jpg=5 c.jpg=3",
		"rater,a.jpg,b.jpg,c.jpg\nx,1,-99,3\ny,2,5,999": "a.jpg=1.5 b.jpg=5 c.jpg=3",
	} {
		for missing, want := range map[string]string{
			"": "looks like a code", "-99 999": want, "none": "b.jpg=-", "nine": "looks like a code",
		} {
			got := outcome(data, "a.jpg,b.jpg,c.jpg", Options{Missing: strings.Fields(missing)})
			if !strings.Contains(got, want) {
				t.Errorf("%q with --missing %q: got %s, want %s", data, missing, got, want)
			}
		}
	}
}

func TestEachRaterCountsOnce(t *testing.T) {
	for _, data := range []string{
		"rater,image,y\nx,a,1\nx,a,1\nz,a,4\nx,b,2",
		"rater,image,y\nx,a,0\nz,a,4\nx,b,2\nx,a,2",
		"rater,a.jpg,b.jpg\nx,1,1\nz,4,3\nx,1,1",
		"rater,image,y\nx,a,1\n,a,1\n,a,5.5\n,b,2",
	} {
		if got := outcome(data, "a.jpg,b.jpg", Options{}); got != "a.jpg=2.5 b.jpg=2" {
			t.Errorf("%q: got %s", data, got)
		}
	}
}

func TestNotesPointAtRepeatsAndOutliers(t *testing.T) {
	const unknown = " No column says who gave each rating, so their agreement is not measured."
	clean, images := rated("1 2 3 4 5 6 7 3 4 5 2")
	for data, want := range map[string]string{
		clean:                "",
		clean + "i1.jpg,3\n": `Images with several rows, which are averaged: 1, such as "i1.jpg".` + unknown,
		// No ceiling: the copies are not raters who agree.
		clean + clean: `Images with several rows, which are averaged: 11, ` +
			`such as "i0.jpg", "i1.jpg", "i2.jpg".` + unknown,
		strings.Replace(clean, ",5", ",55", 1): "Check: In row 6, 55 counts as a rating, though most run from 2 to 7.",
		"rater,image,y\nx,i0,1\nx,i0,1\nx,i1,2": "One person gave all the ratings. " +
			`Images that a rater rated more than once, for which that rater's mean is used: 1, such as "i0.jpg".`,
	} {
		r, err := One("s.csv", []byte(data)).Ratings(strings.Split(images, ","), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(r.Notes()[3:], " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWorksheets(t *testing.T) {
	book := excelize.NewFile()
	add := func(name string, rows ...[]any) string {
		_, _ = book.NewSheet(name)
		for i, row := range rows {
			_ = book.SetSheetRow(name, fmt.Sprint("B", i+2), &row)
		}
		data, _ := book.WriteToBuffer()
		return data.String()
	}
	add("Read me", []any{"Ratings", 2024})
	men := add("Men", []any{"image", "y"}, []any{"a", 1}, []any{"b", 2})
	if got := outcome(men, "a.jpg,b.jpg", Options{}); got != "a.jpg=1 b.jpg=2" {
		t.Error(got)
	}
	if s, err := One("s", []byte(men)).Alone(Options{}); err != nil || fmt.Sprint(s.Images) != "[a b]" {
		t.Errorf("without images: %v", err)
	}
	both := add("Women", []any{"image", "y"}, []any{"a", 3}, []any{"b", 4})
	if got := outcome(both, "a.jpg,b.jpg", Options{}); !strings.Contains(got, "Men    image, y\n  Women  image, y") {
		t.Error(got)
	}
	for worksheet, want := range map[string]string{
		"women": "a.jpg=3 b.jpg=4", "all": "a.jpg=2 b.jpg=3", "boys": `there is no worksheet "boys", only`,
	} {
		if got := outcome(both, "a.jpg,b.jpg", Options{Worksheet: worksheet}); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMergedCellsAndDates(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"Ratings"}, {"image", "rater", "y"}, {"a", "x", 1}, {nil, "z", 2}, {"b", "x", 6}} {
		_ = book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row)
	}
	_, _ = book.MergeCell("Sheet1", "A1", "C1"), book.MergeCell("Sheet1", "A3", "A4")
	read := func() string { return outcome(testkit.Must(book.WriteToBuffer()).String(), "a.jpg,b.jpg", Options{}) }
	if got := read(); got != "a.jpg=1.5 b.jpg=6" {
		t.Error(got)
	}
	_ = book.SetCellValue("Sheet1", "C4", time.Date(2026, 5, 3, 0, 0, 0, 0, time.UTC))
	if got := read(); !strings.Contains(got, `row 4: "2026-05-03" is a date`) {
		t.Error(got)
	}
}

func TestOurOwnCSVReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.StringMatching(`[=+@'"<a-cA-C1é][a-c1 ,;"'()=]{0,6}\.jpg`)
		want := rapid.MapOfN(names, rapid.Float64Range(-5, 5), 2, 20).Draw(t, "ratings")
		images := slices.Sorted(maps.Keys(want))
		want[images[0]] = 6
		var rows [][]any
		for _, image := range images {
			rows = append(rows, []any{image, want[image]})
		}
		r, err := One("s.csv", table.Bytes([]string{"image", "rating"}, rows)).
			Ratings(images, Options{Missing: []string{"none"}})
		if err != nil || !slices.Equal(r.Images, images) {
			t.Fatalf("%v, %v", r, err)
		}
		for i, image := range images {
			if math.Abs(r.Values[i]-want[image]) > 1e-6 {
				t.Errorf("%s: %v, want %v", image, r.Values[i], want[image])
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"image,y\na,1\nb,2", "t\n\nimage;y;g\r\na.jpg;1,5;x\r\n1;NA;y", "rater,a.jpg,b,X1\r1,2,3,4\r2,3,4,6",
		"\"image\" \"y\"\n\"1\" \"a\" 5\n\"2\" \"b\" 6", "\xff\xfea\x00\t\x001\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { readAnything(t, data) })
}

// Cells that mean something reach further into the reader than random bytes do.
func TestAnyGridIsReadOrRefused(t *testing.T) {
	cells := rapid.SampledFrom(
		strings.Split(`a.jpg|b|d/b.png|X001|1|2|3.5|1,234|NA||image|rater|rating|r1|r2|mean|"|x.jpg`, "|"),
	)
	rapid.Check(t, func(t *rapid.T) {
		separator, text := rapid.SampledFrom([]string{",", ";", "\t", " "}).Draw(t, "separator"), ""
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(cells, 0, 4), 1, 6).Draw(t, "rows") {
			text += strings.Join(row, separator) + "\n"
		}
		readAnything(t, []byte(text))
	})
}

func readAnything(t rapid.TB, data []byte) {
	_, _ = One("s", data).Alone(Options{})
	r, err := One("s", data).Ratings([]string{"a.jpg", "d/b.png", "01_x.jpg"}, Options{})
	if err != nil {
		return
	}
	_, _ = r.Regressors(r.Columns())
	if len(r.Notes()) < 3 || len(r.Images)+len(r.Unlisted) != 3 || slices.ContainsFunc(r.Values, math.IsNaN) {
		t.Errorf("%+v", r)
	}
}
