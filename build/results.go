package main

import (
	"html/template"
	"maps"

	"beholder/build/must"
	"beholder/results"
)

// addResults draws the results page, and its figures, from the committed summaries.
func (s *site) addResults() page {
	const folder = "results/"
	report := must.Get(results.Page())
	assets := must.Get(report.Assets())
	maps.Copy(assets, report.PhoneAssets())
	for name, data := range assets {
		s.files[folder+name] = data
	}
	body := template.HTML(must.Get(report.Body(folder))) //nolint:gosec // package report has escaped its text
	return newPage("results", body)
}
