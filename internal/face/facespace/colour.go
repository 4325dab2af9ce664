package facespace

import (
	"image"
	"image/color"
	"iter"
	"math"
	"slices"

	"beholder/internal/compute/kernel"
	"beholder/internal/face/landmark"
	"beholder/internal/photo"
)

// The size of a painted face.
const (
	PaintWidth  = 288
	PaintHeight = 352
)

// A colour texture is one plane, PaintWidth wide: luma, and below it the two
// chromas side by side at half size. That halves the work of painting.
const (
	textureHeight = PaintHeight * 3 / 2
	textureValues = PaintWidth * textureHeight
	midLevel      = 128
)

// Texture is a head in colour, warped to the mean shape.
type Texture []uint8

// planes views a texture as an image.
func (t Texture) planes() *image.YCbCr {
	chroma := t[PaintWidth*PaintHeight:]
	return &image.YCbCr{
		Y: t, Cb: chroma, Cr: chroma[PaintWidth/2:], YStride: PaintWidth, CStride: PaintWidth,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: image.Rect(0, 0, PaintWidth, PaintHeight),
	}
}

// Texture returns the colours of the head at the given points.
func (t *Template) Texture(picture *photo.Picture, points landmark.Shape) Texture {
	drawn := t.head.Draw(t.head.Cut(picture, points), t.head.Mean)
	texture := make(Texture, textureValues)
	planes := texture.planes()
	for y := 0; y < PaintHeight; y += 2 {
		for x := 0; x < PaintWidth; x += 2 {
			r, g, b := 2, 2, 2 // rounds the mean of four
			corner := y*PaintWidth + x
			for _, at := range [4]int{corner, corner + 1, corner + PaintWidth, corner + PaintWidth + 1} {
				pixel := drawn.Pix[4*at:][:3]
				texture[at] = landmark.Luma(pixel[0], pixel[1], pixel[2])
				r, g, b = r+int(pixel[0]), g+int(pixel[1]), b+int(pixel[2])
			}
			at := y/2*PaintWidth + x/2
			_, planes.Cb[at], planes.Cr[at] = color.RGBToYCbCr(uint8(r/4), uint8(g/4), uint8(b/4))
		}
	}
	return texture
}

// LearnColours lets the space paint. It takes the members' textures, in
// order, and regresses them on the coordinates, so colour and hair follow a
// face on screen without counting towards its typicality.
func (s *Space) LearnColours(textures iter.Seq2[Texture, error]) error {
	const batch = 64
	count := float64(len(s.Members))
	sums := kernel.Zeros(1+s.Dimensions(), textureValues)
	weights, values, member := kernel.Zeros(sums.Rows, batch), kernel.Zeros(batch, textureValues), 0
	for texture, err := range textures {
		if err != nil {
			return err
		}
		filled := member % batch
		// The coordinates are centred and white, so least squares is a weighted sum.
		weights.Data[filled] = float32(1 / count)
		for i, coordinate := range s.Members[member].Coordinates {
			weights.Data[(1+i)*batch+filled] = float32(coordinate / (count - 1))
		}
		row := values.Row(filled)
		for i, level := range texture {
			row[i] = float32(level) - midLevel
		}
		if member++; member%batch == 0 {
			kernel.MulAdd(sums, weights, values)
			clear(weights.Data)
		}
	}
	kernel.MulAdd(sums, weights, values)
	focus := s.focus()
	for i := range sums.Rows {
		row := sums.Row(i)
		soften(row, focus)
		steps, scale := make([]int8, len(row)), max(slices.Max(row), -slices.Min(row), 1e-3)/math.MaxInt8
		for j, value := range row {
			steps[j] = int8(math.Round(float64(value / scale)))
		}
		s.colours, s.ColourScales = append(s.colours, steps), append(s.ColourScales, scale)
	}
	return nil
}
