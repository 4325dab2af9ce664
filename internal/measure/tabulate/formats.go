package tabulate

import (
	"bytes"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/publish/table"
)

// Format is the form that the rows take.
type Format string

const (
	CSV  Format = "csv"
	JSON Format = "json"
	// Table is for reading in a terminal.
	Table Format = "table"
)

// A printer adds an image's row to the text that it was started on, or ends that text.
type printer struct {
	row func(batch.Result, Annotation) error
	end func()
}

// start adds to text what comes before the rows.
func (s Job) start(text *bytes.Buffer) printer {
	switch s.Format {
	case CSV:
		return s.startCSV(text)
	case JSON:
		return s.startJSON(text)
	}
	return s.startTable(text)
}

func (s Job) startCSV(text *bytes.Buffer) printer {
	csv, layout := table.NewWriter(text), block.Table{Blocks: s.Blocks, Layers: s.Engine.Layers}
	csv.Row(layout.Header(), s.Annotator.Header(), provenance.KeyColumn)
	row := func(image batch.Result, annotation Annotation) error {
		csv.Row(layout.Row(image.Path, image.Measures, s.Engine.Origin), annotation.Cells(), image.Key())
		return csv.Flush()
	}
	return printer{row, func() { _ = csv.Flush() }} // writing to memory cannot fail
}
