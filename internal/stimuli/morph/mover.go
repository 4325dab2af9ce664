package morph

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"sync"

	"beholder/internal/face/landmark"
	"beholder/internal/face/portraits"
)

// mover transforms the portraits of a studio.
type mover struct {
	*studio
	change   Aspect
	from, to *face // with none, the subject itself and its symmetrical version
	pairing  landmark.Pairing
}

func (t Transforms) newMover(set *portraits.Set) (m *mover, err error) {
	mean := landmark.Procrustes(set.Shapes)
	m = &mover{change: t.Change, pairing: landmark.Pair(mean)}
	if m.pairing != nil { // then the canvas's middle is the face's midline
		mean = m.pairing.Symmetrical(mean, 0)
	} else if len(t.To.Images) == 0 {
		return nil, errors.New("the points cannot be paired left with right, so they cannot make a face symmetrical")
	}
	if m.studio, err = newStudio(set, mean, t.Pictures); err != nil {
		return nil, err
	}
	if m.from, err = m.average(t.From); err != nil {
		return nil, err
	}
	m.to, err = m.average(t.To)
	return m, err
}

// average returns an anchor's face, or none if it has no images.
func (m *mover) average(anchor Anchor) (*face, error) {
	members := membersOf(m.Set, anchor.Images)
	switch {
	case len(anchor.Images) == 0:
		return nil, nil
	case len(members) == 0:
		return nil, m.TooFew(fmt.Errorf("%s: it has no portrait that can be used", anchor.Name))
	}
	average, err := m.blend(members, evenWeights(len(members)))
	return new(m.faceOf(average)), err
}

// move adds a percentage of the difference to one of the portraits.
func (m *mover) move(member int, percent float64) (drawing, error) {
	subject := face{m.faces[member].shape, sync.OnceValues(m.faces[member].source)}
	from, to := cmp.Or(m.from, &subject), m.to
	if to == nil {
		shape := m.pairing.Symmetrical(subject.shape, float64(m.Bounds.Dx()))
		picture, err := m.draw(subject, shape)
		if err != nil {
			return drawing{}, err
		}
		addMirrorImage(picture)
		to = new(m.faceOf(drawing{picture, shape}))
	}
	shape, weights := subject.shape, []float64{1, percent / 100, -percent / 100}
	if m.change != Colour {
		shape = landmark.Sum([]landmark.Shape{shape, to.shape, from.shape}, weights)
	}
	if shape.Face().Outside(m.Bounds.Dx(), m.Bounds.Dy()) > 0 {
		return drawing{}, fmt.Errorf("%s: at %v%% the face no longer fits in the picture", m.Paths[member], percent)
	}
	reshaped, err := m.draw(subject, shape)
	if err != nil || m.change == Shape || percent == 0 {
		return drawing{reshaped, shape}, err
	}
	mixed, err := m.mix([]face{subject, *to, *from}, weights, shape)
	if err != nil || m.to == nil {
		return mixed, err
	}
	// Beyond the face nothing is aligned, so the anchors' hair and clothes would only add ghosts.
	fadeOnto(reshaped, mixed)
	return drawing{reshaped, shape}, nil
}

// addMirrorImage makes a picture the mean of itself and its mirror image.
func addMirrorImage(picture *image.RGBA) {
	width := picture.Rect.Dx()
	for y := range picture.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:]
		for x := range width / 2 {
			left, right := row[4*x:][:4], row[4*(width-1-x):][:4]
			for i := range left {
				left[i] = uint8((int(left[i]) + int(right[i]) + 1) / 2)
			}
			copy(right, left)
		}
	}
}
