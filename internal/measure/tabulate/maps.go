package tabulate

import (
	"errors"
	"path/filepath"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/heatmap"
	"beholder/internal/photo"
	"beholder/internal/publish/output"
)

// A Map is saved as LAYER-KIND.npy and LAYER-KIND.png.
type Map struct {
	Layer, Kind string
	Side        int
	Values      []float32 // row by row
	Scale       heatmap.Scale
}

func (s Job) saveMaps(image int, measures block.Measures) error {
	var maps []Map
	for _, l := range measures.Layers {
		if s.wants(l.Name) {
			maps = append(maps,
				Map{l.Name, "local", l.MapSide, l.Local, heatmap.LocalScale(l.Local)},
				Map{l.Name, "influence", l.MapSide, l.Influence, heatmap.InfluenceScale(l.Influence)})
		}
	}
	maps = append(maps, s.Annotator.Maps(image, measures)...)

	folder, err := output.OpenFolder(filepath.Join(s.Maps, s.Names[image]+batch.MapsSuffix), batch.MapsCommand)
	if err != nil {
		return err
	}
	defer folder.Close()
	var rows [][]any
	for _, m := range maps {
		if err := m.save(folder); err != nil {
			return err
		}
		rows = append(rows, []any{m.Layer, m.Kind, m.Scale.Min, m.Scale.Max})
	}
	return s.commit(folder, image, []string{"layer", "map", "colour_min", "colour_max"}, rows)
}

// save enlarges the picture to the size of the network's input, or just past it.
func (m Map) save(folder *output.Folder) error {
	stem, zoom := m.Layer+"-"+m.Kind, (photo.Side+m.Side-1)/m.Side
	return errors.Join(
		folder.Write(stem+".npy", output.Npy(m.Values, m.Side, m.Side)),
		folder.Write(stem+".png", m.Scale.PNG(m.Values, m.Side, zoom)),
	)
}
