package tabulate

import (
	"bytes"
	"encoding/json"
	"fmt"

	"beholder/internal/measure/analysis"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
)

type object = map[string]any

// startJSON begins an array that holds one object, on one line, for each image.
func (s Job) startJSON(text *bytes.Buffer) printer {
	text.WriteString("[\n")
	var last []byte // an image's line waits to learn whether a comma follows
	release := func(ending string) {
		if last != nil {
			text.Write(append(last, ending...))
		}
	}
	row := func(image batch.Result, annotation Annotation) (err error) {
		parts := []any{object{"image": image.Path}}
		if s.Blocks.NeedsNetwork() {
			parts = append(parts, s.Engine.Origin)
		}
		parts = append(parts, annotation)
		for _, name := range s.Blocks {
			parts = append(parts, s.jsonBlock(name, image.Measures))
		}
		release(",\n")
		last, err = joinObjects(append(parts, object{provenance.KeyColumn: image.Key()}))
		return err
	}
	return printer{row, func() {
		release("\n")
		text.WriteString("]\n")
	}}
}

func (s Job) jsonBlock(name block.Name, m block.Measures) object {
	if name == block.Sparsity {
		return object{"layers": jsonLayers(m.Layers)}
	}
	list, values, reasons := block.List{name}, object{}, object{}
	row := list.Row(m)
	for i, column := range list.Columns(s.Engine.Layers) {
		values[column] = float32(row[i])
	}
	for _, gap := range list.Gaps(m) {
		for _, column := range gap.Columns {
			values[column], reasons[column] = nil, gap.Reason
		}
	}
	if name != block.Classic {
		return object{string(name): values}
	}
	return object{string(name): values, block.MissingColumn: reasons}
}

type jsonLayer struct {
	Name        string    `json:"name"`
	Gini        float32   `json:"gini"`
	TrevesRolls float32   `json:"treves_rolls"`
	Zeros       float32   `json:"zeros"`
	Mean        float32   `json:"mean"`
	Hoyer       float32   `json:"hoyer"`
	Kurtosis    float32   `json:"kurtosis"`
	Lorenz      []float32 `json:"lorenz"`
}

func jsonLayers(layers []analysis.Layer) []jsonLayer {
	list := make([]jsonLayer, len(layers))
	for i, l := range layers {
		list[i] = jsonLayer{
			l.Name, float32(l.Gini), float32(l.TrevesRolls), float32(l.Zeros),
			float32(l.Mean), float32(l.Hoyer), float32(l.Kurtosis), l.Lorenz,
		}
	}
	return list
}

// joinObjects makes one JSON object of the fields of several, in their order.
func joinObjects(parts []any) ([]byte, error) {
	var fields [][]byte
	for _, part := range parts {
		text, err := json.Marshal(part)
		if err != nil {
			return nil, err
		}
		if inner := text[1 : len(text)-1]; len(inner) > 0 {
			fields = append(fields, inner)
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(fields, []byte(","))), nil
}
