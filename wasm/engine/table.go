//go:build js

package main

import (
	"bytes"
	"slices"

	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/network/zoo"
	"beholder/internal/publish/table"
	"beholder/internal/rating"
	"beholder/wasm/message"
	"beholder/wasm/reading"
)

// columns says what a table has beside each layer's metrics.
type columns struct {
	Classic bool
	Model   string `json:"model,omitempty"`
}

func (c columns) table() block.Table {
	t := block.Table{Blocks: block.List{block.Sparsity}, Layers: zoo.VGG16.Layers}
	if c.Classic {
		t.Blocks = t.Blocks.With(block.Classic)
	}
	return t
}

func csvHeader(c columns) ([]byte, error) {
	header := c.table().Header()
	if c.Model != "" {
		header = append(header, rating.Header(c.Model == autoModel)...)
	}
	return csvLine(header, provenance.KeyColumn)
}

type row struct {
	Columns columns
	Name    string
	Records message.Records
	Classic message.ClassicRecord `json:"classic,omitempty"`
}

// csvRow makes one line, so that a long table takes no more wasm memory than a short one.
func csvRow(r row) ([]byte, error) {
	picture, err := reading.Open(r.Records)
	classic := slices.Repeat([]block.Value{{Missing: "not measured"}}, len(block.ClassicMeasures))
	if err == nil && len(r.Classic) > 0 {
		classic, err = r.Classic.Open()
	}
	if err != nil {
		return nil, err
	}
	cells := r.Columns.table().Row(r.Name, block.Measures{Layers: picture.Layers, Classic: classic}, picture.Origin)
	if r.Columns.Model != "" {
		m, guessed := modelFor(picture, r.Columns.Model)
		cells = append(cells, picture.Predict(m).Cells(m.Label, guessed))
	}
	return csvLine(cells, r.Records.Key(r.Name))
}

func csvLine(cells ...any) ([]byte, error) {
	var line bytes.Buffer
	w := table.NewWriter(&line)
	w.Row(cells...)
	err := w.Flush()
	return line.Bytes(), err
}
