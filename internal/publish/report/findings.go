package report

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/publish/figure"
	"beholder/internal/publish/verdict"
)

// Finding is a plain sentence or two, with which a report opens.
type Finding struct {
	Text    string
	Verdict verdict.Verdict // only if the finding judges a paper's claim
	See     []Link
}

// Claims sets what a paper says beside what was measured.
type Claims []Claim

// Claim is one statement of a paper, in our words.
type Claim struct {
	Says, Measured string
	Verdict        verdict.Verdict
	See            []Link
}

// Link leads to a figure of the same report, to one of its panels, or to a table.
type Link struct {
	Text   string // such as "Fig 1b"
	Figure string // its Name, or the table's
	Panel  string // its letter, if the link is to one panel
}

func (l Link) anchor() string { return strings.TrimSuffix("figure-"+l.Figure+"-"+l.Panel, "-") }

// anchors names a figure and then each of its lettered panels.
func anchors(f Figure) []string {
	names := []string{Link{Figure: f.Name}.anchor()}
	for _, letter := range figure.Figure(f).Letters() {
		names = append(names, Link{Figure: f.Name, Panel: letter}.anchor())
	}
	return names
}

// target returns a link's fragment, or an error if it would lead nowhere.
func (r Report) target(l Link) (string, error) {
	isFigure := func(f Figure) bool { return slices.Contains(anchors(f), l.anchor()) }
	isTable := func(t Table) bool { return t.Name == l.Figure }
	if slices.ContainsFunc(blocksOf[Figure](r), isFigure) || slices.ContainsFunc(blocksOf[Table](r), isTable) {
		return "#" + l.anchor(), nil
	}
	return "", fmt.Errorf("the link %q leads to %s, which the report lacks", l.Text, l.anchor())
}

// verdictClass gives each verdict its own sign and colour in report.css.
func verdictClass(v verdict.Verdict) string {
	return strings.ReplaceAll(strings.ToLower(string(v)), " ", "-")
}
