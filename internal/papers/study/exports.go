package study

import (
	"fmt"

	"beholder/internal/publish/report"
	"beholder/internal/publish/table"
)

// column is a title, and a cell for each image.
type column struct {
	title string
	cell  func(image int) any
}

func columnOf[T any](title string, values []T) column {
	return column{title, func(image int) any { return values[image] }}
}

// exports returns the tables that have a row for each image.
func (s *Study) exports() []report.Block {
	rating := columnOf("rating", s.data.Ratings)
	measured, predicted, folds := []column{rating}, []column{rating}, []column(nil)
	add := func(m Metric) {
		for j, title := range m.Columns {
			measured = append(measured, columnOf(title, m.Values[j]))
		}
	}
	for _, metric := range s.data.Metrics {
		add(metric)
	}
	measured = append(measured,
		column{"weights", func(int) any { return s.Weights }}, column{"resize", func(int) any { return s.Resize }})
	for _, rival := range s.data.Rivals {
		add(rival.Metric)
	}
	for repeat, of := range s.folds.Of {
		folds = append(folds, column{fmt.Sprintf("repeat%d", repeat+1), func(image int) any { return of[image] + 1 }})
	}
	for _, r := range s.regressions {
		title := r.Name
		if r.metric != "" && s.Subject == Sparsity {
			title += "_" + r.metric
		}
		if r.validation != nil && r.Name != Covariates {
			predicted = append(predicted, columnOf(title, r.validation.MeanPredictions()))
		}
	}
	file := func(name string, columns []column, description string) report.Block {
		header, rows := s.byImage(columns...)
		return report.CSV(name, description, header, rows)
	}
	return []report.Block{
		file("measurements.csv", measured, "holds each image's rating and measures. It can be studied as a table."),
		file("folds.csv", folds, "gives the fold in which each image was held out, in each repeat."),
		file("predictions.csv", predicted, "holds each ridge model's held-out predictions, averaged over the repeats."),
	}
}

// byImage makes a table with a row for each image, between its name and its key.
func (s *Study) byImage(columns ...column) (header []string, rows [][]any) {
	columns = append([]column{columnOf("image", s.data.Images)}, columns...)
	if s.data.Keys != nil {
		columns = append(columns, columnOf(table.KeyColumn, s.data.Keys))
	}
	rows = make([][]any, s.Images)
	for _, c := range columns {
		header = append(header, c.title)
		for image := range rows {
			rows[image] = append(rows[image], c.cell(image))
		}
	}
	return header, rows
}
