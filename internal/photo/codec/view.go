package codec

import "image"

// A View maps upright coordinates to those of the stored pixels.
type View struct {
	Size         image.Point // upright
	origin       image.Point // where the upright top left pixel is stored
	across, down image.Point // one upright step right, and one down
}

// Whole shows all the pixels as they are stored.
func Whole(size image.Point) View {
	return View{Size: size, across: image.Pt(1, 0), down: image.Pt(0, 1)}
}

func (v View) at(x, y int) image.Point {
	return v.origin.Add(v.across.Mul(x)).Add(v.down.Mul(y))
}

// Transposed tells whether the stored rows are upright columns.
func (v View) Transposed() bool { return v.across.X == 0 }

// Direction is -1 for each stored axis that runs against the upright picture, and otherwise 1.
func (v View) Direction() image.Point { return v.across.Add(v.down) }

// Bounds returns the stored pixels that the view shows.
func (v View) Bounds() image.Rectangle {
	corners := image.Rectangle{v.origin, v.at(v.Size.X-1, v.Size.Y-1)}.Canon()
	return image.Rectangle{corners.Min, corners.Max.Add(image.Pt(1, 1))}
}

// Cropped takes r in upright coordinates.
func (v View) Cropped(r image.Rectangle) View {
	v.origin, v.Size = v.at(r.Min.X, r.Min.Y), r.Size()
	return v
}

// An Orientation has EXIF's values. Any other value leaves a picture as it is.
type Orientation int

const (
	Mirrored Orientation = iota + 2
	HalfTurn
	Flipped
	transposed
	Clockwise
	transversed
	Anticlockwise
)

func (v View) Oriented(o Orientation) View {
	if transposed <= o && o <= Anticlockwise {
		v.across, v.down, v.Size = v.down, v.across, image.Pt(v.Size.Y, v.Size.X)
	}
	if o == Mirrored || o == HalfTurn || o == Clockwise || o == transversed {
		v.origin, v.across = v.at(v.Size.X-1, 0), v.across.Mul(-1)
	}
	if o == Flipped || o == HalfTurn || o == Anticlockwise || o == transversed {
		v.origin, v.down = v.at(0, v.Size.Y-1), v.down.Mul(-1)
	}
	return v
}
