package morph

import (
	"cmp"
	"encoding/hex"
	"image"
	"image/color"
	"slices"
	"strings"

	"golang.org/x/image/colornames"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/face/landmark"
)

// parseColour reads a colour as CSS names it, or as RRGGBB with or without a #. It returns nil for other text.
func parseColour(text string) color.Color {
	if named, known := colornames.Map[strings.ToLower(text)]; known {
		return named
	}
	if code, err := hex.DecodeString(strings.TrimPrefix(text, "#")); err == nil && len(code) == 3 {
		return color.RGBA{code[0], code[1], code[2], 255}
	}
	return nil
}

// onPlain returns a face alone on a plain background.
func onPlain(d drawing, background color.Color) *image.RGBA {
	plain := image.NewRGBA(d.picture.Rect)
	draw.Draw(plain, plain.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.DrawMask(plain, plain.Rect, d.picture, image.Point{}, faceMask(plain.Rect, d.shape), image.Point{}, draw.Over)
	return plain
}

// fadeOnto draws a face over another picture of the same shape, fading out across its outline.
func fadeOnto(under *image.RGBA, over drawing) {
	const coarseWidth = 36 // a pixel of which sets the width of the fade
	scale := coarseWidth / float64(under.Rect.Dx())
	coarse := faceMask(image.Rect(0, 0, coarseWidth, coarseWidth*11/9), landmark.Zoom(scale).Shape(over.shape))
	mask := image.NewAlpha(under.Rect)
	draw.BiLinear.Scale(mask, mask.Rect, coarse, coarse.Rect, draw.Src, nil)
	draw.DrawMask(under, under.Rect, over.picture, image.Point{}, mask, image.Point{}, draw.Over)
}

// faceMask is opaque within a smooth curve round the face's outermost points.
func faceMask(bounds image.Rectangle, shape landmark.Shape) *image.Alpha {
	outline := hull(shape.Face())
	corner := func(i int) landmark.Point { return outline[(i+len(outline))%len(outline)] }
	// handle is a Bézier control point beside one corner, towards a neighbour.
	handle := func(at, towards int) (x, y float32) {
		tangent := r2.Unit(r2.Sub(corner(towards), corner(2*at-towards)))
		p := r2.Add(corner(at), r2.Scale(r2.Norm(r2.Sub(corner(towards), corner(at)))/3, tangent))
		return float32(p.X), float32(p.Y)
	}
	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	path.MoveTo(float32(outline[0].X), float32(outline[0].Y))
	for i := range outline {
		x1, y1 := handle(i, i+1)
		x2, y2 := handle(i+1, i)
		path.CubeTo(x1, y1, x2, y2, float32(corner(i+1).X), float32(corner(i+1).Y))
	}
	mask := image.NewAlpha(bounds)
	path.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}

// hull returns the corners of the convex hull, in order (Andrew's monotone chain).
func hull(points landmark.Shape) (corners landmark.Shape) {
	sorted := slices.SortedFunc(slices.Values(points), func(a, b landmark.Point) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	for range 2 {
		var chain landmark.Shape
		for _, p := range sorted {
			for n := len(chain); n >= 2 && r2.Cross(r2.Sub(chain[n-1], chain[n-2]), r2.Sub(p, chain[n-2])) <= 0; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		corners = append(corners, chain[:len(chain)-1]...)
		slices.Reverse(sorted)
	}
	return corners
}
