package tabulate

import (
	"path/filepath"
	"slices"
	"sync"

	"beholder/internal/network"
	"beholder/internal/publish/output"
)

const activationsSuffix = ".activations"

type activationSaver struct {
	*Job
	// unfinished holds the *output.Folder of each image that is in the network.
	unfinished sync.Map
}

func (s *activationSaver) close() {
	for _, folder := range s.unfinished.Range {
		folder.(*output.Folder).Close()
	}
}

func (s *activationSaver) save(image int, layer network.Layer) error {
	if !slices.Contains(s.Engine.Layers, layer.Shape) {
		return nil // of a network that runs only for its features
	}
	if layer.Index == 0 {
		folder, err := output.OpenFolder(filepath.Join(s.Activations, s.Names[image]+activationsSuffix), "analyze")
		if err != nil {
			return err
		}
		s.unfinished.Store(image, folder)
	}
	entry, _ := s.unfinished.Load(image)
	folder := entry.(*output.Folder)
	if s.wants(layer.Name) {
		shape := []int{layer.Channels}
		if layer.IsSpatial() {
			shape = []int{layer.Side, layer.Side, layer.Channels}
		}
		if err := folder.Write(layer.Name+".npy", output.Npy(layer.Values, shape...)); err != nil {
			return err
		}
	}
	if layer.Index < len(s.Engine.Layers)-1 {
		return nil
	}
	s.unfinished.Delete(image)
	defer folder.Close()
	var rows [][]any
	for _, name := range network.Names(s.Engine.Layers) {
		if s.wants(name) {
			rows = append(rows, []any{name})
		}
	}
	return s.commit(folder, image, []string{"layer"}, rows)
}
