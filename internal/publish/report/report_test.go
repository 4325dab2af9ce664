package report

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/verdict"
)

func withBlocks(blocks ...Block) Report {
	return Report{Title: "A report", Sections: []Section{{Title: "Results", Blocks: blocks}}}
}

func read(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, name))
	return string(data)
}

func TestTextStaysText(t *testing.T) {
	const text = `"><script>x</script>`
	r := withBlocks(Heading(text), Paragraph(text), Note(text), List{text},
		Table{Caption: text, Header: []string{text, text}, Rows: [][]string{{text, text}}},
		Figure{Name: "f", Title: text, Caption: text}, Download{Name: "d.csv", Description: text},
		Claims{{Says: text, Measured: text, See: []Link{{Text: text, Figure: "f"}}}})
	r.Findings = []Finding{{Text: text}}
	body, err := r.Body("results/")
	if err != nil {
		t.Fatal(err)
	}
	html := string(body)
	if strings.Contains(html, "<script") || strings.Count(html, "&lt;script&gt;") != 18 ||
		!strings.Contains(html, `src="results/f.svg"`) {
		t.Errorf("unexpected markup:\n%s", html)
	}
}

func TestLinksLeadToLetteredPanels(t *testing.T) {
	r := withBlocks(Figure{Name: "fig1", Panels: make([]figure.Panel, 2)})
	r.Findings = []Finding{{Text: "So.", Verdict: verdict.InPart, See: []Link{{"Fig 1B", "fig1", "B"}}}}
	body, err := r.Body("")
	for _, want := range []string{`href="#figure-fig1-B"`, `id="figure-fig1-B"`, "report-holds-in-part"} {
		if !strings.Contains(string(body), want) {
			t.Errorf("the page lacks %s (error: %v)", want, err)
		}
	}
	r.Findings[0].See[0].Panel = "C"
	if _, err := r.Body(""); err == nil {
		t.Error("a link to a missing panel passed")
	}
}

func TestNumber(t *testing.T) {
	for value, want := range map[float64]string{-0.04: "0.0", -0.06: "−0.1", 12.34: "12.3"} {
		if got := Number(value, 1); got != want {
			t.Errorf("%v is written %s, want %s", value, got, want)
		}
	}
}

func TestWriteReplacesOnlyAnEarlierReport(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mine.csv"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"old.csv", "new.csv"} {
		if err := withBlocks(Download{Name: name, Data: []byte(name)}).Write(dir); err != nil {
			t.Fatal(err)
		}
	}
	for cause, err := range map[string]error{
		"a user's file":   withBlocks(Download{Name: "mine.csv"}).Write(dir),
		"an input":        withBlocks().Write(dir, filepath.Join(dir, "new.csv")),
		"another command": Report{Command: "other"}.Write(dir),
		"a path outside":  withBlocks(Download{Name: "../out.csv"}).Write(dir),
	} {
		if err == nil {
			t.Errorf("%s was not refused", cause)
		}
	}
	if read(dir, "mine.csv") != "mine" || read(dir, "new.csv") != "new.csv" || read(dir, "old.csv") != "" ||
		!strings.Contains(read(dir, indexName), "new.csv") {
		t.Error("the folder should hold the user's file and the second report")
	}
}

func TestAPageOpensWithItsFindingAndFigureAndFoldsTheRest(t *testing.T) {
	r := Report{
		Findings: []Finding{{Text: "First.", See: []Link{{Text: "Fig", Figure: "lead"}}}, {Text: "Second."}},
		Figure:   &Figure{Name: "lead", Panels: make([]figure.Panel, 2)}, Notes: []string{"A note."},
		Methods: []string{"How."}, Summary: map[string]int{"version": 1},
		Run: Run{Software: "Beholder 9", CommandLine: "beholder study <a>", Where: []string{"sex=f"}},
	}
	r.Fold("Nothing to say")
	r.Fold("More", Paragraph("Detail."))
	dir := t.TempDir()
	if err := r.Write(dir); err != nil {
		t.Fatal(err)
	}
	_, page, _ := strings.Cut(read(dir, indexName), "<main>")
	if strings.Contains(page, "Nothing to say") || read(dir, "lead.pdf") == "" || read(dir, "summary.json") == "" {
		t.Error("an empty section is shown, or a file is missing")
	}
	for _, next := range []string{
		"First.", `srcset="data:image/svg`, `src="lead.svg"`, "Second.", "A note.", "<details", "Detail.",
		"<details", "How.", "sex=f", "Beholder 9", "beholder study &lt;a&gt;", "summary.json",
	} {
		var found bool
		if _, page, found = strings.Cut(page, next); !found {
			t.Fatalf("%s is missing, or out of order", next)
		}
	}
}

func TestTidyLeavesEmptyWhatARowLacks(t *testing.T) {
	var tidy Tidy
	tidy.Row().Put("name", "=a").Show("Name", "A")
	tidy.Row().Put("p", 0.5, "name", "b").Show("p", ".5")
	file, shown := string(tidy.File("", "").Data), tidy.Table("")
	if file != "name,p\n'=a,\nb,0.5\n" || !reflect.DeepEqual(shown.Rows, [][]string{{"A", ""}, {"", ".5"}}) {
		t.Errorf("the file is %q, and the page shows %q", file, shown.Rows)
	}
}
