package facespace

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/compute/linalg"
	"beholder/internal/face/landmark"
)

// A saved space is a ZIP archive; docs/faces.md describes its entries.
const (
	formatName    = "beholder face space"
	formatVersion = 1

	indexEntry, axesEntry = "space.json", "axes.int16"
	mostEntryBytes        = 1 << 28
)

func colourEntry(row int) string { return fmt.Sprintf("colour/%03d.jpg", row) }

type format struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type index struct {
	format
	Space
}

// Write saves a space that has colours.
func (s *Space) Write(w io.Writer) (err error) {
	archive := zip.NewWriter(w)
	add := func(name string, fill func(entry io.Writer) error) {
		var entry io.Writer
		if err == nil {
			entry, err = archive.Create(name)
		}
		if err == nil {
			err = fill(entry)
		}
	}
	head := index{format{formatName, formatVersion}, *s}
	head.Average, head.Members = sixPlaces(s.Average), slices.Clone(s.Members)
	for i, member := range s.Members {
		head.Members[i].Coordinates, head.Members[i].HeldOut = sixPlaces(member.Coordinates), sixPlaces(member.HeldOut)
	}
	plane := image.NewGray(image.Rect(0, 0, PaintWidth, textureHeight))
	quality := jpeg.Options{Quality: 100} // for the mean, which has ten times the contrast of the rest
	for row, steps := range s.colours {
		for i, step := range steps {
			plane.Pix[i] = uint8(int(step) + midLevel)
		}
		add(colourEntry(row), func(entry io.Writer) error { return jpeg.Encode(entry, plane, &quality) })
		quality.Quality = 92
	}
	axes := make([]int16, len(s.axes.Data))
	for i, value := range s.axes.Data {
		axes[i] = int16(math.Round(value * math.MaxInt16))
	}
	add(axesEntry, func(entry io.Writer) error { return binary.Write(entry, binary.LittleEndian, axes) })
	add(indexEntry, func(entry io.Writer) error { return json.NewEncoder(entry).Encode(head) })
	return cmp.Or(err, archive.Close())
}

func sixPlaces(values []float64) []float64 {
	rounded := make([]float64, len(values))
	for i, value := range values {
		rounded[i] = math.Round(value*1e6) / 1e6
	}
	return rounded
}

// Read opens a saved space that is in memory.
func Read(name string, file []byte) (*Space, error) {
	return ReadAt(name, bytes.NewReader(file), int64(len(file)))
}

// Open opens a saved space.
func Open(name string) (*Space, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return ReadAt(name, file, info.Size())
}

// ReadAt opens a saved space. Of a file of another kind it reads only the end.
func ReadAt(name string, file io.ReaderAt, size int64) (*Space, error) {
	const noSpace = "%s: this is not a face space, or it is %s; make one with beholder faces build"
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, fmt.Errorf(noSpace, name, "cut short")
	}
	var kind format
	text, err := readEntry(archive, indexEntry)
	if err != nil || json.Unmarshal(text, &kind) != nil || kind.Format != formatName {
		return nil, fmt.Errorf(noSpace, name, "damaged")
	}
	if kind.Version != formatVersion {
		const text = "%s: the face space has version %d, and this Beholder reads version %d; update Beholder"
		return nil, fmt.Errorf(text, name, kind.Version, formatVersion)
	}
	s, err := readSpace(archive, text)
	if err != nil {
		return nil, fmt.Errorf("%s: the face space is damaged: %w", name, err)
	}
	s.Name = name
	return s, nil
}

func readSpace(archive *zip.Reader, text []byte) (s *Space, err error) {
	s = &Space{Template: new(Template)}
	if err := cmp.Or(json.Unmarshal(text, s), s.check()); err != nil {
		return nil, err
	}
	if s.Template, err = templateOf(s.Shape); err != nil {
		return nil, err
	}
	axes, err := readEntry(archive, axesEntry)
	if err != nil {
		return nil, err
	}
	if len(s.Average) != s.values() || len(axes) != 2*s.Dimensions()*s.values() {
		return nil, errors.New("its axes do not fit its mean shape")
	}
	s.axes = linalg.New(s.Dimensions(), s.values())
	for i := range s.axes.Data {
		s.axes.Data[i] = float64(int16(binary.LittleEndian.Uint16(axes[2*i:]))) / math.MaxInt16
	}
	for row := range s.ColourScales {
		s.colours = append(s.colours, make([]int8, textureValues))
		if err := readColour(s.colours[row], archive, colourEntry(row)); err != nil {
			return nil, fmt.Errorf("%s: %w", colourEntry(row), err)
		}
	}
	return s, nil
}

func (s *Space) check() error {
	dimensions := s.Dimensions()
	if err := CheckCount(len(s.Members), dimensions); err != nil {
		return err
	}
	if len(s.Shape) > landmark.MostPoints || len(s.ColourScales) != 1+dimensions ||
		floats.Min(s.Spread) <= 0 || s.ShapeWeight <= 0 {
		return errors.New("its scales do not fit its dimensions")
	}
	if s.Everyday != nil && len(s.Everyday.Typicality) == 0 {
		return errors.New("its everyday portraits have no values")
	}
	for _, member := range s.Members {
		if len(member.Coordinates) != dimensions || len(member.HeldOut) != dimensions {
			return fmt.Errorf("%s does not have %d coordinates", member.Name, dimensions)
		}
	}
	return nil
}

func readColour(steps []int8, archive *zip.Reader, name string) error {
	file, err := readEntry(archive, name)
	if err != nil {
		return err
	}
	errSize := fmt.Errorf("it is not a grey JPEG of %d by %d", PaintWidth, textureHeight)
	size, err := jpeg.DecodeConfig(bytes.NewReader(file))
	if err != nil || size.Width != PaintWidth || size.Height != textureHeight {
		return errSize
	}
	decoded, _ := jpeg.Decode(bytes.NewReader(file))
	plane, isGrey := decoded.(*image.Gray)
	if !isGrey {
		return errSize
	}
	for y := range textureHeight {
		for x, level := range plane.Pix[y*plane.Stride:][:PaintWidth] {
			steps[y*PaintWidth+x] = int8(int(level) - midLevel)
		}
	}
	return nil
}

func readEntry(archive *zip.Reader, name string) ([]byte, error) {
	entry, err := archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = entry.Close() }()
	return io.ReadAll(io.LimitReader(entry, mostEntryBytes))
}
