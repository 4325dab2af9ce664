package report

import (
	"html/template"
	"strings"
	"unicode/utf8"

	"beholder/internal/publish/figure"
)

const stackedSuffix = "-stacked.svg"

// stacks tells whether a figure has a second layout for phones.
func stacks(f Figure) bool { return len(f.Panels) > 1 || f.Width > 0 }

// stacked puts a figure's panels one above another, at a width that a phone shows unshrunk.
func stacked(f Figure) figure.Figure {
	if f.Columns, f.Width = 1, 90; len(f.Panels) > 1 {
		f.PanelHeight = 56
	}
	return figure.Figure(f)
}

func srcset(url string) template.HTMLAttr {
	return template.HTMLAttr(`srcset="` + template.HTMLEscapeString(url) + `"`) //nolint:gosec // escaped here
}

// PhoneAssets returns the files that Body needs besides those of Assets.
func (r Report) PhoneAssets() map[string][]byte {
	assets := map[string][]byte{}
	for _, f := range blocksOf[Figure](r) {
		if stacks(f) {
			assets[f.Name+stackedSuffix] = stacked(f).SVG()
		}
	}
	return assets
}

// phoneCharacters is how much of a table's type fits across a phone 360 pixels wide.
const phoneCharacters = 44

// tableClass chooses a table's layout on a phone: one too wide for it shows each row as a card.
func tableClass(t Table) string {
	const gap = 2
	width := 0
	for column, title := range t.Header {
		unbroken := strings.Fields(title)
		for _, row := range t.Rows {
			if column == 0 {
				unbroken = append(unbroken, strings.Fields(row[0])...)
			} else {
				unbroken = append(unbroken, splitAside(row[column])...)
			}
		}
		widest := 0
		for _, text := range unbroken {
			widest = max(widest, utf8.RuneCountInString(text))
		}
		width += widest + gap
	}
	if width-gap > phoneCharacters {
		return "report-numbers report-cards"
	}
	return "report-numbers"
}

// splitAside parts "3.2 (1.0 to 5.1)" where a narrow table may break it.
func splitAside(cell string) []string {
	if value, aside, ok := strings.Cut(cell, " ("); ok {
		return []string{value, "(" + aside}
	}
	return []string{cell}
}
