package photo

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/photo/codec"
	"beholder/internal/photo/raster"
)

func noise(seed uint64, pix ...[]uint8) {
	random := rand.New(rand.NewPCG(seed, 1))
	for _, plane := range pix {
		for i := range plane {
			plane[i] = uint8(random.Uint32())
		}
	}
}

// stripes is easy to make in numpy too: (7x² + 13y² + 5xy + 90 channel) % 256.
func stripes(w, h int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range img.Pix {
		x, y := i/4%w, i/4/w
		img.Pix[i] = uint8(7*x*x + 13*y*y + 5*x*y + 90*(i%4))
	}
	return img
}

// The digests are of Pillow 13's resize(...).tobytes(). It changes the order of its passes between the first two.
func TestFiltersMatchPillowAtEveryShape(t *testing.T) {
	for _, c := range []struct {
		w, h             int
		bicubic, nearest string
	}{
		{300, 376, "250f41733a30", "fa20372b5d4f"},
		{300, 377, "c7c0150e5a62", "c2119a00fa6d"},
		{224, 224, "453e416180b2", "453e416180b2"},
		{224, 500, "3e1a8bc721d8", "50b4ce5b734f"},
		{100, 1000, "78c8530b1b1e", "fa932222333d"},
		{1000, 100, "32405ecae14d", "87918f5630d5"},
		{1, 1, "461093f681da", "461093f681da"},
		{1351, 897, "a7d4682ac74b", "e02bd1b83fd1"},
	} {
		p := FromImage(stripes(c.w, c.h))
		for resize, want := range map[Resize]string{Bicubic: c.bicubic, Nearest: c.nearest} {
			if got := fmt.Sprintf("%.6x", sha256.Sum256(p.Input(resize)[:])); got != want {
				t.Errorf("%d x %d, %s: digest %s, want %s", c.w, c.h, resize, got, want)
			}
		}
	}
}

// storedAt is EXIF's table: where pixel (x, y) of the upright w x h picture is stored.
func storedAt(o codec.Orientation, x, y, w, h int) image.Point {
	right, bottom := w-1-x, h-1-y
	return []image.Point{
		{x, y}, {right, y}, {right, bottom}, {x, bottom}, {y, x}, {y, right}, {bottom, right}, {bottom, x},
	}[o-1]
}

func TestTurningAndCroppingByIndexEqualsMovingThePixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		upTo := func(n int, name string) int { return rapid.IntRange(1, n).Draw(t, name) }
		size := image.Pt(upTo(150, "width"), upTo(150, "height"))
		planes := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio(upTo(6, "subsampling")-1))
		noise(rapid.Uint64().Draw(t, "seed"), planes.Y, planes.Cb, planes.Cr)
		pixels := &raster.Planar{YCbCr: planes, Convert: raster.BT601(true)}
		o := codec.Orientation(upTo(8, "orientation"))
		turned := &Picture{pixels: pixels, view: codec.Whole(size).Oriented(o)}
		w, h := turned.Size()
		right, bottom := upTo(w, "right"), upTo(h, "bottom")
		crop := image.Rect(upTo(right, "left")-1, upTo(bottom, "top")-1, right, bottom)

		stored := (&Picture{pixels: pixels, view: codec.Whole(size)}).Scaled(size.X, size.Y)
		moved := image.NewRGBA(image.Rectangle{Max: crop.Size()})
		for y := range crop.Dy() {
			for x := range crop.Dx() {
				at := storedAt(o, crop.Min.X+x, crop.Min.Y+y, w, h)
				moved.SetRGBA(x, y, stored.RGBAAt(at.X, at.Y))
			}
		}
		got, want := turned.Crop(crop), FromImage(moved)
		if *got.Input(Nearest) != *want.Input(Nearest) {
			t.Error("nearest differs")
		}
		w, h = upTo(100, "new width"), upTo(100, "new height")
		if !bytes.Equal(got.Scaled(w, h).Pix, want.Scaled(w, h).Pix) {
			t.Error("bicubic differs")
		}
	})
}

func TestCropKeepsAtLeastTheNearestPixel(t *testing.T) {
	img := stripes(9, 7)
	for outside, inside := range map[image.Rectangle]image.Rectangle{
		image.Rect(-5, 2, 4, 99):   image.Rect(0, 2, 4, 7),
		image.Rect(20, 20, 30, 30): image.Rect(8, 6, 9, 7),
		image.Rect(3, 3, 3, 3):     image.Rect(3, 3, 4, 4),
	} {
		part, _ := img.SubImage(inside).(*image.RGBA)
		if *FromImage(img).Crop(outside).Input(Bicubic) != *FromImage(part).Input(Bicubic) {
			t.Errorf("%v does not give %v", outside, inside)
		}
	}
}
