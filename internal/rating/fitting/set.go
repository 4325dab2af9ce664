package fitting

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"

	"beholder/internal/compute/room"
	"beholder/internal/compute/spool"
	"beholder/internal/measure/block"
	"beholder/internal/network"
	"beholder/internal/network/zoo"
	"beholder/internal/rating"
	"beholder/internal/rating/copies"
	"beholder/internal/rating/kind"
	"beholder/internal/stats/ridge"
)

const (
	// mostInMemory is the bytes above which rows go to a scratch file.
	mostInMemory = 64 << 20
	// mostSampled is more than enough images to learn what they are like.
	mostSampled = 6000
	// bytesPerImage covers its names, its row of the sheet and its predictions.
	bytesPerImage = 1500
)

// A Set takes measured images one at a time, and keeps only what a fit needs of them.
type Set struct {
	options Options
	layers  []network.Shape // of VGG16, as far as the model reads
	digests [][sha256.Size]byte

	predictors, prints *spool.Rows
	scratchBytes       int64
	// Of each predictor: the sum of its values, and the number of images that have none.
	sums    []float64
	missing []int

	// Every step-th image is sampled.
	step     int
	profiles [][]float64
	ginis    [][]float64 // [layer][image]
	guesses  []kind.Guess
	// classifier is nil, and there are no guesses, unless the weights are the built-in ones.
	classifier *kind.Classifier
}

// Resources are what a Set must share memory with, and where else it may keep rows.
type Resources struct {
	// Taken is the memory that the caller needs meanwhile, in bytes.
	Taken int64
	// Scratch is a folder for the rows of a large set. With none, they stay in memory.
	Scratch string
}

// NewSet prepares for up to so many images, from weights with these layers, or says that they will not fit.
func NewSet(o Options, images int, layers []network.Shape, in Resources) (*Set, error) {
	if err := o.checkNetwork(layers); err != nil {
		return nil, err
	}
	layers = layers[:o.Blocks().Depth(layers)]
	count := o.Predictors.Count(layers)
	s := &Set{
		options: o, layers: layers, sums: make([]float64, count), missing: make([]int, count),
		step: 1 + (images-1)/mostSampled, ginis: make([][]float64, len(layers)), classifier: o.classifier(layers),
	}
	if err := s.makeRoom(images, in); err != nil {
		return nil, fmt.Errorf("cannot fit %d predictors to %d images: %w", count, images, err)
	}
	return s, nil
}

func (s *Set) makeRoom(images int, in Resources) (err error) {
	count, printLen := len(s.sums), copies.FingerprintLen(s.layers)
	if s.options.Predictors.Has(block.SigLIP) {
		printLen = copies.FingerprintLen(zoo.SigLIP.Layers)
	}
	memory := ridge.FitMemory(images, count) + int64(images)*bytesPerImage
	memory += in.Taken + memory/4 // the garbage collector's slack
	rowBytes := 4 * int64(images) * int64(count+printLen)
	if in.Scratch == "" || rowBytes <= mostInMemory {
		s.predictors, s.prints = spool.InMemory(count), spool.InMemory(printLen)
		return room.CheckMemory(memory + rowBytes)
	}
	if err := cmp.Or(room.CheckMemory(memory), room.CheckDisk(in.Scratch, rowBytes)); err != nil {
		return err
	}
	if s.predictors, err = spool.OnDisk(count, in.Scratch); err == nil {
		s.prints, err = spool.OnDisk(printLen, in.Scratch)
	}
	s.scratchBytes = rowBytes
	return err
}

// ScratchBytes is how much of the scratch folder's disk the Set will fill.
func (s *Set) ScratchBytes() int64 { return s.scratchBytes }

// Add takes the next image, which must have the Options' Blocks. It fails if the scratch file does.
func (s *Set) Add(image block.Measures) error {
	image.Layers = image.Layers[:min(len(image.Layers), len(s.layers))]
	row := s.options.Predictors.Row(image)
	if len(image.Layers) < len(s.layers) || len(row) != len(s.sums) {
		return fmt.Errorf("the images have not been measured for the predictors %s", s.options.Predictors)
	}
	if index, _ := s.predictors.Dims(); index%s.step == 0 {
		s.sample(image)
	}
	for j, value := range row {
		if math.IsNaN(value) {
			s.missing[j]++
		} else {
			s.sums[j] += value
		}
	}
	s.predictors.Append(row)
	s.prints.Append(copies.Fingerprint(rating.Appearance(s.options.Predictors, image)))
	s.digests = append(s.digests, image.Digest)
	return s.err()
}

func (s *Set) sample(image block.Measures) {
	for i, layer := range image.Layers {
		s.ginis[i] = append(s.ginis[i], layer.Gini)
	}
	appearance := rating.Appearance(s.options.Predictors, image)
	s.profiles = append(s.profiles, rating.Profile(appearance))
	if s.classifier != nil {
		s.guesses = append(s.guesses, s.classifier.Guess(kind.Row(appearance)))
	}
}

func (s *Set) err() error { return cmp.Or(s.predictors.Err(), s.prints.Err()) }

// Close frees the rows.
func (s *Set) Close() error { return errors.Join(s.predictors.Close(), s.prints.Close()) }

// filled returns the predictors with each gap filled by its column's mean, and the names of those columns.
func (s *Set) filled() (ridge.Rows, []string) {
	images, _ := s.predictors.Dims()
	if slices.Max(s.missing) == 0 {
		return s.predictors, nil
	}
	rows := filledRows{s.predictors, map[int]float64{}}
	var names []string
	for j, name := range s.options.Predictors.Columns(s.layers) {
		if s.missing[j] > 0 {
			rows.means[j], names = s.sums[j]/float64(max(1, images-s.missing[j])), append(names, name)
		}
	}
	return rows, names
}

type filledRows struct {
	ridge.Rows
	means map[int]float64
}

func (f filledRows) RawRowView(row int) []float64 {
	values := f.Rows.RawRowView(row)
	for j, mean := range f.means {
		if math.IsNaN(values[j]) {
			values[j] = mean
		}
	}
	return values
}
