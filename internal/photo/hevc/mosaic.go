package hevc

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"beholder/internal/compute/parallel"
	"beholder/internal/photo/codec"
	"beholder/internal/photo/heif"
	"beholder/internal/photo/raster"
)

// A mosaic is a HEIC's tiles put together, at 8 bits. The first tile to arrive sets its form.
type mosaic struct {
	form
	colour codec.Colour
	planes []*image.Gray
	levels [][]uint8 // of each plane's deeper samples
}

// decodeMosaic decodes tiles on all cores. stated is the container's word on their colour.
func decodeMosaic(grid *heif.Grid, stated codec.Colour) (*mosaic, error) {
	m := &mosaic{colour: stated}
	var start sync.Once
	var next atomic.Int64
	faults := make([]error, min(runtime.GOMAXPROCS(0), len(grid.Tiles)))
	work := func() error {
		decoder, err := newMachine()
		if err != nil {
			return err
		}
		defer decoder.close()
		for i := int(next.Add(1)) - 1; i < len(grid.Tiles) && err == nil; i = int(next.Add(1)) - 1 {
			var tile frame
			if tile, err = decoder.decode(grid.Tiles[i], grid.TileSize); err == nil {
				start.Do(func() { m.start(grid.Size, tile) })
				err = m.place(decoder, tile, grid.Tiles[i].Bounds)
			}
		}
		return err
	}
	parallel.Each(len(faults), func(worker int) { faults[worker] = work() })
	return m, cmp.Or(faults...)
}

// start takes from the stream whatever the container leaves unsaid.
func (m *mosaic) start(size image.Point, first frame) {
	fill := func(stated *int, streamed uint32) {
		if *stated == codec.Unspecified {
			*stated = int(streamed)
		}
	}
	c := &m.colour
	fill(&c.Primaries, first.Primaries)
	fill(&c.Transfer, first.Transfer)
	fill(&c.Matrix, first.Matrix)
	// A limited range is what an unset flag means, and Sony's cameras set only the stream's.
	m.form, c.FullRange = first.form, c.FullRange || first.FullRange != 0
	for plane := range int(m.PlaneCount) {
		m.planes = append(m.planes, image.NewGray(m.samples(plane, image.Rectangle{Max: size})))
		m.levels = append(m.levels, byteLevels(int(m.Depth), c.FullRange, plane > 0 && c.Matrix != raster.Identity))
	}
}

// byteLevels gives the nearest byte to each sample, by the scales of ITU-T H.273.
func byteLevels(depth int, fullRange, isChroma bool) []uint8 {
	levels := make([]uint8, 1<<depth)
	scale, from, to := 256/float64(len(levels)), 0, 0
	if fullRange {
		scale = 255 / float64(len(levels)-1)
	}
	if isChroma {
		from, to = len(levels)/2, 128
	}
	for sample := range levels {
		levels[sample] = raster.Clip(to + int(math.Round(float64(sample-from)*scale)))
	}
	return levels
}

// place copies the top left of a tile to a part of the mosaic.
func (m *mosaic) place(decoder *machine, tile frame, part image.Rectangle) error {
	if tile.form != m.form || part.Min.X&int(m.ChromaShiftX) != 0 || part.Min.Y&int(m.ChromaShiftY) != 0 {
		return errors.New("its tiles do not fit together")
	}
	if int(tile.Width) < part.Dx() || int(tile.Height) < part.Dy() {
		return codec.ErrStatedSize
	}
	for plane, whole := range m.planes {
		r, levels := m.samples(plane, part), m.levels[plane]
		row := decoder.rows(tile, plane, r.Size())
		for y := range r.Dy() {
			from, to := row(y), whole.Pix[whole.PixOffset(r.Min.X, r.Min.Y+y):][:r.Dx()]
			if m.Depth == 8 {
				copy(to, from)
				continue
			}
			for x := range to {
				to[x] = levels[int(binary.LittleEndian.Uint16(from[2*x:]))&(len(levels)-1)]
			}
		}
	}
	return nil
}

func (m *mosaic) planar() (*raster.Planar, error) {
	luma := m.planes[0]
	if m.PlaneCount == 1 {
		neutral := &image.Gray{Pix: bytes.Repeat([]byte{128}, luma.Stride)} // with no stride, one row serves for all
		planes := raster.Join(luma, neutral, neutral, image.Pt(1, 1))
		return &raster.Planar{YCbCr: planes, Convert: raster.BT601(m.colour.FullRange)}, nil
	}
	planes := raster.Join(luma, m.planes[1], m.planes[2], image.Pt(1<<m.ChromaShiftX, 1<<m.ChromaShiftY))
	convert, err := raster.ConverterOf(m.colour)
	return &raster.Planar{YCbCr: planes, Convert: convert, RepeatChroma: true}, err
}
