package series

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/url"
	"slices"

	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/publish/report"
)

// contactSheet shows every stimulus that the table lists.
func contactSheet(all records, software string) report.Report {
	sheet := report.Report{
		Title: "Sculpted stimuli",
		Lead:  "Look through these before you run a study. " + TableName + " has each stimulus's own figures.",
		Sections: []report.Section{
			{Title: "What else changed", Blocks: []report.Block{confoundsOf(all)}},
			{Title: "What survives each view", Blocks: survivalOf(all.shifted())},
			{Title: "The pictures", Blocks: picturesOf(all)},
		},
		Methods: methodsOf(all, software),
	}
	for _, group := range all.groups("converted") {
		if converted := group[0]["converted"]; converted != "" {
			sheet.Notes = append(sheet.Notes, fmt.Sprintf("Converted to %s: %d of the stimuli.", converted, len(group)))
		}
	}
	return sheet
}

func picturesOf(all records) []report.Block {
	blocks := []report.Block{report.Paragraph("Each series runs from denser to sparser, and its shams follow. " +
		"Under a picture is how far it lies from its original. Choose it to see it at full size.")}
	bySource := all.groups("source_key")
	slices.SortFunc(bySource, func(a, b records) int { return cmp.Compare(a[0]["source"], b[0]["source"]) })
	for _, versions := range bySource {
		blocks = append(blocks, report.Heading(versions[0]["source"]))
		original := originalOf(versions[0])
		for _, series := range versions.groups("layer") {
			var denser, rest, shams report.Pictures
			for _, r := range series {
				switch {
				case r["sham"] == "true":
					shams = append(shams, r.picture())
				case r.number("shift") < 0:
					denser = append(denser, r.picture())
				default:
					rest = append(rest, r.picture())
				}
			}
			blocks = append(blocks, slices.Concat(denser, original, rest, shams))
		}
	}
	return blocks
}

func (r record) picture() report.Picture {
	address := template.URL("./" + url.PathEscape(r["image"]))
	p := report.Picture{Source: address, Link: address}
	p.Caption = fmt.Sprintf("%s: %s SD", r["condition"], signed(shiftReached(r), 2))
	if r["reached"] != "true" {
		p.Warning = "Not reached."
	}
	return p
}

// originalOf returns a source, unless it has moved or changed since an earlier run. The
// sheet holds it, so that every image file in the folder is a stimulus.
func originalOf(r record) report.Pictures {
	const side = 640
	if batch.Keys([]string{r["source"]})[0] != r["source_key"] {
		return nil
	}
	found, _ := batch.Read(r["source"], func(picture *photo.Picture) report.Pictures {
		w, h := picture.Size()
		small := asJPEG(picture.Scaled(w*side/max(w, h, side), h*side/max(w, h, side)), 92)
		address := template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(small))
		return report.Pictures{{Source: address, Caption: "Original"}}
	})
	return found
}
