package tabulate

import (
	"fmt"
	"os"
	"path/filepath"

	"beholder/internal/compute/room"
	"beholder/internal/measure/analysis"
	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/sparsity"
	"beholder/internal/network"
	"beholder/internal/photo"
)

// checkRoom refuses a job whose files, or whose entries in the cache, will not fit on their disks.
func (s Job) checkRoom() error {
	for dir, need := range s.diskNeeds() {
		if err := room.CheckDisk(dir, need); err != nil {
			return fmt.Errorf("cannot save the results of %d images: %w", len(s.Paths), err)
		}
	}
	return s.Engine.CheckRoom(s.Paths, s.options(), 0)
}

// diskNeeds estimates the bytes that each folder will gain.
func (s Job) diskNeeds() map[string]int64 {
	needs := map[string]int64{}
	if s.Out != "" {
		rows := s.rowBytes() * int64(len(s.Paths))
		needs[filepath.Dir(s.Out)] += rows
		needs[os.TempDir()] += rows // where they wait until they are whole
	}
	add := func(dir, suffix string, layerBytes func(network.Shape) int) {
		if dir == "" {
			return
		}
		each := 3 * diskBlock // the folder, its index and its receipt
		for _, shape := range s.Engine.Layers {
			if s.wants(shape.Name) {
				each += layerBytes(shape)
			}
		}
		for _, name := range s.Names {
			if _, err := os.Stat(filepath.Join(dir, name+suffix)); err != nil { // or it replaces as much
				needs[filepath.Clean(dir)] += int64(each)
			}
		}
	}
	add(s.Maps, batch.MapsSuffix, mapsBytes)
	add(s.Activations, activationsSuffix, func(shape network.Shape) int { return onDisk(4 * shape.Len()) })
	return needs
}

func (s Job) rowBytes() int64 {
	const cell, named = 11, 40 // bytes for a number, and for one with its name
	cells := len(block.Table{Blocks: s.Blocks, Layers: s.Engine.Layers}.Header())
	if s.Format == JSON {
		return int64(named*cells + cell*sparsity.LorenzPoints*s.Blocks.Depth(s.Engine.Layers))
	}
	return int64(cell * cells)
}

const diskBlock = 4096

// onDisk adds a file's header, and fills its last block.
func onDisk(bytes int) int { return (bytes/diskBlock + 1) * diskBlock }

func mapsBytes(shape network.Shape) int {
	side := analysis.MapSide(shape)
	return 2 * (onDisk(4*side*side) + onDisk(side*(photo.Side+40)))
}
