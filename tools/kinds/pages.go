package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"beholder/build/must"
	"beholder/internal/photo"
)

var typefaces = [][]byte{
	liberationserifregular.TTF, liberationserifitalic.TTF, liberationsansregular.TTF,
	liberationsansbold.TTF, liberationmonoregular.TTF, goregular.TTF,
}

// letters has about the frequencies of English.
const letters = "eeeeeeeeeeeetttttttttaaaaaaaaoooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvk.,"

func (d dice) word(alphabet string) string {
	word := make([]byte, 1+d.IntN(5)+d.IntN(5))
	for i := range word {
		word[i] = alphabet[d.IntN(len(alphabet))]
	}
	if d.chance(0.1) {
		return strings.ToUpper(string(word[:1])) + string(word[1:])
	}
	return string(word)
}

// page sets nonsense as prose, a list or a ruled table of figures, on paper or on a dark screen.
func page(d dice) *image.RGBA {
	width, height := int(d.between(500, 900)), int(d.between(500, 900))
	paper, ink := d.colour(215, 275, 10), d.colour(0, 80, 25)
	if d.chance(0.12) {
		paper, ink = ink, paper
	}
	typeface := must.Get(opentype.Parse(typefaces[d.IntN(len(typefaces))]))
	size := float64(height) / d.logBetween(9, 75)
	face := must.Get(opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72}))
	img := filled(width, height, paper)
	pen := font.Drawer{Dst: img, Src: image.NewUniform(ink), Face: face}
	margin, leading := int(d.between(0.02, 0.14)*float64(width)), int(size*d.between(1.1, 1.9))
	alphabet, columns, ruled, shortLines := letters, 1, d.chance(0.15), d.logBetween(0.05, 1)
	if size < 18 {
		columns += d.IntN(2) * d.IntN(3)
	}
	if ruled && d.chance(0.6) {
		alphabet, columns = "0123456789.", 2+d.IntN(4)
	}
	columnWidth, bottom := (width-2*margin)/columns, int(float64(height-margin)*min(1, d.between(0.4, 2)))
	for y := margin + int(size); y < bottom; y += leading {
		for left := margin; left+columnWidth <= width-margin; left += columnWidth {
			room := float64(columnWidth) - size
			if d.chance(shortLines) {
				room *= d.between(-0.2, 1)
			}
			pen.Dot = fixed.P(left, y)
			for word := d.word(alphabet); float64((pen.Dot.X+pen.MeasureString(word)).Round()-left) < room; {
				pen.DrawString(word + " ")
				word = d.word(alphabet)
			}
		}
		if ruled {
			rule := image.Rect(margin, y+leading/4, width-margin, y+leading/4+1)
			draw.Draw(img, rule, pen.Src, image.Point{}, draw.Src)
		}
	}
	return img
}

// handwritten scribbles words along lines, which may be ruled. A pen that swings
// up and down, and to and fro, as it moves on draws what passes for a hand (Hollerbach 1981).
func handwritten(d dice) *image.RGBA {
	const side = 800
	img, ink := filled(side, side, d.colour(200, 275, 10)), image.NewUniform(d.colour(0, 90, 40))
	dot := func(x, y, width float64) {
		draw.Draw(img, image.Rect(int(x), int(y), int(x+width), int(y+width)), ink, image.Point{}, draw.Src)
	}
	leading := side / d.logBetween(5, 26)
	size, slant, ruled := leading*d.between(0.12, 0.2), d.between(-0.1, 0.6), d.chance(0.4)
	nib := max(2, size*d.between(0.15, 0.35))
	for y := leading; y < side-size; y += leading {
		for x := 0.0; x < side && ruled; x++ {
			dot(x, y+size, 1)
		}
		for x, end := side*d.between(0.03, 0.15), side*d.between(0.5, 0.92); x < end; x += size * d.between(2, 5) {
			for range 1 + d.IntN(9) {
				height, loop, advance := d.between(0.5, 1.1), d.between(-0.3, 0.7), size*d.between(0.8, 1.8)
				if d.chance(0.25) {
					height = d.between(-2, 3)
				}
				for turn := 0.0; turn < 1; turn += 0.005 {
					sin, cos := math.Sincos(2 * math.Pi * turn)
					rise := size * height * (1 - cos)
					dot(x+advance*turn+size*loop*sin+slant*rise, y+size-rise, nib)
				}
				x += advance
			}
		}
	}
	return img
}

// photographed lays a page on a desk, turned, tilted and a little curled, and takes its picture.
func photographed(d dice, page *image.RGBA, desk *photo.Picture) *image.RGBA {
	width, height := page.Rect.Dx(), page.Rect.Dy()
	img := filled(width, height, d.colour(20, 200, 40))
	if w, h := desk.Size(); d.chance(0.7) {
		part := d.logBetween(0.08, 0.7)
		w, h = int(part*float64(w)), int(part*float64(h))
		img = desk.Crop(image.Rect(0, 0, w, h)).Scaled(width, height)
	}
	angle, zoom := 0.15*d.NormFloat64(), d.between(0.6, 1.3)
	if d.chance(0.1) {
		angle += math.Pi / 2
	}
	sin, cos := math.Sincos(angle)
	tiltAcross, tiltDown, curl := d.between(-0.3, 0.3), d.between(-0.5, 0.2), d.between(-0.1, 0.1)
	for position := range width * height {
		x, y := position%width, position/width
		u, v := float64(x)/float64(width)-0.5, float64(y)/float64(height)-0.5
		depth := zoom * (1 - tiltAcross*u - tiltDown*v)
		u, v = (cos*u-sin*v)/depth, (sin*u+cos*v)/depth
		if v += curl * u * u; max(math.Abs(u), math.Abs(v)) < 0.5 {
			img.SetRGBA(x, y, page.RGBAAt(int((u+0.5)*float64(width)), int((v+0.5)*float64(height))))
		}
	}
	focus := d.logBetween(0.3, 1)
	img = photo.FromImage(img).Scaled(int(focus*float64(width)), int(focus*float64(height)))
	expose(d, img, d.between(0, 6))
	return img
}

// closeUp photographs a few lines of a page from the side, in poor light.
func closeUp(d dice) image.Image {
	write := handwritten
	if d.chance(0.25) {
		write = page
	}
	whole := write(d)
	side := float64(min(whole.Rect.Dx(), whole.Rect.Dy()))
	width, height := int(d.between(300, 500)), int(d.between(170, 400))
	img, reach := filled(width, height, whole.At(0, 0)), side*d.between(0.35, 0.7)
	sin, cos := math.Sincos(d.between(-0.8, 0.8))
	for position := range width * height {
		x, y := position%width, position/width
		u, v := reach*(float64(x)/float64(width)-0.5), reach*(float64(y)/float64(height)-0.5)
		img.SetRGBA(x, y, whole.RGBAAt(int(side/2+cos*u-sin*v), int(side/2+sin*u+cos*v)))
	}
	shade := image.NewUniform(color.Alpha{level(d.between(0, 150))})
	draw.DrawMask(img, img.Rect, image.NewUniform(d.colour(0, 110, 5)), image.Point{}, shade, image.Point{}, draw.Over)
	expose(d, img, d.between(0, 8))
	return img
}
