package report

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Run is how a report was asked for, so that a reader can ask for it again.
type Run struct {
	Software    string   // with its version
	CommandLine string   // naming no folder of the user's computer
	Where       []string // the conditions that chose the sheet's rows
}

// withMethods ends the sections in one that has the methods and summary.json.
func (r Report) withMethods() (Report, error) {
	var blocks []Block
	for _, text := range r.Methods {
		blocks = append(blocks, Paragraph(text))
	}
	if len(r.Run.Where) > 0 {
		const kept = "Only the rows of the sheet that met these conditions were used: "
		blocks = append(blocks, Paragraph(kept+r.Numbered(And(r.Run.Where))+"."))
	}
	if r.Run.CommandLine != "" {
		made := Paragraph("This report was made by " + r.Run.Software + ", with the command:")
		blocks = append(blocks, made, Code(r.Numbered(r.Run.CommandLine)))
	}
	summary, err := json.MarshalIndent(r.Summary, "", "\t")
	r.Notes, r.Sections = slices.Clone(r.Notes), slices.Clone(r.Sections)
	for i, note := range r.Notes {
		r.Notes[i] = r.Numbered(note)
		named, _ := json.Marshal(note)
		numbered, _ := json.Marshal(r.Notes[i])
		summary = bytes.ReplaceAll(summary, named, numbered)
	}
	if r.Summary != nil {
		const holds = "holds the settings and every statistic in this report."
		blocks = append(blocks, Download{"summary.json", holds, append(summary, '\n')})
	}
	r.Fold("Methods", blocks...)
	return r, err
}
