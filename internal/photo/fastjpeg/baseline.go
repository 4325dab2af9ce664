package fastjpeg

import (
	"image"

	"beholder/internal/compute/kernel"
)

// readBaseline decodes a scan of all the components. Its minimum coded units, each a few
// blocks of every component, are read in runs that fill a batch of each.
func (f *file) readBaseline(units image.Point) bool {
	r, members, luma := f.newScanReader(), f.members(), f.components[0]
	slots := slotsOfRun(members)
	if slots == nil || len(members) != len(f.components) || luma.sampling.X > 2 {
		return false
	}
	// Oversampled luma fills its batches twice in a run, so a run is read in parts.
	part, unitBlocks := batchBlocks/luma.sampling.X, len(slots)/batchBlocks
	for y := range units.Y {
		for x := 0; x < units.X; {
			unit, end := y*units.X+x, min(x-x%part+part, units.X)
			if f.restartInterval > 0 {
				end = min(end, x+f.restartInterval-unit%f.restartInterval)
			}
			run := slots[x%batchBlocks*unitBlocks:][:(end-x)*unitBlocks]
			r.startUnit(unit)
			r.reserve(len(run))
			next, known := kernel.ReadBlocks(run, r.Data, r.Bit)
			if r.Bit = next; !known || r.failed() {
				return false
			}
			x = end
			for _, c := range members {
				for row := 0; row < c.sampling.Y && (x*c.sampling.X%batchBlocks == 0 || x == units.X); row++ {
					c.transform(&c.batches[row], (x-1)*c.sampling.X, y*c.sampling.Y+row)
				}
			}
		}
	}
	return true
}

// slotsOfRun lists the blocks of batchBlocks units, in the order of the file. It returns nil for impossible codes.
func slotsOfRun(members []*component) (slots []kernel.BlockSlot) {
	var dc, ac [3]*kernel.HuffmanTable
	for i, c := range members {
		dc[i] = kernel.NewHuffmanTable(&c.dc.counts, c.dc.values, false)
		ac[i] = kernel.NewHuffmanTable(&c.ac.counts, c.ac.values, true)
		if dc[i] == nil || ac[i] == nil {
			return nil
		}
	}
	for x := range batchBlocks {
		for i, c := range members {
			for block := range c.sampling.X * c.sampling.Y {
				row, column := block/c.sampling.X, x*c.sampling.X+block%c.sampling.X
				slots = append(slots, c.batches[row].Slot(column%batchBlocks, dc[i], ac[i], &c.lastDC))
			}
		}
	}
	return slots
}
