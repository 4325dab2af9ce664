package tabulate

import (
	"cmp"
	"path/filepath"
	"slices"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/heatmap"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/photo"
	"beholder/internal/publish/output"
	"beholder/internal/publish/table"
)

const indexName, activationsSuffix = "index.csv", ".activations"

// A Map is saved as LAYER-KIND.npy and LAYER-KIND.png.
type Map struct {
	Layer, Kind string
	Side        int
	Values      []float32 // row by row
	Scale       heatmap.Scale
}

func (s Job) saves() bool { return s.Maps != "" || s.Activations != "" }

func (s Job) wants(layer string) bool { return s.Layers == nil || slices.Contains(s.Layers, layer) }

// save is the job's batch.Options.Inspect.
func (s Job) save(image *batch.Result, run batch.Run) error {
	visit, moreMaps := s.Annotator.Mapper()
	if s.Activations == "" {
		run(visit)
	} else if err := s.saveActivations(image, run, visit); err != nil {
		return err
	}
	if s.Maps == "" {
		return nil
	}
	return s.saveMaps(image, moreMaps)
}

// saveActivations runs the networks, and shows their layers to visit too.
func (s Job) saveActivations(image *batch.Result, run batch.Run, visit func(network.Layer)) error {
	folder, err := output.OpenFolder(filepath.Join(s.Activations, s.Names[image.Index]+activationsSuffix), "analyze")
	if err != nil {
		return err
	}
	defer folder.Close()
	var rows [][]any
	run(func(layer network.Layer) {
		if visit != nil {
			visit(layer)
		}
		// Another network may run for its features.
		if err != nil || !s.wants(layer.Name) || !slices.Contains(s.Engine.Layers, layer.Shape) {
			return
		}
		shape := []int{layer.Channels}
		if layer.IsSpatial() {
			shape = []int{layer.Side, layer.Side, layer.Channels}
		}
		rows, err = append(rows, []any{layer.Name}), folder.Write(layer.Name+".npy", output.Npy(layer.Values, shape...))
	})
	if err != nil {
		return err
	}
	return s.commit(folder, image, []string{"layer"}, rows)
}

func (s Job) saveMaps(image *batch.Result, more func(block.Measures) []Map) error {
	var maps []Map
	for _, l := range image.Layers {
		if s.wants(l.Name) {
			maps = append(maps,
				Map{l.Name, "local", l.MapSide, l.Local, heatmap.LocalScale(l.Local)},
				Map{l.Name, "influence", l.MapSide, l.Influence, heatmap.InfluenceScale(l.Influence)})
		}
	}
	if more != nil {
		maps = append(maps, more(image.Measures)...)
	}
	folder, err := output.OpenFolder(filepath.Join(s.Maps, s.Names[image.Index]+batch.MapsSuffix), "analyze")
	if err != nil {
		return err
	}
	defer folder.Close()
	var rows [][]any
	for _, m := range maps {
		// The picture is enlarged to the size of the network's input, or just past it.
		stem, zoom := m.Layer+"-"+m.Kind, (photo.Side+m.Side-1)/m.Side
		array, picture := output.Npy(m.Values, m.Side, m.Side), m.Scale.PNG(m.Values, m.Side, zoom)
		if err := cmp.Or(folder.Write(stem+".npy", array), folder.Write(stem+".png", picture)); err != nil {
			return err
		}
		rows = append(rows, []any{m.Layer, m.Kind, m.Scale.Min, m.Scale.Max})
	}
	return s.commit(folder, image, []string{"layer", "map", "colour_min", "colour_max"}, rows)
}

// commit ends an image's folder with its index. The rows lack what all of them share.
func (s Job) commit(folder *output.Folder, image *batch.Result, header []string, rows [][]any) error {
	for i, row := range rows {
		rows[i] = []any{image.Path, row, s.Engine.Origin.Cells(), image.Key()}
	}
	header = slices.Concat([]string{"image"}, header, provenance.OriginHeader(), []string{provenance.KeyColumn})
	if err := folder.Write(indexName, table.Bytes(header, rows)); err != nil {
		return err
	}
	return folder.Commit()
}
