package fitting

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/compute/kernel"
	"beholder/internal/measure/block"
	"beholder/internal/rating"
	"beholder/internal/rating/kind"
	"beholder/internal/stats"
	"beholder/internal/stats/ridge"
)

// mostNotPictures is the share of the training images that may pass for text or
// blanks by mistake. If there are more, the model is meant to rate such things.
const mostNotPictures = 0.02

// fitDomain learns what the training images are like, and returns the share of
// held-out ones that it would turn away.
func (s *Set) fitDomain(folds ridge.Folds) (domain rating.Domain, refused float64, err error) {
	kinds, notPictures, strays := tally(s.guesses)
	if s.options.Admit == Pictures {
		return rating.Domain{PicturesOnly: true}, notPictures, nil
	}
	foldOf, distances := make([]int, len(s.profiles)), make([]float64, len(s.profiles))
	for i := range foldOf {
		foldOf[i] = folds.Of[0][i*s.step]
	}
	for heldOut, training := range ridge.EachFold(foldOf) {
		if domain, err = whiten(stats.Pick(s.profiles, training)); err != nil {
			return domain, 0, err
		}
		for _, i := range heldOut {
			distances[i] = domain.Distance(s.profiles[i])
		}
	}
	refused = 1 - heldOutShare(distances, foldOf, admitting(imagesAdmitted))
	domain, err = whiten(s.profiles)
	domain.Limit = admitting(imagesAdmitted)(distances)[1]
	domain.Kinds, refused = kinds, max(refused, strays)
	if kinds != nil && notPictures <= mostNotPictures {
		domain.PicturesOnly, refused = true, max(refused, notPictures)
	}
	return domain, refused, err
}

// tally returns the kinds that were guessed, the share of images taken for text or
// blanks, and the share that would be turned away for their kind if they were held out.
func tally(guesses []kind.Guess) (kinds []kind.Kind, notPictures, strays float64) {
	counts := map[kind.Kind]int{}
	for _, guess := range guesses {
		counts[guess.Kind]++
	}
	kinds = slices.Sorted(maps.Keys(counts))
	for _, guess := range guesses {
		if !guess.Kind.IsPicture() {
			notPictures += 1 / float64(len(guesses))
		}
		isOwn := func(k kind.Kind) bool { return k == guess.Kind }
		if counts[guess.Kind] == 1 && guess.Outside(slices.DeleteFunc(slices.Clone(kinds), isOwn)) {
			strays += 1 / float64(len(guesses))
		}
	}
	return kinds, notPictures, strays
}

// Recalibrate sets the limit of a model that learned from images framed by
// someone else. Our own crops of the same faces lie a little further out, so
// crops holds the views of some of them, or nil where no face was found.
func Recalibrate(m *rating.Model, crops [][]block.Measures) error {
	faces := slices.DeleteFunc(slices.Clone(crops), func(views []block.Measures) bool { return views == nil })
	if len(faces) < ridge.MinRows {
		const few = "a face was found in only %d of %d images, too few for a portrait model"
		return fmt.Errorf(few, len(faces), len(crops))
	}
	admitted := 1 - m.CV.CannotTell
	if m.Domain.Limit > 0 {
		distances, foldOf := make([]float64, len(faces)), make([]int, len(faces))
		for i, views := range faces {
			distances[i], foldOf[i] = m.Distance(views), i%m.CV.Folds
		}
		admitted = heldOutShare(distances, foldOf, admitting(facesAdmitted))
		// Those images were in training, so they cannot show that a tighter limit would do.
		m.Domain.Limit = max(m.Domain.Limit, admitting(facesAdmitted)(distances)[1])
	}
	m.CV.CannotTell = 1 - admitted*float64(len(faces))/float64(len(crops))
	return nil
}

// The share of its own images that a domain admits. A portrait has already
// passed the face finder, which turns away about one in a hundred itself.
const imagesAdmitted, facesAdmitted = 0.98, 0.99

// admitting adds a margin to a percentile of the distances, which a few of them understate.
func admitting(share float64) func(distances []float64) [2]float64 {
	return func(distances []float64) [2]float64 {
		return [2]float64{0, stats.Quantiles(distances, share)[0] * (1 + 5/float64(len(distances)))}
	}
}

func whiten(rows [][]float64) (rating.Domain, error) {
	profiles := mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
	// Neighbouring measurements are nearly collinear. Without these additions to
	// the variances, the pack's rounding alone could put a picture far away.
	const shrinkage, leastVariance = 0.03, 1e-8
	inverse := ridge.Whitening(profiles, shrinkage, leastVariance)
	if inverse == nil {
		return rating.Domain{}, errors.New("the images are too alike to learn from")
	}
	centre, _ := ridge.ColumnMoments(profiles)
	domain := rating.Domain{Centre: kernel.Convert[float32](centre)}
	for i := range centre {
		for j := range i + 1 {
			domain.Whitening = append(domain.Whitening, rounded(inverse.At(j, i), 4))
		}
	}
	return domain, nil
}
