package tabulate

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/network"
	"beholder/internal/publish/advice"
)

// The settings that errors and notes may point to.
const (
	MeasuresSetting    advice.Setting = "measures"
	LongSideSetting    advice.Setting = "long-side"
	MapsSetting        advice.Setting = "maps"
	ActivationsSetting advice.Setting = "activations"
)

// MaxLongSide is the most pixels that a picture is scaled to, at which it takes 1.3 GB.
const MaxLongSide = 8192

// Check finds what would stop the job before any work is done.
func (s Job) Check() error {
	switch classic := s.Blocks.Has(block.Classic); {
	case s.LongSide > MaxLongSide:
		return fmt.Errorf("images are scaled to at most %d pixels, not %d", MaxLongSide, s.LongSide)
	case s.LongSide != 0 && !classic:
		return advice.With(errors.New("a long side matters only to the classic measures"), advice.Remedy{
			Action: "add them", Setting: MeasuresSetting, Value: s.Blocks.With(block.Classic).String(),
		})
	case s.LongSide == 0 && classic:
		if sizes := batch.CommonSize(s.Paths); sizes.Mixed() {
			s.Note(advice.With(
				fmt.Errorf("the images' long sides run from %d to %d pixels, and many classic measures depend on size",
					sizes.Least, sizes.Most),
				advice.Remedy{
					Action: "bring them to one", Setting: LongSideSetting, Value: strconv.Itoa(sizes.LongSide),
				}))
		}
	}
	for _, name := range s.Blocks {
		if (block.List{name}).Count(s.Engine.Layers) == 0 {
			const lacking = "these weights of %s have none of the layers that the %s measures are read from"
			return fmt.Errorf(lacking, s.Engine.Architecture.Title, name)
		}
	}
	if err := s.checkSaving(); err != nil {
		return err
	}
	return s.checkRoom()
}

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
