// Package report lays out text, tables and figures as HTML. Every string is
// plain text and is escaped, so any of them may come from a user.
package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/output"
	"beholder/internal/publish/table"
)

// Report is one page and the files that it links to. Its parts are shown in this order.
type Report struct {
	// Command names what wrote the report. Only the same command may replace it.
	Command     string
	Title, Lead string
	Findings    []Finding
	Figure      *Figure // the one that shows the findings; it may be nil
	// Notes say what was left out of the data, and what limits the findings.
	Notes    []string
	Sections []Section
	// Raters, who may be known by an e-mail address, are numbered wherever Notes and Run name them.
	Raters []string

	// Methods are paragraphs that an author can paste into a manuscript. Run's own ends them.
	Methods []string
	Run     Run
	// Summary is saved as summary.json, unless it is nil. Every summary spells its keys alike: in lower
	// case, with underscores between words, and never a user's label. It has a version, a seed and the
	// software. A value with an interval is a stats.Estimate, and a p value is p, or p_holm once corrected.
	Summary any
}

// Section is a heading and what follows it. One with no blocks is left out.
type Section struct {
	Title  string
	Blocks []Block
	Folded bool // only the title shows until the reader opens it
}

// Fold adds a folded section.
func (r *Report) Fold(title string, blocks ...Block) {
	r.Sections = append(r.Sections, Section{Title: title, Blocks: blocks, Folded: true})
}

// Block is a Heading, Paragraph, Code, Note, List, Table, Claims, Figure, Pictures or Download.
type Block interface{ kind() string }

type (
	// Heading divides a section.
	Heading string
	// Paragraph is running text.
	Paragraph string
	// Code is a command that a reader may copy.
	Code string
	// Note is a caveat that the reader must not miss.
	Note string
	// List is a set of bullet points.
	List []string
	// Figure is shown as SVG, with links to its PDF and CSV.
	Figure figure.Figure
)

// Table holds formatted cells. The first column names the rows. One with no rows is left out.
type Table struct {
	Name    string // only if a Link leads to it
	Caption string
	Header  []string
	Rows    [][]string
}

// Pictures are shown side by side, at one width.
type Pictures []Picture

// Picture is an image file. Its addresses are not escaped, and its Link may be empty.
type Picture struct {
	Source, Link     template.URL
	Warning, Caption string
}

// Download is a file saved beside the page and linked from it.
type Download struct {
	Name, Description string
	Data              []byte
}

// CSV offers a table as a file. The description follows its name, as in "holds the slopes."
func CSV(name, description string, header []string, rows [][]any) Download {
	return Download{name, description, table.Bytes(header, rows)}
}

func (Heading) kind() string   { return "heading" }
func (Paragraph) kind() string { return "paragraph" }
func (Code) kind() string      { return "code" }
func (Note) kind() string      { return "note" }
func (List) kind() string      { return "list" }
func (Figure) kind() string    { return "figure" }
func (Table) kind() string     { return "table" }
func (Claims) kind() string    { return "claims" }
func (Pictures) kind() string  { return "pictures" }
func (Download) kind() string  { return "download" }

var (
	//go:embed report.html
	markup string
	//go:embed report.css
	style string
)

// Body returns the report as one element for a page that loads report.css. Its
// links start with assets, the relative URL (with a final slash) of Assets' folder.
func (r Report) Body(assets string) ([]byte, error) { return r.render("body", assets) }

// Page returns a report that has no figures or downloads, as one file.
func (r Report) Page() ([]byte, error) {
	r, err := r.withMethods()
	if err != nil {
		return nil, err
	}
	return r.render("page", "")
}

func (r Report) render(name, assets string) ([]byte, error) {
	page, err := template.New("").Funcs(template.FuncMap{
		"kind":   Block.kind,
		"asset":  func(name string) string { return assets + name },
		"style":  func() template.CSS { return template.CSS(style) }, //nolint:gosec // embedded, not input
		"pixels": func(f Figure) [2]int { return pixels(figure.Figure(f)) },
		// A report's folder is spared the copies for phones: its page holds that of the first figure.
		"stacks": func(f Figure) bool { return stacks(f) && (name == "body" || r.leadsWith(f)) },
		"stackedSource": func(f Figure) template.HTMLAttr {
			if name == "body" {
				return srcset(assets + f.Name + stackedSuffix)
			}
			return srcset("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(stacked(f).SVG()))
		},
		"stackedPixels": func(f Figure) [2]int { return pixels(stacked(f)) },
		"splitAside":    splitAside,
		"tableClass":    tableClass,
		"verdictClass":  verdictClass,
		"target":        r.target,
		"anchors":       anchors,
		"hasContents":   func() bool { return len(r.Sections) > 3 && !r.Sections[len(r.Sections)-1].Folded },
		"columns":       func(f Figure) int { _, columns := figure.Figure(f).Grid(); return columns },
	}).Parse(markup)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = page.ExecuteTemplate(&html, name, r)
	return html.Bytes(), err
}

func (r Report) leadsWith(f Figure) bool { return r.Figure != nil && r.Figure.Name == f.Name }

// blocksOf lists a report's blocks of one kind, in order.
func blocksOf[Kind Block](r Report) (found []Kind) {
	if r.Figure != nil {
		r.Sections = append([]Section{{Blocks: []Block{*r.Figure}}}, r.Sections...)
	}
	for _, section := range r.Sections {
		for _, block := range section.Blocks {
			if block, ok := block.(Kind); ok {
				found = append(found, block)
			}
		}
	}
	return found
}

func pixels(f figure.Figure) [2]int {
	const pixelsPerMillimetre = 4.8
	width, height := f.Size()
	return [2]int{int(width * pixelsPerMillimetre), int(height * pixelsPerMillimetre)}
}

// Assets returns the figures and downloads by file name.
func (r Report) Assets() (map[string][]byte, error) {
	downloads := blocksOf[Download](r)
	for _, block := range blocksOf[Figure](r) {
		f := figure.Figure(block)
		pdf, err := f.PDF()
		if err != nil {
			return nil, err
		}
		for ending, data := range map[string][]byte{".svg": f.SVG(), ".pdf": pdf, ".csv": f.CSV()} {
			downloads = append(downloads, Download{Name: f.Name + ending, Data: data})
		}
	}
	assets := map[string][]byte{}
	for _, file := range downloads {
		if _, taken := assets[file.Name]; taken || file.Name != output.SafeName(file.Name) {
			return nil, fmt.Errorf("%q cannot name one more file of the report", file.Name)
		}
		assets[file.Name] = file.Data
	}
	return assets, nil
}
