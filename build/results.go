package main

import (
	"html/template"
	"maps"

	"beholder/results"
)

const resultsSource = `{{define "title"}}Beholder: what holds, and what does not{{end}}
{{define "description"}}Two papers on why we like what we see, with their figures beside our reproductions.{{end}}
{{define "main"}}{{.}}{{end}}`

// addResults draws the results page, and its figures, from the committed summaries.
func addResults(s *site) error {
	const folder = "results/"
	report, err := results.Page()
	if err != nil {
		return err
	}
	assets, err := report.Assets()
	if err != nil {
		return err
	}
	maps.Copy(assets, report.PhoneAssets())
	for name, data := range assets {
		s.files[folder+name] = data
	}
	body, err := report.Body(folder)
	s.pages = append(s.pages, page{
		File: "results.html", Source: resultsSource, Script: "web/src/page/results/results.ts",
		Data: template.HTML(body), //nolint:gosec // package report has escaped its text
	})
	return err
}
