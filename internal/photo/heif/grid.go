package heif

import (
	"bytes"
	"errors"
	"image"

	"beholder/internal/photo/codec"
)

// A Grid is a picture cut into tiles of one size, as phones store it. A plain picture is one tile.
type Grid struct {
	// Size is that of the stored picture, which the last row and column of tiles may pass.
	Size     image.Point
	TileSize image.Point
	Tiles    []Tile
}

// A Tile is one coded picture.
type Tile struct {
	// Bounds is the part of the picture that it shows, which may be empty.
	Bounds image.Rectangle
	Grey   bool
	// HasAlpha tells of transparency that is stored tile by tile.
	HasAlpha bool

	config  fields // its hvcC box
	extents [][]byte
}

func readGrid(whole *item) (*Grid, error) {
	g, tiles, count := &Grid{Size: whole.size()}, []*item{whole}, image.Pt(1, 1)
	if whole.kind == "grid" {
		if err := whole.checkExtents(); err != nil {
			return nil, err
		}
		layout := fields(bytes.Join(whole.extents, nil))
		sideBytes := 2 + 2*(layout.next(2)&1)
		count.Y, count.X = layout.next(1)+1, layout.next(1)+1
		g.Size = image.Pt(layout.next(sideBytes), layout.next(sideBytes))
		if tiles = whole.refersTo["dimg"]; len(tiles) != count.X*count.Y {
			return nil, errors.New("it lists the wrong number of tiles")
		}
	}
	if g.TileSize = tiles[0].size(); g.TileSize.X*count.X < g.Size.X || g.TileSize.Y*count.Y < g.Size.Y {
		return nil, errors.New("its tiles do not cover it")
	}
	for i, it := range tiles {
		tile, err := readTile(it)
		if err != nil {
			return nil, err
		}
		corner := image.Pt(i%count.X*g.TileSize.X, i/count.X*g.TileSize.Y)
		tile.Bounds = image.Rectangle{corner, corner.Add(g.TileSize)}.Intersect(image.Rectangle{Max: g.Size})
		g.Tiles = append(g.Tiles, tile)
	}
	return g, nil
}

func readTile(it *item) (Tile, error) {
	t := Tile{HasAlpha: it.alpha() != nil, config: findBox(it.properties, "hvcC"), extents: it.extents}
	switch it.kind {
	case "hvc1":
		const chromaFormatAt = 16
		t.Grey = len(t.config) > chromaFormatAt && t.config[chromaFormatAt]&3 == 0
	case "av01":
		const monochrome = 0x10
		config := findBox(it.properties, "av1C")
		t.Grey = config.next(3)&monochrome != 0
	default:
		return t, codec.Unsupported("an overlay, or a coding other than HEVC and AV1")
	}
	return t, it.checkExtents()
}

func (it *item) size() image.Point {
	extent := findBox(it.properties, "ispe")
	extent.version()
	return image.Pt(extent.next(4), extent.next(4))
}

// No unit of HEVC holds even three zeros in a row, so these are the hole that a failed copy leaves.
var hole = make([]byte, 32)

// ByteStream joins a tile's parameter sets and slices, which a file keeps apart
// and each after its length, in the form of Annex B of ITU-T H.265.
func (t Tile) ByteStream() (stream []byte, err error) {
	const lengthSizeAt, arraysAt, arrayHeader = 21, 23, 3
	if len(t.config) < arraysAt {
		return nil, errors.New("it does not say how it is coded")
	}
	moveUnit := func(from *fields, lengthSize int) {
		length := from.next(lengthSize)
		unit := from.take(length)
		if stream = append(append(stream, 0, 0, 1), unit...); len(unit) < max(length, 1) || bytes.Contains(unit, hole) {
			err = codec.ErrPixels
		}
	}
	for arrays := t.config[arraysAt:]; len(arrays) >= arrayHeader; {
		for range arrays.take(arrayHeader)[1:].number() {
			moveUnit(&arrays, 2)
		}
	}
	for slices := fields(bytes.Join(t.extents, nil)); len(slices) > 0 && err == nil; {
		moveUnit(&slices, int(t.config[lengthSizeAt]&3)+1)
	}
	return stream, err
}
