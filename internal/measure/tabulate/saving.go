package tabulate

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/provenance"
	"beholder/internal/network"
	"beholder/internal/publish/advice"
	"beholder/internal/publish/output"
	"beholder/internal/publish/table"
)

const indexName = "index.csv"

func (s Job) saves() bool { return s.Maps != "" || s.Activations != "" }

// checkSaving finds, before the work, what would stop the saving.
func (s Job) checkSaving() error {
	if !s.saves() && s.Layers != nil {
		return advice.With(errors.New("layers are chosen, but nothing is saved of them"),
			advice.Remedy{Action: "save their maps", Setting: MapsSetting},
			advice.Remedy{Action: "their activations", Setting: ActivationsSetting})
	}
	available := network.Names(s.Engine.Layers)
	for _, name := range s.Layers {
		if !slices.Contains(available, name) {
			return fmt.Errorf("these weights have no layer %q; choose from %s", name, strings.Join(available, ", "))
		}
	}
	for _, dir := range []string{s.Maps, s.Activations} {
		if dir == "" {
			continue
		}
		if err := atomicfile.CheckWritable(filepath.Join(dir, indexName)); err != nil {
			return err
		}
	}
	return nil
}

func (s Job) wants(layer string) bool { return s.Layers == nil || slices.Contains(s.Layers, layer) }

// commit ends an image's folder with its index. The rows lack what all of them share.
func (s Job) commit(folder *output.Folder, image int, header []string, rows [][]any) error {
	path := s.Paths[image]
	key := batch.Keys([]string{path})[0]
	for i, row := range rows {
		rows[i] = []any{path, row, s.Engine.Origin.Cells(), key}
	}
	header = slices.Concat([]string{"image"}, header, provenance.OriginHeader(), []string{provenance.KeyColumn})
	if err := folder.Write(indexName, table.Bytes(header, rows)); err != nil {
		return err
	}
	return folder.Commit()
}
